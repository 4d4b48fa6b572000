# The oldest compilers: GCC 11, and Clang 16 with its own libc++, as in older Xcode and NDKs.
source "$(dirname "$0")/common.sh"

build "$root" clang -DCMAKE_CXX_COMPILER=clang++-16 -DCMAKE_CXX_FLAGS=-stdlib=libc++ \
  -DNINECELL_{CLI,DRAW,TBB}=OFF
build_golden_hash clang++-16 -stdlib=libc++ clang/src/libninecell.a
./golden_hash

build "$root" gcc -DCMAKE_CXX_COMPILER=g++-11 "${smallest[@]}" "${no_parts[@]}"
g++-11 -std=c++20 -I "$root/include" programs/airports.cpp gcc/src/libninecell.a -o airports
expect_airports ./airports
