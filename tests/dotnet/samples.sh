#!/usr/bin/env bash
# Every csharp block of the guides is a program that prints the text block after it. The example runs too.
# shellcheck source=tests/bind_csharp/common.sh
source "$(dirname "$0")/../bind_csharp/common.sh"

export LD_LIBRARY_PATH=$BUILD_DIR/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
cp "$BUILD_DIR"/dotnet/bin/Isokern.Cudafy/release_net8.0/Isokern*.dll .
# What a new project has without asking.
printf 'global using %s;\n' System System.Collections.Generic System.IO System.Linq System.Threading System.Threading.Tasks >usings.txt
compile() { compile_csharp net8.0 "$@" usings.txt -checked- -debug:portable -reference:Isokern.dll -reference:Isokern.Cudafy.dll; }

for page in "$root"/{README.md,docs/csharp.md,docs/csharp-reference.md,docs/cudafy.md}; do
  awk -v page="$(basename "$page" .md)" '
    fenced && /^```/ { fenced = 0; file = ""; next }
    fenced { if (file) print > file; next }
    /^```csharp/ { sample = page FNR; file = sample ".cs"; fenced = 1; next }
    /^```text/ && sample { file = sample ".expected" }
    /^```/ { fenced = 1 }
    NF { sample = "" }
  ' "$page"
done
for sample in *.cs; do
  compile "${sample%.cs}" "$sample"
  dotnet "${sample%.cs}.exe" | diff -u "${sample%.cs}.expected" - || fail "the sample at $sample prints something else"
done

# On the interface == compares references, so it must not pass for a condition.
for call in 'When(x == y, y)' 'Where(x != y)'; do
  echo "using Isokern; DeviceArray<int> y = new(1); IArrayOperand<int> x = y; x.$call;" >one_bool.cs
  compile one_bool one_bool.cs >error.txt || true
  grep "error CS0619.*write x.EqualTo(y)" error.txt
done

compile Equalise "$root"/examples/csharp/*.cs
for device in cpu interp; do ISOKERN_DEVICE=$device dotnet Equalise.exe $device.pgm | grep "levels 0 to 255 after"; done
cmp cpu.pgm interp.pgm
# A step from 10 to 26 blurs to 11, 15, 21 and 25, which are then spread evenly.
printf 'P5\n# a step\n4 1\n255\n\012\012\032\032' >step.pgm
dotnet Equalise.exe step.pgm even.pgm | grep "levels 11 to 25 before"
printf 'P5\n4 1\n255\n\000\125\252\377' | cmp - even.pgm
head -c 20 cpu.pgm >cut.pgm
if dotnet Equalise.exe cut.pgm even.pgm 2>error.txt; then fail "half a picture was taken"; fi
grep "not a whole" error.txt
