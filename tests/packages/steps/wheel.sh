# The one wheel, under the Python that built it and under the newest.
source "$(dirname "$0")/common.sh"

cp "$root"/build/wheel/*.whl .
wheel=$(echo ninecell-*-cp312-abi3-manylinux*_x86_64.whl)
[ -f "$wheel" ] || fail "there is no manylinux wheel for the stable ABI"
"$root/build/wheel-env/bin/auditwheel" show "$wheel"

# auditwheel would have copied in any library that the module needs.
unzip -q "$wheel" -d unpacked
expect unpacked/ninecell/_core.abi3.so find unpacked -name '*.so*'
check_self_contained unpacked/ninecell/_core.abi3.so

newest=$(conda_env newest-python 'python>=3.14' pip numpy pandas pyarrow dask-core distributed)
for env in "$root/build/env" "$newest"; do
  rm -rf user
  "$env/bin/python" -m venv --system-site-packages --without-pip user
  user/bin/python -m pip --isolated install --quiet --no-index "$wheel"
  user/bin/python --version
  expect_airports user/bin/python programs/airports.py
done
