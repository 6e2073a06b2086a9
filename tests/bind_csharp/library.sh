#!/usr/bin/env bash
# Calls a C library through its generated wrapper: on .NET and Mono, or on Windows' .NET under Wine.
# shellcheck source=tests/bind_csharp/common.sh
source "$(dirname "$0")/common.sh"
needs dotnet

isokern bind --lang csharp "$here/library/sample.h" --namespace Sample.Bound -o Sample.g.cs 2>/dev/null
# Two wrappers can share a namespace.
extract_samples
isokern bind --lang csharp tally.h --namespace Sample.Bound --class Second -o Second.g.cs
isokern bind --lang csharp "$here/library/sample.h" --linux-only --namespace OnlyLinux -o OnlyLinux.g.cs 2>/dev/null
sources=(-unsafe Sample.g.cs Second.g.cs OnlyLinux.g.cs "$here"/library/*.cs "$here/Check.cs")
c_flags=(-std=c11 -O2 -Wall -Wextra -Werror -shared "$here/library/sample.c")

if [[ $1 == windows ]]; then
  needs x86_64-w64-mingw32-gcc wine
  # Under Wine 8, the first exception crashes .NET 8.
  runtime=${ISOKERN_WINDOWS_DOTNET:-$BUILD_DIR/../programs/dotnet-runtime-win-64/dotnet/dotnet.exe}
  [[ -e $runtime ]] || skip "there is no $runtime; set ISOKERN_WINDOWS_DOTNET to the dotnet.exe of .NET 9"
  x86_64-w64-mingw32-gcc "${c_flags[@]}" -o sample.dll
  compile_csharp net8.0 calls "${sources[@]}"
  # Assemblies load only with Wine's own mscoree, which would offer to download Mono for a new prefix.
  export WINEPREFIX=${WINEPREFIX:-$BUILD_DIR/../wine} WINEDEBUG=-all
  [[ -e $WINEPREFIX/system.reg ]] || WINEDLLOVERRIDES='mscoree=;mshtml=' wineboot --init &>/dev/null
  # To a file, since Wine's server would hold a pipe open.
  WINEDLLOVERRIDES='mshtml=' timeout -s KILL 120 wine "$runtime" --roll-forward Major calls.exe &>output.txt || true
  grep -q "^long has 4 bytes" output.txt || fail "it fails on Windows: $(<output.txt)"
  exit
fi

"$CC" "${c_flags[@]}" -fPIC -o libsample.so
compile_csharp net8.0 calls "${sources[@]}"
[[ $(dotnet calls.exe) == "long has 8 bytes" ]] || fail "it fails on .NET"

isokern bind --lang csharp tally.h --namespace Tally -o Tally.g.cs
"$CC" -shared -fPIC -I . "$here/library/tally.c" -o libtally.so
compile_csharp net8.0 count -unsafe -langversion:9 Tally.g.cs Count.cs
[[ $(dotnet count.exe) == "apples: 6" ]] || fail "the manual's sample prints something else"

needs mono
compile_csharp netstandard2.1 calls "${sources[@]}"
[[ $(mono calls.exe) == "long has 8 bytes" ]] || fail "it fails on Mono"
