#!/usr/bin/env bash
# nuget.sh FOLDER: new projects outside the checkout use the package that is in the folder, and nothing else of ours.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
unset LD_LIBRARY_PATH
# An empty cache, since NuGet never looks again at a version that it has seen.
export NUGET_PACKAGES=$work/packages ISOKERN_CACHE_DIR=$work/cache NuGetAudit=false
cp "$root"/dotnet/{global.json,nuget.config} .
dotnet nuget add source "$1" --configfile nuget.config >/dev/null
build() { dotnet build "$@" --disable-build-servers --verbosity quiet --nologo; }

dotnet new console --output "my größe" --name Fresh --no-restore >/dev/null
dotnet add "my größe" package Isokern >/dev/null
cat >"my größe/Program.cs" <<'END'
float[] x = [1, 4, 9];
Isokern.Compute.For(x.Length, i => x[i] = 2 * MathF.Sqrt(x[i]));
Console.WriteLine($"{string.Join(' ', x)} {Cudafy.eGPUType.Emulator}");
END
build "my größe" --output fresh
dotnet fresh/Fresh.dll | diff - <(echo "2 4 6 Emulator")
# For one system, everything is in one folder, and Windows ignores case.
build "my größe" --output windows --runtime win-x64 --no-self-contained -p:UseAppHost=false
test -s windows/libisokern.dll
find windows -printf '%f\n' | sort --ignore-case | uniq --ignore-case --repeated | diff - /dev/null

cp -R "$root/examples/csharp" example
build example --configuration Release --output equalise
dotnet equalise/Equalise.dll rings.pgm | grep "levels 0 to 255 after"

# Mono looks for a native library beside the program, which the guide says to copy there.
mkdir mono
cat >mono/OnMono.csproj <<'END'
<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <OutputType>Exe</OutputType>
    <TargetFramework>netstandard2.1</TargetFramework>
    <CopyLocalLockFileAssemblies>true</CopyLocalLockFileAssemblies>
    <LangVersion>12</LangVersion>
    <ImplicitUsings>enable</ImplicitUsings>
  </PropertyGroup>
  <ItemGroup><PackageReference Include="Isokern" Version="0.*" /></ItemGroup>
</Project>
END
cp "my größe/Program.cs" mono
build mono --output on_mono
cp packages/isokern/*/runtimes/linux-x64/native/libisokern.so on_mono
mono on_mono/OnMono.dll | diff - <(echo "2 4 6 Emulator")
