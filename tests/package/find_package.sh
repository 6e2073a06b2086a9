#!/usr/bin/env bash
# A user's CMake project finds the package, and its program runs.
# shellcheck source=tests/package/installed.sh
source "$(dirname "$0")/installed.sh"

with_cmake "$here/cpp_program"
build/program | diff -u "$here/cpp_program/output.txt" -
expect_no_driver_linked build/program
