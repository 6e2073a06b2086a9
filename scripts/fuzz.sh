#!/usr/bin/env bash
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

[[ $# -le 1 && ${1-0} =~ ^[0-9]+$ ]] || die "fuzz takes a number of seconds"
need_for_library
need_for_sanitizers
need git

sanitizers=(-O1 -gline-tables-only '-fsanitize=address,undefined' -fno-sanitize-recover=all)
configure fuzz -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_SCAN_FOR_MODULES=OFF \
  -DCMAKE_CXX_FLAGS="${sanitizers[*]} -fsanitize=fuzzer-no-link" -DISOKERN_BUILD_CLI=OFF -DISOKERN_BUILD_PLUGINS=OFF
build fuzz
folder=$build_root/fuzz
clang++-19 -std=c++20 "${sanitizers[@]}" -fsanitize=fuzzer -Iinclude tests/fuzz/module_fuzzer.cpp \
  -L"$folder/lib" -lisokern -Wl,-rpath,"$folder/lib" -o "$folder/module_fuzzer"

# The seeds are every module in the tests and the manual, without the checksums that would refuse each change.
mkdir -p "$folder/corpus"
git grep -lz 'isokern module 1' -- tests docs | xargs -0 awk -v folder="$folder/corpus" '
  /isokern module 1/ { close(seed); seed = folder "/seed" ++count; print "isokern module 1" >seed; next }
  seed && /end module/ { print "end module" >seed; close(seed); seed = "" }
  seed { print >seed }'
sed -n 's/^ *X([a-z_0-9]*, *\("[a-z_0-9]*"\).*/\1/p' src/ir/operations.hpp >"$folder/words"
"$folder/module_fuzzer" -max_total_time="${1-1800}" -max_len=6000 -timeout=20 -dict="$folder/words" \
  -artifact_prefix="$folder/" "$folder/corpus"
