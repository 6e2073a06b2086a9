#!/usr/bin/env bash
# Every cpp block in the README and the docs is a program that runs, and prints the text block after it.
# shellcheck source=tests/package/installed.sh
source "$(dirname "$0")/installed.sh"

# Makes a folder PAGE.LINE for each block, with main.cpp and perhaps expected.txt.
for page in "$checkout/README.md" "$checkout"/docs/*.md; do
  awk -v page="$(basename "$page")" '
    fenced && /^ *```/ { fenced = 0; close(file); file = ""; next }
    fenced { if (file) print > file; next }
    /^ *```cpp/ { sample = page "." FNR; system("mkdir " sample); file = sample "/main.cpp"; fenced = 1; next }
    /^ *```text/ && sample { file = sample "/expected.txt"; printf "" > file }
    /^ *```/ { fenced = 1 }
    NF { sample = "" }
  ' "$page"
done

try_sample() (
  compiler=("$CXX")
  # Such a program is a job of one rank.
  if grep -q isokern/mpi.hpp "$1/main.cpp"; then compiler=(env "OMPI_CXX=$CXX" mpicxx -DOMPI_SKIP_MPICXX); fi
  cd "$1" &&
    with_pkg_config "${compiler[@]}" -std=c++20 -Wall -Wextra -Werror main.cpp -o program &&
    ./program >printed.txt &&
    if [[ -f expected.txt ]]; then diff -u expected.txt printed.txt; fi
)

shopt -s nullglob
samples=(*)
((${#samples[@]} > 0)) || fail "found no cpp block"
failed=()
for sample in "${samples[@]}"; do
  echo "$sample"
  try_sample "$sample" || failed+=("$sample")
done
((${#failed[@]} == 0)) || fail "these samples failed: ${failed[*]}"
