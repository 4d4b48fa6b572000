# The core and the C library for macOS on arm64, with zig and the newest Highway. Nothing is run.
source "$(dirname "$0")/common.sh"

env=$(conda_env zig zig 'libhwy>=1.4')
export ZIG_GLOBAL_CACHE_DIR=$root/build/zig-cache
for tool in cc c++ ar ranlib; do
  [[ $tool == c* ]] && target='-target aarch64-macos' || target=
  printf '#!/bin/sh\nexec "%s" %s "$@"\n' "$env/bin/zig" "$tool $target" >"zig-$tool"
  chmod +x "zig-$tool"
done
mkdir highway
cp -R "$env/include/hwy" highway

build "$root" ninecell -DCMAKE_SYSTEM_NAME=Darwin -DCMAKE_SYSTEM_PROCESSOR=arm64 \
  -DCMAKE_C_COMPILER="$folder/zig-cc" -DCMAKE_CXX_COMPILER="$folder/zig-c++" \
  -DCMAKE_AR="$folder/zig-ar" -DCMAKE_RANLIB="$folder/zig-ranlib" -DCMAKE_INSTALL_NAME_TOOL=true \
  -DFETCHCONTENT_SOURCE_DIR_NINECELL_HIGHWAY="$folder/highway" "${core_only[@]}" \
  -DNINECELL_{CLI,DRAW,TBB}=OFF
build_golden_hash ./zig-c++ ninecell/src/libninecell.a

for binary in golden_hash ninecell/bindings/c/libninecell_c.dylib; do
  file --dereference $binary | grep 'Mach-O 64-bit arm64' || fail "$binary is not for macOS on arm64"
done
grep -q N_NEON ninecell/src/libninecell.a || fail "the NEON kernels are missing"
