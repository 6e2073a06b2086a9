#!/usr/bin/env bash
# The installed command finds the library beside it, and the licence comes along.
# shellcheck source=tests/package/installed.sh
source "$(dirname "$0")/installed.sh"

"$prefix/bin/isokern" devices >listing
grep -q interp listing || fail "isokern devices does not list interp"
expect_no_driver_linked "$prefix/bin/isokern"
cmp "$checkout/LICENSE" "$prefix/share/doc/isokern/LICENSE"
