#!/usr/bin/env bash
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

need_for_bench
need_for_cudacxx
need 'ocl-icd-opencl-dev=<CL/cl.h>' pocl-opencl-icd=/etc/OpenCL/vendors/pocl.icd
want_from_conda ispc ispc "OpenMP will be the only peer on the CPU"
configure_with BENCH CUDACXX
build "$folder" isokern_bench
# OpenBLAS takes a processor that is newer than itself for a very old one.
if grep -qw avx512vl /proc/cpuinfo; then export OPENBLAS_CORETYPE=${OPENBLAS_CORETYPE:-SkylakeX}; fi
"$build_root/$folder/bin/isokern_bench" "$@"
