#!/usr/bin/env bash
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

[[ ${1--} =~ ^(-.*|chart|csharp|growth|r|scaling)$ ]] || die "there is no benchmark \"$1\"; for a workload, give --workload NAME"
# Here, since the program that would complain takes minutes to build.
for word in "$@"; do
  [[ $word != -* || $word =~ ^(-[dwh].*|--(device|workload|json|quick|help)(=.*)?)$ ]] ||
    die "bench has no option $word; try --device, --workload, --json or --quick"
done

if [[ ${1-} == chart ]]; then
  need python3
  cd "$OLDPWD"
  exec python3 "$root/bench/chart.py" "${@:2}"
fi

if [[ ${1-} == r ]]; then
  need_for_library
  need_r Rcpp
  configure_with
  build "$folder" isokern
  bash tests/r/install.sh "$build_root/$folder/r" "$build_root/$folder/lib"
  R_LIBS=$build_root/$folder/r/library exec Rscript bench/r/bench.R "${@:2}"
fi

need_for_bench
need_for_cudacxx
need 'ocl-icd-opencl-dev=<CL/cl.h>' pocl-opencl-icd=/etc/OpenCL/vendors/pocl.icd
want_from_conda ispc ispc "OpenMP will be the only peer on the CPU"
configure_with BENCH CUDACXX

if [[ ${1-} == csharp ]]; then
  need_dotnet
  build "$folder" isokern_bench_twins
  run_dotnet build bench/csharp --configuration Release --disable-build-servers --verbosity quiet
  export LD_LIBRARY_PATH=$build_root/$folder/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
  exec dotnet "$build_root/$folder/dotnet/bin/Bench/release/Bench.dll" "${@:2}"
fi

if [[ ${1-} == scaling ]]; then
  build "$folder" isokern_bench_ranks isokern_bench_streaming
  exec bash bench/scaling/run.sh "$build_root/$folder/bin" "${@:2}"
fi

if [[ ${1-} == growth ]]; then
  build "$folder" isokern_bench_growth
  exec "$build_root/$folder/bin/isokern_bench_growth" "${@:2}"
fi

build "$folder" isokern_bench
# OpenBLAS takes a processor that is newer than itself for a very old one.
if grep -qw avx512vl /proc/cpuinfo; then export OPENBLAS_CORETYPE=${OPENBLAS_CORETYPE:-SkylakeX}; fi
program=$build_root/$folder/bin/isokern_bench results=$build_root/bench
if [[ " $* " =~ \ (-h|--help|--json)[\ =] ]]; then exec "$program" "$@"; fi
"$program" --json "$results.json" "$@"
python3 bench/chart.py "$results.json" "$results.svg"
say "wrote $results.json and $results.svg"
