#!/usr/bin/env bash
# run.sh PROGRAM_FOLDER [MOST_RANKS]: the figures of docs/scaling.md.
set -euo pipefail
ranks=$1/isokern_bench_ranks
most=${2:-$(nproc)}
job=(mpirun --allow-run-as-root --use-hwthread-cpus --bind-to none)
on_cpu=(env ISOKERN_DEVICE=cpu ISOKERN_THREADS=1 "$ranks")

echo "Ranks  Monte Carlo  Efficiency  With no messages  Small sum  Small step  Memory for 1 GiB"
for ((count = 1; count <= most; count *= 2)); do "${job[@]}" -n $count "${on_cpu[@]}" weak; done |
  awk 'NR == 1 { one = $2 }
       { printf "%5d %9.1f ms %10.1f%% %14.1f ms %7d us %8d us %13.1f MiB\n", $1, $2, 100 * one / $2, $3, $4, $5, $6 }'

# Without a GPU this says why.
"$1/isokern_bench_streaming"
"${job[@]}" -n 1 env ISOKERN_DEVICE=cuda ISOKERN_THREADS=1 "$ranks" mixed : -n $((most - 1)) "${on_cpu[@]}" mixed
