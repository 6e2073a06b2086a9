#!/usr/bin/env bash
# A header from `isokern bind` builds with the host's compiler alone, and so does one that version 1 wrote.
# shellcheck source=tests/package/installed.sh
source "$(dirname "$0")/installed.sh"
PATH=$prefix/bin:$PATH

builds_and_runs() {
  with_pkg_config "$CXX" -std=c++20 -Wall -Wextra -Wpedantic -Werror -I "$1" "$here/bound_program/main.cpp" -o program
  ./program || fail "check $? fails with $1/kernels.hpp"
}

isokern bind --lang cpp "$here/bound_program/kernels.cu" -o kernels.hpp -- -D SCALE=3 2>skipped.txt
diff -u "$here/bound_program/skipped.txt" skipped.txt
builds_and_runs .
builds_and_runs "$here/bound_program/version1"

# The same text comes of another folder, of other line endings, and of a module.
mkdir "d'été"
sed 's/$/\r/' "$here/bound_program/kernels.cu" >"d'été/kernels.cu"
(cd "d'été" && isokern bind --lang cpp kernels.cu -- -D SCALE=3 2>/dev/null) | diff -u kernels.hpp -
cp "d'été/kernels.cu" KERNELS.CU
isokern bind --lang cpp -n kernels KERNELS.CU -- -D SCALE=3 2>/dev/null | grep -c '^namespace kernels {'
isokern compile -D SCALE=3 "d'été/kernels.cu"
isokern bind --lang cpp kernels.ikm 2>/dev/null | sed 's/"kernels.ikm"/"kernels.cu"/' | diff -u kernels.hpp -
isokern bind --lang cpp "$here/bound_program/version1/kernels.ikm" -o kernels.hpp 2>/dev/null
builds_and_runs .

cp kernels.hpp good.hpp
isokern bind --lang cpp "d'été/kernels.cu" -o kernels.hpp 2>errors.txt && fail "SCALE is undefined"
grep -q "kernels.cu:[0-9]*:[0-9]*: error: .*SCALE" errors.txt || fail "the compiler's error is missing"
cmp kernels.hpp good.hpp

# Only a module whose arguments depend on the host's layout is tied to it.
echo '__global__ void k(long* x) { *x = 1; }' >plain_long.cu
printf '#include <stdint.h>\n__global__ void k(int64_t* x, size_t n) { *x = n; }' >sized.cu
isokern compile plain_long.cu && isokern compile sized.cu
grep -qx 'host "lp64"' plain_long.ikm || fail "a long does not tie the module to its host"
if grep '^host' sized.ikm; then fail "an int64_t ties the module to its host"; fi

extract_files bindings.md
isokern bind --lang cpp physics.cu -o physics.hpp
with_pkg_config "$CXX" -std=c++20 -Wall -Wextra -Werror fall.cpp -o fall
[[ $(./fall) == 8 ]] || fail "the manual's sample does not print 8"
