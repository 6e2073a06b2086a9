# What every command starts with. It leaves the shell in the checkout's root.
# shellcheck shell=bash
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build_root=${ISOKERN_BUILD_ROOT:-$root/build}
[[ $build_root == /* ]] || build_root=$PWD/$build_root
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
cd "$root"

say() { echo "dev: $*" >&2; }

die() {
  say "$@"
  exit 1
}

in_ci() { [[ ${CI-} == true ]]; }

# configure FOLDER [CMAKE_OPTION...]
configure() { cmake -S "$root" -B "$build_root/$1" -G Ninja --log-level=WARNING "${@:2}"; }

# build FOLDER [TARGET...]
build() {
  local targets=("${@:2}")
  cmake --build "$build_root/$1" --target "${targets[@]:-all}"
}

# run_tests FOLDER [CTEST_OPTION...]
run_tests() {
  ctest --test-dir "$build_root/$1" --parallel "$CMAKE_BUILD_PARALLEL_LEVEL" --output-on-failure \
    --no-tests=error "${@:2}"
}

source scripts/needs.sh
