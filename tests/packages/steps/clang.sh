# Every library, built shared by Clang, installed, and used from GCC.
source "$(dirname "$0")/common.sh"

# Clang 19 finds a deprecated call inside std::stable_sort of libstdc++ 12.
build "$root" ninecell -DCMAKE_CXX_COMPILER=clang++-19 -DBUILD_SHARED_LIBS=ON \
  -DNINECELL_CLI=OFF -DNINECELL_WERROR=ON -DCMAKE_CXX_FLAGS=-Wno-error=deprecated-declarations
install_moved ninecell
rm -r ninecell
check_exports prefix/lib/libninecell{,_c,_draw,_tbb}.so

build programs user -DCMAKE_PREFIX_PATH="$folder/prefix" -DPARTS='c;draw;tbb' "${core_only[@]}"
expect_airports user/airports
expect_airports user/airports_c
expect_parts user/parts

build_golden_hash clang++-19 $(pkg-config --libs ninecell)
LD_LIBRARY_PATH=prefix/lib ./golden_hash
