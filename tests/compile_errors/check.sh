#!/usr/bin/env bash
# check.sh CASE COMPILER [FLAG...]: compiles one of cases.cpp. The case "control" must succeed.
set -euo pipefail
name=$1 cases=$(dirname "$0")/cases.cpp
shift

if [[ $name == control ]]; then exec "$@" -fsyntax-only "$cases"; fi

wanted=$(sed -En "s|^#(el)?if $name +// ||p" "$cases")
if output=$(LC_ALL=C "$@" -fsyntax-only "-D$name" "$cases" 2>&1); then
  echo "it compiled"
  exit 1
fi
first_error=$(grep -m1 'error:' <<<"$output")
if [[ -z $wanted ]] || ! grep -qF "${wanted// OR /$'\n'}" <<<"$first_error"; then
  printf 'the first error lacks "%s":\n%s\n' "$wanted" "$output"
  exit 1
fi
