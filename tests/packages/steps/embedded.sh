# add_subdirectory, in a project whose flags must not reach the core and whose Highway must.
source "$(dirname "$0")/common.sh"
highway=$(debian_source highway)

# build_game FOLDER OPTION...
build_game() {
  build programs/game "$1" -DNINECELL="$root" -DHIGHWAY="$highway" "${@:2}"
  grep -A6 '^build .*/scalar.cpp.o:' "$1/build.ninja" | grep -q "INCLUDES.*$highway" ||
    fail "the game's Highway was not used"
  expect_airports "$1/airports"
  expect 5 "$1/refuses_nan"
}

build_game release
# The flag at the link alone: the program then runs with denormals flushed.
g++ -std=c++20 -O1 -I "$root/include" -c "$root/tests/core/golden_hash.cpp"
g++ -ffast-math golden_hash.o release/ninecell/src/libninecell.a -o golden_hash
./golden_hash

build_game debug "${smallest[@]}" -DBUILD_HIGHWAY=ON

build_game shared "${smallest[@]}" -DBUILD_SHARED_LIBS=ON
nm shared/ninecell/src/libninecell.so >symbols
! grep set_fast_math symbols || fail "the library flushes denormals as it loads"
