# pip install from a git URL, then the wheel that pip built and kept, each in an environment of its
# own. The build tools and NumPy are those of build/env, so no package index is asked.
source "$(dirname "$0")/common.sh"

# install_into ENVIRONMENT ARGUMENT...
install_into() {
  "$root/build/env/bin/python" -m venv --system-site-packages --without-pip "$1"
  "$1/bin/python" -m pip --isolated install --no-index --no-build-isolation \
    --cache-dir "$folder/cache" "${@:2}"
}

install_into from-git "ninecell @ git+file://$root@$commit"
expect_airports from-git/bin/python programs/airports.py

install_into from-wheel "$(find cache -name 'ninecell-*.whl')"
expect_airports from-wheel/bin/python programs/airports.py
