#!/usr/bin/env bash
# The MPI examples build against the installed package, and print the same on any ranks. Then the tests run.
# shellcheck source=tests/package/installed.sh
source "$(dirname "$0")/../package/installed.sh"

with_cmake "$checkout/examples/mpi"

# Open MPI refuses root, and another user may not be able to read the build folder.
cp -L "$BUILD_DIR/bin/mpi_tests" "$BUILD_DIR/lib/fake_cuda/libcuda.so.1" .
as_user=()
if ((EUID == 0)); then
  chown -R nobody "$scratch"
  as_user=(setpriv --reuid=nobody --regid="$(id -g nobody)" --clear-groups)
fi

# on DEVICE... -- COMMAND...: with a rank for each device. The GPUs are fake.
on() {
  local devices=() ranks=() device
  while [[ $1 != -- ]]; do
    devices+=("$1")
    shift
  done
  for device in "${devices[@]}"; do ranks+=(: -n 1 env "ISOKERN_DEVICE=$device" "${@:2}"); done
  "${as_user[@]}" env HOME="$scratch" TMPDIR="$scratch" LD_LIBRARY_PATH="$libdir:$PWD" ISOKERN_THREADS=1 \
    FAKE_CUDA_GPUS=9.0,9.0 mpirun --oversubscribe --bind-to none --mca mpi_yield_when_idle 1 --timeout 200 \
    "${ranks[@]:1}"
}

on cpu -- build/monte_carlo >price.1
on cpu cpu -- build/monte_carlo >price.2
on cpu interp cpu -- build/monte_carlo >price.3
grep -Eqx '5\.[0-9]{12,}' price.1 || fail "monte_carlo prints more or less than a price: $(cat price.1)"
diff price.1 price.2
diff price.1 price.3

on cpu -- build/heat 1.ppm 40 20 >heat.1
on cpu interp -- build/heat 2.ppm 40 20 >heat.2
on cpu cuda interp -- build/heat 3.ppm 40 20 >heat.3
(($(tail -c +15 1.ppm | od -An -v -tu1 -w3 | sort -u | wc -l) > 20)) || fail "the picture has few colours"
for ranks in 2 3; do
  diff heat.1 heat.$ranks
  cmp 1.ppm $ranks.ppm
done
if on cpu cpu -- build/heat absent/heat.ppm 8 1 2>errors; then fail "heat ignores a file that it cannot write"; fi
grep -q 'cannot write absent/heat.ppm' errors || fail "heat says: $(cat errors)"

on cpu -- ./mpi_tests --gtest_brief=1 --gtest_filter='Shards.*'
on cpu cuda interp -- ./mpi_tests --gtest_brief=1
on cuda cuda cuda -- ./mpi_tests --gtest_brief=1 --gtest_filter='*InTurn'
