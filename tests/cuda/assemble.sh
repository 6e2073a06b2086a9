#!/usr/bin/env bash
# assemble.sh PTXAS FOLDER: NVIDIA's assembler must take every PTX text that the fake driver was given.
set -euo pipefail
shopt -s nullglob
ptxas=$1 folder=$2

if [[ ! -x $ptxas ]]; then
  echo "skipped: there is no ptxas"
  [[ ${CI-} ]] && exit 1
  exit 77
fi

texts=("$folder"/*.ptx)
if ((${#texts[@]} == 0)); then
  echo "there is no PTX in $folder; run the tests that use the fake driver first"
  exit 1
fi

# A text is named by its hash, so one that passed in an earlier run need not be assembled again.
passed=$folder-assembled
mkdir -p "$passed"
for text in "${texts[@]}"; do
  cubin=$passed/${text##*/}.cubin
  [[ $cubin -nt $ptxas ]] || printf '%s\0' "$cubin" "$text"
done | xargs -0 --no-run-if-empty -n 2 -P "$(nproc)" "$ptxas" --warning-as-error --gpu-name sm_90 --output-file
echo "ptxas takes all ${#texts[@]} texts"
