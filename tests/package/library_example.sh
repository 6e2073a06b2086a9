#!/usr/bin/env bash
# The example library builds as a user's would, and opens a driver only for a large input.
# shellcheck source=tests/package/installed.sh
source "$(dirname "$0")/installed.sh"
unset ISOKERN_DEVICE

with_cmake "$checkout/examples/library"
for length in 1000 1000000; do
  LD_DEBUG=files LD_LIBRARY_PATH=$BUILD_DIR/lib/fake_cuda build/smooth_signal $length >printed.$length 2>opened.$length
done
if grep -Ei 'file=lib(cuda|opencl|llvm)' opened.1000; then fail "a small input opens the above"; fi
grep -q 'file=libcuda' opened.1000000 || fail "a large input does not look for the GPU"
# Both print the start of the same signal, which neither's end can reach.
[[ -s printed.1000 ]] || fail "nothing was printed"
diff -u printed.1000 printed.1000000
