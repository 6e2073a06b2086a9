#!/usr/bin/env bash
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
(($# == 0)) || die "demo takes no arguments"

need_for_examples
configure_with EXAMPLES
build "$folder"
echo
"$build_root/$folder/bin/black_scholes"
echo
"$build_root/$folder/bin/mandelbrot" "$root/mandelbrot.png"
echo
for example in nbody matrix_product histogram reduction transpose monte_carlo k_means; do
  "$build_root/$folder/bin/$example"
done
