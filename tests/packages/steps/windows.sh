# The core, the C DLL and the command line, built with MinGW and run under Wine.
source "$(dirname "$0")/common.sh"
install_moved "$root/build/windows"

# Without these overrides, Wine would offer to download Mono and Gecko.
export WINEPREFIX=$folder/wine WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml= LC_ALL=C.UTF-8
export WINEPATH=$folder/prefix/bin
trap '/usr/lib/wine/wineserver --kill; /usr/lib/wine/wineserver --wait; rm -rf "$folder"' EXIT
wine() { /usr/lib/wine/wine64 "$@"; }
as_text() { "$@" | tr -d '\r'; }
wine wineboot --init

check_self_contained prefix/bin/ninecell_c.dll
check_self_contained prefix/bin/ninecell.exe

build_golden_hash x86_64-w64-mingw32-g++-posix prefix/lib/libninecell.a -static
wine golden_hash.exe

build programs user --toolchain "$root/cmake/toolchains/mingw.cmake" -DPARTS=c "${core_only[@]}" \
  -DCMAKE_FIND_ROOT_PATH="$folder/prefix" -DCMAKE_EXE_LINKER_FLAGS=-static
for program in airports airports_c airports_c_static; do
  expect_airports as_text wine user/$program.exe
done

ninecell() { wine prefix/bin/ninecell.exe "$@"; }
on_linux() { "$root/build/ninecell" "$@"; }

# No one legacy code page has all of these.
place='données 空港 🛫'
mkdir "$place"
cp airports.csv "$place/ö.csv"
cp "$root/../shared/data/images/camera.png" "$place/ö.png"
pairs=(pairs "$place/ö.csv" --columns lon,lat --radius 0.1001)
expect 7943 ninecell "${pairs[@]}" --count

on_linux "${pairs[@]}" >expected.csv
ninecell "${pairs[@]}" | cmp - expected.csv
echo old >"$place/ß.csv"
ninecell "${pairs[@]}" -o "$place/ß.csv"
cmp "$place/ß.csv" expected.csv
ninecell "${pairs[@]}" -o NUL
ninecell draw "$place/ö.csv" --columns lon,lat -o picture.svg
grep -q 'ö.csv' picture.svg || fail "the picture's title is not the file's name"

# PNG and gzip hold both bytes that a text stream would mangle: a line feed and 0x1A.
on_linux region - --tolerance 8 -o expected.png <"$place/ö.png" >/dev/null
ninecell region - --tolerance 8 -o - <"$place/ö.png" | cmp - expected.png
ninecell region "$place/ö.png" --tolerance 8 -o "$place/ß.png" >/dev/null
cmp "$place/ß.png" expected.png
gzip <airports.csv | expect 7943 ninecell pairs - --columns lon,lat --radius 0.1001 --count
echo "ok: the same bytes as on Linux"

# A reader that leaves early is no error, and a failure leaves the old file and no draft.
ninecell pairs airports.csv --columns lon,lat --radius 1 | head -1 >/dev/null
! ninecell region "$place/ö.csv" -o "$place/ß.png" 2>message || fail "a table passed for a PNG"
grep -q "$place/ö.csv" message || fail "the message mangles the path: $(cat message)"
! ninecell "${pairs[@]}" -o missing/out.csv || fail "it wrote into a folder that is not there"
cmp "$place/ß.png" expected.png
expect "" find "$place" -name '.ninecell-*'
