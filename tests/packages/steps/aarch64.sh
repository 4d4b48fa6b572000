# The core, cross-compiled for aarch64, must give the golden hash with NEON under qemu.
source "$(dirname "$0")/common.sh"

build "$root" ninecell -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
  -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ \
  -DFETCHCONTENT_SOURCE_DIR_NINECELL_HIGHWAY="$(debian_source highway)" "${core_only[@]}" \
  "${no_parts[@]}" -DNINECELL_WERROR=ON
build_golden_hash aarch64-linux-gnu-g++ ninecell/src/libninecell.a

# The core of a Raspberry Pi 4. qemu gives it the cryptographic instructions that the Pi lacks.
qemu-aarch64 -cpu cortex-a72 -L /usr/aarch64-linux-gnu golden_hash | tee hashes
grep -q NEON hashes || fail "NEON was not among the instruction sets"
aarch64-linux-gnu-objdump --disassemble ninecell/src/libninecell.a >code
! grep -P '\t(aes|pmull|sha\d)' code || fail "a Raspberry Pi 4 lacks these instructions"
