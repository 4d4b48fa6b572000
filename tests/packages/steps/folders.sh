# Installing into folders of a packager's choice, relative and absolute.
source "$(dirname "$0")/common.sh"

# try_folders LIBDIR INCLUDEDIR
try_folders() {
  rm -rf prefix apart user
  build "$root" ninecell "${smallest[@]}" -DCMAKE_INSTALL_PREFIX="$folder/prefix" \
    -DCMAKE_INSTALL_LIBDIR:PATH="$1" -DCMAKE_INSTALL_INCLUDEDIR:PATH="$2" -DNINECELL_TBB=OFF
  cmake --install ninecell >/dev/null
  local libraries headers
  libraries=$(cd prefix && realpath "$1")
  headers=$(cd prefix && realpath "$2")
  [ -f "$headers/ninecell/index.h" ] && [ ! -e prefix/include ] || fail "no headers in $2"

  build programs user -Dninecell_DIR="$libraries/cmake/ninecell" "${core_only[@]}"
  expect_airports user/airports
  c++ -std=c++20 programs/airports.cpp -o airports \
    $(PKG_CONFIG_PATH=$libraries/pkgconfig pkg-config --cflags --libs ninecell)
  expect_airports ./airports
}

try_folders lib64/games headers/games
try_folders "$folder/apart/lib" "$folder/apart/include"
try_folders lib "$folder/apart/include"
