#!/usr/bin/env bash
# The examples build by themselves, and one draws its picture.
# shellcheck source=tests/package/installed.sh
source "$(dirname "$0")/installed.sh"

with_cmake "$checkout/examples"
build/mandelbrot
[[ $(head -c 4 mandelbrot.png | tail -c 3) == PNG ]] || fail "mandelbrot.png is not a PNG file"
# A blank picture of this size compresses to some 50 kB.
(($(wc -c <mandelbrot.png) > 500000)) || fail "mandelbrot.png has too little in it"
