# Everything, with the newest compiler, CMake and libraries that conda-forge has.
source "$(dirname "$0")/common.sh"

env=$(conda_env newest gxx_linux-64 cmake 'libhwy>=1.4' 'fmt>=12' tbb-devel cli11 fast_float \
  rapidjson utfcpp zlib)
export PATH=$env/bin:$PATH CC=x86_64-conda-linux-gnu-gcc CXX=x86_64-conda-linux-gnu-g++
export CMAKE_PREFIX_PATH=$env:$folder/spng LDFLAGS=-Wl,-rpath,$env/lib,-rpath-link,$env/lib
$CXX --version | sed -n 1p

# conda-forge has no libspng.
build "$(debian_source libspng)" spng-build -DCMAKE_POLICY_VERSION_MINIMUM=3.5 -DBUILD_EXAMPLES=OFF \
  -DCMAKE_INSTALL_PREFIX="$folder/spng" -Wno-deprecated
cmake --install spng-build >/dev/null

build "$root" ninecell
grep -q "^hwy_DIR.*=$env" ninecell/CMakeCache.txt || fail "the newest Highway was not used"
expect 7943 ninecell/ninecell pairs airports.csv --columns lon,lat --radius 0.1001 --count
build_golden_hash $CXX ninecell/src/libninecell.a $LDFLAGS
./golden_hash

install_moved ninecell
build programs user -DCMAKE_PREFIX_PATH="$folder/prefix" -DPARTS='c;draw;tbb'
expect_airports user/airports_c
expect_parts user/parts
