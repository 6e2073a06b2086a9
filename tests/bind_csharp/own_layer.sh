#!/usr/bin/env bash
# The P/Invoke layer of the Isokern assembly is what `isokern bind` writes of today's headers.
# shellcheck source=tests/bind_csharp/common.sh
source "$(dirname "$0")/common.sh"

folder=dotnet/Isokern/Interop
arguments=(bind --lang csharp "$folder/native.h" --namespace Isokern.Interop --library libisokern --internal)
cd "$root"
isokern "${arguments[@]}" -- -I include | diff -u "$folder/Native.g.cs" - ||
  fail "Native.g.cs is out of date. In $root, run:
  $BUILD_DIR/bin/isokern ${arguments[*]} -o $folder/Native.g.cs -- -I include"
