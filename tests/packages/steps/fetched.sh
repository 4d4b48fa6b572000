# FetchContent from a git URL, with GCC, as a shared library, on a machine with no Highway.
# Debian's source of it stands in for the download.
source "$(dirname "$0")/common.sh"

highway=$(debian_source highway)
build programs user -DGIT_URL="file://$root" -DGIT_TAG="$commit" -DBUILD_SHARED_LIBS=ON \
  -DCMAKE_CXX_COMPILER=g++ "${core_only[@]}" -DFETCHCONTENT_SOURCE_DIR_NINECELL_HIGHWAY="$highway"
grep -q "$highway" user/build.ninja || fail "the fetched Highway was not used"
expect_airports user/airports
check_exports user/_deps/ninecell-build/src/libninecell.so
check_self_contained user/_deps/ninecell-build/src/libninecell.so

cmake --install user --prefix prefix >/dev/null
[ ! -e prefix ] || fail "Ninecell added install rules to the project that fetched it"
