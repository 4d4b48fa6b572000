# Moves to a new folder that holds only the users' programs and airports.csv.
set -euo pipefail

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../../..")
commit=$(git -C "$root" rev-parse HEAD)
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
cp -R "$root/tests/packages/programs" "$root/../shared/data/points/airports.csv" .
unset LD_LIBRARY_PATH PYTHONPATH

# For a user who has no Highway, and none of what the command line and the tests need.
core_only=(--no-warn-unused-cli
  -DCMAKE_DISABLE_FIND_PACKAGE_{hwy,TBB,fmt,CLI11,FastFloat,ZLIB,GTest,rapidcheck,Python}=ON)

# For a build of Ninecell with no other part, and for one that also compiles as little as it can.
no_parts=(-DNINECELL_{C,CLI,DRAW,TBB}=OFF)
smallest=(-DNINECELL_SPACES=2d -DNINECELL_INSTRUCTION_SETS=avx2 -DCMAKE_BUILD_TYPE=Debug)

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# expect TEXT COMMAND...
expect() {
  local printed
  printed=$("${@:2}")
  [ "$printed" = "$1" ] || fail "${*:2} printed '$printed', not '$1'"
  echo "ok: ${*:2}"
}

# The pairs within 0.1001 degrees, and the five airports nearest to Paris.
expect_airports() { expect "7943 LFPO LFPB LFPV LFFE LFPY" "$@"; }
expect_parts() { expect "2 1 svg 0" "$@"; }

# build SOURCE FOLDER OPTION...
build() {
  cmake -S "$1" -B "$2" -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=Release "${@:3}"
  cmake --build "$2" -- --quiet
}

# Installs a build in one place, then moves it to ./prefix.
install_moved() {
  cmake --install "$1" --prefix "$folder/elsewhere" >/dev/null
  mv elsewhere prefix
  export PKG_CONFIG_PATH=$folder/prefix/lib/pkgconfig
}

# Prints the folder of one of Debian's source packages.
debian_source() {
  "$root/scripts/unpack-debian-source" "$root/build/sources" "$1" >&2
  echo "$root/build/sources/$1"
}

# conda_env NAME PACKAGE... prints the folder of an environment from conda-forge.
conda_env() {
  "$root/scripts/install-conda" "$root/build/$1" "${@:2}" >&2
  echo "$root/build/$1"
}

# build_golden_hash COMPILER ARGUMENT...
build_golden_hash() {
  "$1" -std=c++20 -O1 "$root/tests/core/golden_hash.cpp" -I "$root/include" "${@:2}" -o golden_hash
}

# Fails if a shared library needs any but the runtimes of C and C++.
check_self_contained() {
  local needed others
  needed=$(objdump -p "$1" | awk '/NEEDED|DLL Name/ { print $NF }')
  others=$(grep -vE '^(lib(c|m|gcc_s|stdc\+\+)\.so|ld-linux|(KERNEL32|msvcrt)\.dll)' \
    <<<"$needed" || true)
  [ -z "$others" ] || fail "$1 needs $others"
  echo "ok: $1 is self-contained"
}

# Fails if a shared library exports a name that the public headers do not declare.
check_exports() {
  python3 "$root/tests/packages/exports.py" "$@"
}
