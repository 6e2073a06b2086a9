#!/usr/bin/env bash
# Each C header stands alone as C99, and a C program builds and launches a kernel.
# shellcheck source=tests/package/installed.sh
source "$(dirname "$0")/installed.sh"

c99=("${CC:-cc}" -std=c99 -pedantic -Wall -Wextra -Wstrict-prototypes -Werror)
for header in "$prefix"/include/isokern/c/*.h; do
  "${c99[@]}" -I "$prefix/include" -fsyntax-only -x c "$header"
done

with_pkg_config "${c99[@]}" "$here/c_program/main.c" -o program
./program | diff -u "$here/c_program/output.txt" -
