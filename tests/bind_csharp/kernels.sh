#!/usr/bin/env bash
# The class that `isokern bind` writes for kernels launches them, and so does the one that version 1 wrote.
# shellcheck source=tests/bind_csharp/common.sh
source "$(dirname "$0")/common.sh"
needs dotnet
assemblies=$BUILD_DIR/dotnet/bin/Isokern
[[ -e $assemblies/release_net8.0/Isokern.dll ]] || skip "the Isokern assembly is not built"
export LD_LIBRARY_PATH=$BUILD_DIR/lib

runs() {
  ISOKERN_DEVICE=cpu "$@"
  ISOKERN_DEVICE=interp "$@"
}

isokern bind --lang csharp "$root/tests/package/bound_program/kernels.cu" -o Kernels.g.cs -- -D SCALE=3 2>/dev/null
isokern bind --lang csharp "$here/kernels/views.ikm" --namespace kernels --class Views --internal -o Views.g.cs
program=(-reference:Isokern.dll "$here/kernels/Launches.cs" "$here/Check.cs")

cp "$assemblies/release_net8.0/Isokern.dll" .
compile_csharp net8.0 launches "${program[@]}" Kernels.g.cs Views.g.cs
runs dotnet launches.exe
compile_csharp net8.0 launches "${program[@]}" "$here"/kernels/version1/*.cs
runs dotnet launches.exe

extract_samples
isokern bind --lang csharp physics.cu --namespace Physics -o Physics.g.cs
compile_csharp net8.0 fall -langversion:9 -reference:Isokern.dll Physics.g.cs Fall.cs
[[ $(dotnet fall.exe) == -5 ]] || fail "the manual's sample prints something else"

needs mono
cp "$assemblies/release_netstandard2.1/Isokern.dll" .
compile_csharp netstandard2.1 launches "${program[@]}" Kernels.g.cs Views.g.cs
runs mono launches.exe
