#!/usr/bin/env bash
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

need_for_tests
need_for_cudacxx
configure test -DISOKERN_BUILD_TESTS=ON -DISOKERN_BUILD_EXAMPLES=ON -DISOKERN_BUILD_CLI=ON -DISOKERN_WERROR=ON \
  -DISOKERN_BUILD_CUDACXX=ON
build test
run_tests test "$@"
