# The core, cross-compiled for aarch64, must give the golden hash with NEON under qemu.
source "$(dirname "$0")/common.sh"

# Highway for arm64 is unpacked here, so the machine gains no foreign architecture.
mkdir -p lists/partial
apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64
  -o Dir::State::Lists="$folder/lists" -o Dir::Cache="$folder" -o APT::Sandbox::User="$(id -un)")
"${apt[@]}" update
"${apt[@]}" download libhwy1:arm64 libhwy-dev:arm64
for package in libhwy*.deb; do dpkg-deb --extract "$package" highway; done
highway=$folder/highway/usr/lib/aarch64-linux-gnu

build "$root" ninecell -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
  -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ \
  -Dhwy_DIR="$highway/cmake/hwy" -DNINECELL_{C,CLI,DRAW,TBB}=OFF -DNINECELL_WERROR=ON
aarch64-linux-gnu-g++ -std=c++20 -O1 "$root/tests/core/golden_hash.cpp" \
  -I "$root/include" ninecell/src/libninecell.a -L "$highway" -lhwy -o golden_hash

qemu-aarch64 -L /usr/aarch64-linux-gnu -E LD_LIBRARY_PATH="$highway" golden_hash | tee hashes
grep -q NEON hashes || fail "NEON was not among the instruction sets"
