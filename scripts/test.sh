#!/usr/bin/env bash
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

# ctest would ignore what it does not know, and run every test. Its help lists each option, and any value after a space.
need cmake=ctest
ctest_help=$(ctest --help)
takes_value=false
for word in "$@"; do
  if $takes_value; then
    takes_value=false
  elif [[ $word =~ ^(-j)[0-9]+$|^(-[-A-Za-z]+)(=.*)?$ && $ctest_help =~ [\ ,]${BASH_REMATCH[1]}${BASH_REMATCH[2]}(\ [<[]|\ until|[\ ,=[]) ]]; then
    if [[ ${BASH_REMATCH[1]} == ' '?* && $word != *[=0-9]* ]]; then takes_value=true; fi
  else
    die "ctest has no option \"$word\"; to run the tests whose names match, give -R NAME"
  fi
done
if $takes_value; then die "$word needs a value"; fi

# An OpenCL driver takes longer to compile the tests' kernels than all the other tests take to run.
(($# > 0)) || set -- --label-exclude opencl_driver

build_tests all
run_tests test "$@"
