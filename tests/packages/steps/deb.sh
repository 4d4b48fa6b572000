# The Debian package. It is unpacked rather than installed, to leave the machine as it was.
source "$(dirname "$0")/common.sh"

cp "$(ls -t "$root"/build/ninecell_*.deb | head -1)" ninecell.deb
apt-get install --simulate ./ninecell.deb | grep '^Inst ninecell'
depends=$(dpkg-deb --field ninecell.deb Depends)
[[ $depends == *libspng* && $depends != *@(hwy|fmt)* ]] || fail "the package depends on $depends"
dpkg-deb --extract ninecell.deb .

expect 7943 usr/bin/ninecell pairs airports.csv --columns lon,lat --radius 0.1001 --count
build programs user -DCMAKE_PREFIX_PATH="$folder/usr" -DPARTS=c "${core_only[@]}"
expect_airports user/airports
expect_airports user/airports_c
