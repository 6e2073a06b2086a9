#!/usr/bin/env bash
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

[[ $# -le 1 && ${1-0} =~ ^[0-9]+$ ]] || die "fuzz takes a number of seconds"
seconds=${1-1800}
need_for_library
need git

configure_sanitized fuzz address,undefined,fuzzer-no-link -DISOKERN_BUILD_CLI=OFF -DISOKERN_BUILD_PLUGINS=OFF
build fuzz
folder=$build_root/fuzz
read -ra flags < <(sanitizer_flags address,undefined,fuzzer)

# link_fuzzer NAME [OPTION...]
link_fuzzer() {
  clang++-19 -std=c++20 "${flags[@]}" -Iinclude -Isrc "tests/fuzz/$1_fuzzer.cpp" "${@:2}" -o "$folder/$1_fuzzer"
  mkdir -p "$folder/$1_corpus"
}

# run_fuzzer NAME [OPTION...]
run_fuzzer() {
  "$folder/$1_fuzzer" -max_total_time="$seconds" -max_len=6000 -timeout=20 -artifact_prefix="$folder/$1-" "${@:2}" \
    "$folder/$1_corpus"
}

link_fuzzer module -L"$folder/lib" -lisokern -Wl,-rpath,"$folder/lib"
# The seeds are every module in the tests and the manual, without the checksums that would refuse each change.
git grep -lz 'isokern module 1' -- tests docs | xargs -0 awk -v folder="$folder/module_corpus" '
  /isokern module 1/ { close(seed); seed = folder "/seed" ++count; print "isokern module 1" >seed; next }
  seed && /end module/ { print "end module" >seed; close(seed); seed = "" }
  seed { print >seed }'
sed -n 's/^ *X([a-z_0-9]*, *\("[a-z_0-9]*"\).*/\1/p' src/ir/operations.hpp >"$folder/words"
run_fuzzer module -dict="$folder/words"

# The library exports neither the cache nor the linker.
link_fuzzer cache -DISOKERN_VERSION='"fuzz"' src/runtime/{disk_cache,settings}.cpp src/backends/cpu/object_file.cpp \
  src/platform/{failure,files,sha256}.cpp src/platform/posix/{folders,fork_safe_mutex,process}.cpp
# Like a kernel, the seed has constants, zeros and a call to a helper.
clang++-19 -x c -c -O1 -fPIC -fvisibility=hidden -fno-builtin -o "$folder/cache_corpus/seed" - <<'END'
float floorf(float), zeros[8], *address = zeros;
float run_row(int i) { return floorf(address[i] * 0.1f) + 3; }
END
rm -rf "$folder/entries"
ISOKERN_CACHE_DIR=$folder/entries run_fuzzer cache
