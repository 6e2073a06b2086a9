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

# configure_with PART...: the library and those of TESTS, EXAMPLES, CLI, BENCH, CUDACXX and DOTNET that are named,
# in $folder. The commands share it so that they share the library, unless they differ in what a warning does.
configure_with() {
  local part options=() is_strict=OFF is_unity=ON
  for part in TESTS EXAMPLES CLI BENCH CUDACXX DOTNET; do
    if [[ " $* " == *" $part "* ]]; then options+=("-DISOKERN_BUILD_$part=ON"); else options+=("-DISOKERN_BUILD_$part=OFF"); fi
  done
  folder=release
  if in_ci || [[ " $* " == *" TESTS "* ]]; then folder=test is_strict=ON; fi
  # Whoever runs the tests is editing, and should wait only for the files that changed.
  if [[ $folder == test ]] && ! in_ci; then is_unity=OFF; fi
  configure "$folder" "${options[@]}" -DISOKERN_WERROR=$is_strict -DISOKERN_UNITY=$is_unity
}

# sanitizer_flags SANITIZERS
sanitizer_flags() { echo "-O1 -gline-tables-only -fsanitize=$1 -fno-sanitize-recover=all"; }

# configure_sanitized FOLDER SANITIZERS [CMAKE_OPTION...]
configure_sanitized() {
  need_for_sanitizers
  configure "$1" -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_FLAGS="$(sanitizer_flags "$2")" \
    -DCMAKE_CXX_SCAN_FOR_MODULES=OFF "${@:3}"
}

# build FOLDER [TARGET...]
build() {
  local targets=("${@:2}")
  cmake --build "$build_root/$1" --target "${targets[@]:-all}"
}

# build_tests [TARGET...]: in the folder "test".
build_tests() {
  need_for_tests
  need_for_cudacxx
  need_r testthat
  local parts=(TESTS EXAMPLES CLI CUDACXX)
  if want_dotnet "the C# tests will be skipped"; then
    need_for_dotnet_tests
    parts+=(DOTNET)
  fi
  configure_with "${parts[@]}"
  build test "$@"
}

# run_dotnet COMMAND PROJECT [OPTION...]: from the folder whose global.json chooses the SDK.
run_dotnet() (cd dotnet && ArtifactsPath=$build_root/${folder:-test}/dotnet dotnet "$1" "$root/$2" "${@:3}")

# run_tests FOLDER [CTEST_OPTION...]
run_tests() {
  ctest --test-dir "$build_root/$1" --parallel "$CMAKE_BUILD_PARALLEL_LEVEL" --output-on-failure \
    --no-tests=error "${@:2}"
}

source scripts/needs.sh
