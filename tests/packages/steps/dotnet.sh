# The NuGet package, restored from a local feed, under .NET 8 and the newest .NET.
source "$(dirname "$0")/common.sh"

cp -R "$root/build/nuget" feed
export NUGET_PACKAGES=$folder/packages

# try_sdk ENVIRONMENT
try_sdk() {
  local dotnet=("$root/scripts/dotnet" "$1") version project
  version=$("${dotnet[@]}" --version)
  mkdir -p "$version"/{airports,tests}
  cp programs/Airports.cs "$version/airports"
  cp "$root"/tests/csharp/*.{cs,txt} "$version/tests"
  for project in "$version"/*; do
    cp programs/Program.csproj "$project"
    "${dotnet[@]}" build "$project" --configuration Release --disable-build-servers --verbosity quiet \
      --source "$folder/feed" -p:Framework="net${version%%.*}.0" --output "$project/out"
  done
  expect_airports "${dotnet[@]}" "$version/airports/out/Program.dll"
  "${dotnet[@]}" "$version/tests/out/Program.dll"
  check_self_contained "$version/airports/out/runtimes/win-x64/native/ninecell_c.dll"
}

try_sdk "$root/build/dotnet-8"
try_sdk "$(conda_env dotnet-newest 'dotnet-sdk>=10')"
