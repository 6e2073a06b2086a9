#!/usr/bin/env bash
# The C++ headers use no extension, so that MSVC can take them. Only the C ABI's export marks are a compiler's own.
# shellcheck source=tests/package/installed.sh
source "$(dirname "$0")/installed.sh"

for header in "$prefix"/include/isokern/*.hpp; do echo "#include <isokern/$(basename "$header")>"; done >all.cpp
clang++-19 -std=c++20 -pedantic-errors -Wgnu -Werror -fsyntax-only -I "$prefix/include" \
  -isystem "$(pkg-config --variable=includedir ompi-c)" -DOMPI_SKIP_MPICXX all.cpp
# MSVC has the three that give a position.
if grep -rnE --include='*.hpp' '__(attribute|builtin|int128|restrict|typeof|asm|extension|PRETTY)|\[\[(gnu|clang)|pragma (GCC|clang)' \
  "$prefix/include" | grep -vE '__builtin_(FILE|LINE|COLUMN)'; then fail "the lines above use an extension"; fi
