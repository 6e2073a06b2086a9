#!/usr/bin/env bash
# The library links no driver, exports only the C ABI, and is small.
# shellcheck source=tests/package/installed.sh
source "$(dirname "$0")/installed.sh"

library=$libdir/libisokern.so
expect_no_driver_linked "$library"

nm --dynamic --defined-only --format=just-symbols "$library" >symbols
grep -qx ik_launch symbols || fail "ik_launch is not exported"
if grep -v '^ik_' symbols; then fail "the symbols above should not be exported"; fi

strip -o stripped "$library"
size=$(wc -c <stripped)
((size < 5000000)) || fail "the stripped library has $size bytes; the limit is 5 MB"

"${CC:-cc}" "$here/loading.c" -ldl -o loading
./loading "$library" >loaded.txt
[[ $(head -n 1 loaded.txt) == '1 thread' ]] || fail "loading the library starts a thread"
if grep -Ei 'lib(cuda|nvidia|opencl|llvm)' loaded.txt; then fail "loading the library opens the above"; fi
