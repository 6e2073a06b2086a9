#!/usr/bin/env bash
# Plugins in C, built against the installed headers. The bad ones are named, and stop nothing else.
# shellcheck source=tests/package/installed.sh
source "$(dirname "$0")/../package/installed.sh"
unset ISOKERN_DEVICE

build() { "${CC:-cc}" -std=c99 -shared -fPIC -I "$prefix/include" "$checkout/tests/plugins/toy.c" -o "$@"; }
list() { ISOKERN_PLUGIN_PATH=$1 "$prefix/bin/isokern" devices >listing; }
expect() { grep -Eq "$1" listing || fail "no line matches $1 in: $(cat listing)"; }

mkdir plugins
build plugins/toy.so
build plugins/interp.so -DNAME='"interp"'
build plugins/future.so -DVERSION=99
build plugins/short.so -DSIZE=16
build plugins/partial.so -DLAUNCH=0
build plugins/other.so -Dik_plugin=something_else
echo words >plugins/text.so

list "$PWD/plugins"
expect '^toy +usable +a toy device; does not keep the same-bits promise'
expect '^interp +usable +a toy device'
expect '^(cpu|cuda:0|opencl:[0-9]+) +default'
expect 'rejected .*/future.so .*version 99, and this library takes version 1'
expect 'rejected .*/short.so .*its table has 16 bytes'
expect 'rejected .*/partial.so .*its table lacks launch'
expect 'rejected .*/other.so .*lacks the function ik_plugin'
expect 'rejected .*/text.so is no usable plugin'

cp plugins/toy.so .
list "plugins::$PWD/absent"
expect '"plugins" in ISOKERN_PLUGIN_PATH is ignored: it is not an absolute path'
expect '"" in ISOKERN_PLUGIN_PATH is ignored'
expect 'absent" in ISOKERN_PLUGIN_PATH is ignored: No such file'
if grep toy listing; then fail "a plugin was loaded through a relative path"; fi

for plugin in "$libdir"/isokern/{cuda,cpu,interp}.so; do
  expect_no_driver_linked "$plugin"
  symbols=$(nm --dynamic --format=just-symbols "$plugin" | grep -E '^ik_|isokern')
  [[ $symbols == ik_plugin ]] || fail "$plugin exports or imports $symbols"
done
