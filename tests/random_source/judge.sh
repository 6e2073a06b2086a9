#!/usr/bin/env bash
# judge.sh LANGUAGE FILE DEVICE...: prints the number and the fault of each program in the file that fails.
# Status 2 means that the language's own compiler refuses the file, which is the generator's fault.
# shellcheck source=tests/bind_csharp/common.sh
source "$(dirname "$0")/../bind_csharp/common.sh"

export LD_LIBRARY_PATH=$BUILD_DIR/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
# No program is seen twice.
export ISOKERN_CACHE_DIR=$work/cache
cp "$2" programs.inc

case $1 in
  cuda)
    needs g++ isokern-cc
    # Without -frounding-math, g++ 12 takes 0.0 - n for -(double)n, which is wrong for n = 0.
    g++ -std=c++20 -w -fwrapv -frounding-math -ffp-contract=off -I. -c "$here/reference.cpp" || exit 2
    isokern-cc -std=c++20 -w --fmad=false -Xcompiler -fwrapv -I. "$here/harness.cu" reference.o -o harness || exit 1
    harness=(./harness)
    ;;
  csharp | csharp_debug)
    needs dotnet
    cp "$BUILD_DIR/dotnet/bin/Isokern/release_net8.0/Isokern.dll" . || skip "the C# library is not built"
    { echo "using System;" && cat programs.inc; } >programs.cs
    # Debug and Release builds have different IL.
    if [[ $1 == csharp ]]; then optimize=+; else optimize=-; fi
    export DOTNET_TieredPGO=0 # nothing here runs long enough to repay it
    compile_csharp net8.0 harness "$here/Harness.cs" programs.cs -checked- -warn:0 "-optimize$optimize" \
      -reference:Isokern.dll || exit 2
    harness=(dotnet harness.exe)
    ;;
  r)
    needs Rscript
    [[ -d $BUILD_DIR/r/library/isokern ]] || skip "the R package is not built"
    harness=(env "R_LIBS=$BUILD_DIR/r/library" Rscript "$here/harness.R")
    ;;
esac
for device in "${@:3}"; do ISOKERN_DEVICE=$device "${harness[@]}" | sed "s/\$/, on $device/"; done
