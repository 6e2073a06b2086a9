#!/usr/bin/env bash
# oclgrind.sh DRIVER TEST_PROGRAM [ARGUMENT...]: fails on any race, stray access or divergent barrier.
set -euo pipefail

if [[ ! -f $1 ]]; then
  echo "skipped: Oclgrind is not installed"
  [[ ${CI-} ]] && exit 1
  exit 77
fi

log=$(mktemp)
trap 'rm -f "$log"' EXIT
# The `oclgrind` command preloads its library, which a loader that is opened by name passes by.
export OCL_ICD_VENDORS=$1 OCLGRIND_DATA_RACES=1 OCLGRIND_MAX_ERRORS=10 OCLGRIND_LOG=$log
# Its optimiser makes intrinsics that its simulator lacks.
export OCLGRIND_BUILD_OPTIONS=-cl-opt-disable
status=0
output=$("${@:2}") || status=1
echo "$output"
[[ $output == *"Oclgrind Simulator"* ]] || status=1

# Oclgrind reports, and leaves the exit status alone.
cat "$log"
[[ $status == 0 && ! -s $log ]]
