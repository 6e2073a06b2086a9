#!/usr/bin/env bash
# A user's program builds with the compiler and pkg-config alone, and needs no libLLVM.
# shellcheck source=tests/package/installed.sh
source "$(dirname "$0")/installed.sh"

with_pkg_config "$CXX" -std=c++20 -O2 -Wall -Wextra -Werror "$here/cpp_program/main.cpp" -o program
./program | diff -u "$here/cpp_program/output.txt" -
ISOKERN_LIBLLVM=$PWD/absent.so ./program | diff -u "$here/cpp_program/output.txt" -
expect_no_driver_linked program
