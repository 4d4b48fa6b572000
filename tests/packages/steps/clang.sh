# Every library, built shared by Clang, installed, and used from GCC.
source "$(dirname "$0")/common.sh"

# Clang 19 finds a deprecated call inside std::stable_sort of libstdc++ 12.
build "$root" ninecell -DCMAKE_CXX_COMPILER=clang++-19 -DBUILD_SHARED_LIBS=ON \
  -DNINECELL_CLI=OFF -DNINECELL_WERROR=ON -DCMAKE_CXX_FLAGS=-Wno-error=deprecated-declarations
install_moved ninecell
rm -r ninecell
check_exports prefix/lib/libninecell{,_c,_draw,_tbb}.so

build programs user -DCMAKE_PREFIX_PATH="$folder/prefix" -DPARTS='c;draw;tbb' \
  -DCMAKE_DISABLE_FIND_PACKAGE_hwy=ON "${core_only[@]}"
expect_airports user/airports
expect_airports user/airports_c
expect_parts user/parts

clang++-19 -std=c++20 -O1 "$root/tests/core/golden_hash.cpp" \
  $(pkg-config --cflags --libs ninecell) -o golden_hash
LD_LIBRARY_PATH=prefix/lib ./golden_hash
