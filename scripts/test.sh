#!/usr/bin/env bash
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

# An OpenCL driver takes longer to compile the tests' kernels than all the other tests take to run.
(($# > 0)) || set -- --label-exclude opencl_driver

build_tests all
run_tests test "$@"
