# The static libraries, through find_package and through pkg-config.
source "$(dirname "$0")/common.sh"
install_moved "$root/build"

build programs core -DCMAKE_PREFIX_PATH="$folder/prefix" "${core_only[@]}"
expect_airports core/airports

build programs all -DCMAKE_PREFIX_PATH="$folder/prefix" -DPARTS='c;draw;tbb' \
  --no-warn-unused-cli -DCMAKE_DISABLE_FIND_PACKAGE_{hwy,fmt}=ON
expect_parts all/parts
expect_airports all/airports_c_static

c++ -std=c++20 programs/airports.cpp $(pkg-config --cflags --libs ninecell) -o airports
expect_airports ./airports
c++ -std=c++20 programs/parts.cpp $(pkg-config --cflags --libs ninecell-{c,draw,tbb}) -o parts
LD_LIBRARY_PATH=prefix/lib expect_parts ./parts
