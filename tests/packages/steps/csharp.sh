# A C# program, against the assembly and against the sources and plugin of the Unity package.
source "$(dirname "$0")/common.sh"

mkdir assembly sources
cp "$root"/build/csharp/{Ninecell.dll,libninecell_c.so} assembly
mcs programs/Airports.cs -reference:assembly/Ninecell.dll -out:assembly/Airports.exe
expect_airports mono assembly/Airports.exe

cp -R "$root/build/unity/org.ninecell.spatial" package
cp package/Runtime/Plugins/x86_64/libninecell_c.so sources
mcs -unsafe programs/Airports.cs -recurse:'package/Runtime/*.cs' -out:sources/Airports.exe
expect_airports mono sources/Airports.exe

check_self_contained package/Runtime/Plugins/x86_64/ninecell_c.dll
python3 "$root/tests/packages/unity_meta.py" package
