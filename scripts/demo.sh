#!/usr/bin/env bash
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
(($# == 0)) || die "demo takes no arguments"

need_for_examples
configure release -DISOKERN_BUILD_EXAMPLES=ON -DISOKERN_BUILD_CLI=OFF -DISOKERN_BUILD_BENCH=OFF \
  -DISOKERN_WERROR="${CI:-OFF}"
build release
echo
"$build_root/release/bin/black_scholes"
echo
"$build_root/release/bin/mandelbrot" "$root/mandelbrot.png"
echo
for example in nbody matrix_product histogram reduction transpose monte_carlo k_means; do
  "$build_root/release/bin/$example"
done
