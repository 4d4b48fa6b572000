# FetchContent from a git URL, with GCC, as a shared library.
source "$(dirname "$0")/common.sh"

build programs user -DGIT_URL="file://$root" -DGIT_TAG="$commit" -DBUILD_SHARED_LIBS=ON \
  -DCMAKE_CXX_COMPILER=g++ "${core_only[@]}"
expect_airports user/airports
check_exports user/_deps/ninecell-build/src/libninecell.so

cmake --install user --prefix prefix >/dev/null
[ ! -e prefix ] || fail "Ninecell added install rules to the project that fetched it"
