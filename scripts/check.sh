#!/usr/bin/env bash
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=scripts/cross.sh
source scripts/cross.sh
# shellcheck source=scripts/r.sh
source scripts/r.sh

# on_files PATTERN... -- COMMAND...: runs the command on the matching files that git does not ignore.
on_files() {
  local patterns=() files=() file
  while [[ $1 != -- ]]; do
    patterns+=("$1")
    shift
  done
  while IFS= read -r -d '' file; do
    if [[ -f $file ]]; then files+=("$file"); fi
  done < <(git ls-files -z --cached --others --exclude-standard -- "${patterns[@]}")
  ((${#files[@]} > 0)) || die "git lists no file like ${patterns[*]}"
  "${@:2}" "${files[@]}"
}

# sanitized_build FOLDER SANITIZERS [TARGET...]
sanitized_build() {
  need_for_tests
  configure_sanitized "$1" "$2" -DISOKERN_BUILD_TESTS=ON -DISOKERN_BUILD_EXAMPLES=OFF -DISOKERN_WERROR=ON
  build "$1" "${@:3}"
}

# The leaks and races of an installed OpenCL driver are not ours, so no test may start one.
run_sanitized_tests() { OCL_ICD_VENDORS=/nonexistent/ run_tests "$@"; }

check_format() {
  need git clang-format-19
  on_files '*.c' '*.h' '*.cpp' '*.hpp' '*.cu' '*.cuh' ':!*/version1/*' ':!*/cpp11.cpp' -- clang-format-19 --dry-run --Werror
}

check_layers() {
  need git
  on_files {include,src,cudacxx,dotnet,r,cli}/'*'.{h,hpp,cuh,cpp} -- awk -f scripts/layers.awk docs/architecture.md
}

check_csharp() {
  need_dotnet
  need_for_dotnet_tests
  run_dotnet format dotnet/Isokern.sln --verify-no-changes
  # These belong to no project of the solution.
  local part
  for part in examples tests/bind_csharp tests/random_source; do
    (cd dotnet && dotnet format whitespace "../$part" --folder --verify-no-changes --exclude '**/version1/')
  done
}

check_shellcheck() {
  need git shellcheck
  on_files dev .ci/run '*.sh' -- shellcheck --external-sources
}

check_coefficients() {
  need sollya
  sollya src/math/coefficients.sollya </dev/null | diff -u src/math/coefficients.hpp -
}

check_opencl() { bash scripts/test.sh --label-regex opencl_driver; }

# A processor with no AVX or FMA at all, which the host's own math must do without too.
check_old_x86() {
  need qemu-user=qemu-x86_64
  build_tests math_same_bits generated_tests
  local suite
  for suite in math_same_bits generated_tests; do
    ISOKERN_DEVICE=interp ISOKERN_CACHE_DIR=$build_root/test/test-cache \
      qemu-x86_64 -cpu Nehalem "$build_root/test/bin/$suite" --gtest_brief=1 --gtest_filter='-*OnAHost*'
  done
}

check_fetch() {
  need_for_examples
  need git
  bash tests/package/fetch_content.sh
}

check_windows() {
  need_for_tests
  need_for_windows
  need lld-19=lld-link-19 pocl-opencl-icd=/etc/OpenCL/vendors/pocl.icd
  build_tests isokern_cc
  build_googletest $windows
  local libgcc
  libgcc=$("$windows-g++-posix" -print-libgcc-file-name)
  configure_for $windows windows -DISOKERN_BUILD_CUDART=ON -DISOKERN_BUILD_TESTS=ON -DISOKERN_WERROR=ON \
    -DISOKERN_TEST_LINKER="clang++-19 --target=$windows -fuse-ld=lld -pthread -L${libgcc%/*}" \
    -DISOKERN_CC="$build_root/test/bin/isokern-cc" -DISOKERN_POCL_CACHE="$build_root/test/test-cache-pocl"
  build windows
  start_wine
  # Most of the PTX is the same as Linux's, and need not be assembled twice.
  mkdir -p "$build_root"/{test,windows}/test-ptx-assembled
  cp -au "$build_root/test/test-ptx-assembled/." "$build_root/windows/test-ptx-assembled"
  # PoCL compiles the same kernels as it does for Linux, so a few suites show that it is reached.
  LC_ALL=C.UTF-8 run_tests windows --exclude-regex '^(algorithm|cudacxx|expression|generated|huge|random|random_kernel|vector)_tests[.]opencl'
}

check_nuget() {
  need_dotnet
  bash scripts/package.sh
  bash tests/dotnet/nuget.sh "$root/dist"
}

# After `windows`, which builds the DLL.
check_windows_dotnet() {
  need_dotnet
  build_tests isokern_cli isokern_pinvoke dotnet_tests_Release
  [[ -e $build_root/windows/bin/libisokern.dll ]] || die "run ./dev check windows first"
  fetch_windows_dotnet
  start_wine
  run_tests test --tests-regex '^bind_csharp[.]library[.]windows$'
  # Wine 8 keeps stale frames of its own after a managed exception, and .NET's compiler may later die on them. So
  # these are the suites that it survives, and a run that gives no verdict is repeated. Wine also takes the lowest int
  # over -1 for a division by zero. Assemblies load only with its own mscoree.
  local suites=(Algorithm Arithmetic Array Control Group Launch Module Span Type) log=$build_root/windows/dotnet.log
  for _ in 1 2 3; do
    DOTNET_TieredCompilation=0 DOTNET_gcConcurrent=0 DOTNET_GCgen0size=20000000 WINEDLLOVERRIDES='mshtml=' \
      WINEPATH=Z:$build_root/windows/bin ISOKERN_DEVICE=interp LC_ALL=C.UTF-8 timeout -s KILL 90 \
      wine "$windows_dotnet" --roll-forward Major "$build_root/test/dotnet/bin/Tests/release_net8.0/Tests.dll" \
      "${suites[@]}" -DivisionThrowsAsOnTheHost -DroppedArraysAreCollectedInTime \
      -AProcessEndsQuietlyWithALaunchPending &>"$log" || true
    cat "$log"
    if grep -q '^FAILED\|^[0-9]* tests, ' "$log"; then break; fi
  done
  grep -q '^[0-9]* tests, 0 failed' "$log" || die "the C# tests fail under Wine"
}

check_r() {
  need_r testthat
  check_r_generated_files
  build_r_tarball
  check_r_tarball
  lint_r
  build_r_for_windows
}

check_arm() {
  need_for_tests
  need "g++-$arm=$arm-g++" qemu-user=qemu-aarch64
  fetch_arm_llvm
  build_googletest $arm
  configure_for $arm arm -DISOKERN_BUILD_TESTS=ON -DISOKERN_WERROR=ON
  build arm math_same_bits generated_tests random_tests group_tests
  export QEMU_SET_ENV=LD_LIBRARY_PATH=$arm_libraries
  run_tests arm --tests-regex '^(math_same_bits|group_tests)[.](interp|cpu)$|^(generated|random)_tests[.]interp$'
  # An emulated libLLVM would take eight minutes over all of them.
  GTEST_FILTER='*InEachLane/f32:*InEachLane/i64' run_tests arm --tests-regex '^generated_tests[.]cpu$'
  unset QEMU_SET_ENV
}

check_tidy() {
  need_for_tests
  need_for_bench
  need_for_cudacxx
  # Version 22 skips system headers, which halves its time.
  need clang-tidy-22=run-clang-tidy-22
  configure tidy -DISOKERN_BUILD_TESTS=ON -DISOKERN_BUILD_EXAMPLES=ON -DISOKERN_BUILD_BENCH=ON \
    -DISOKERN_BENCH_ALL_VARIANTS=OFF -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON \
    -DCMAKE_CXX_SCAN_FOR_MODULES=OFF -DISOKERN_BUILD_CUDACXX=ON -DISOKERN_UNITY=OFF
  # Files that are compiled together take their checks from the build folder.
  cp --parents .clang-tidy bench/.clang-tidy "$build_root/tidy"
  # Not .cu files, whose toolkit may be newer than Clang, nor the programs that are meant not to compile.
  # g++'s folder has omp.h.
  run-clang-tidy-22 -quiet -j "$CMAKE_BUILD_PARALLEL_LEVEL" -p "$build_root/tidy" \
    -extra-arg="-idirafter$(g++ -print-file-name=include)" \
    '^(?!.*/tests/compile_error).*\.(cpp|cxx)$' 2>&1 | sed -E '/^([0-9]+ warnings? generated\.)?$/d'
  need_for_windows
  on_files 'src/platform/windows/*.cpp' '*_windows.cpp' -- tidy_for_windows
  need_r
  on_files 'r/src/*.cpp' ':!*/cpp11.cpp' -- tidy_r -DISOKERN_STATIC
  on_files 'r/inst/*.cpp' 'tests/r/*.cpp' ':!*/cpp11.cpp' -- tidy_r -UISOKERN_STATIC
}

tidy_for_windows() { clang-tidy-22 --quiet "$@" -- --target="$windows" -std=c++20 -Iinclude -Isrc -Itests; }

check_asan() {
  sanitized_build asan address,undefined
  # Compiled kernels are not instrumented, so other levels of `cpu`, its algorithms, huge launches and more inputs to
  # the math would show nothing more.
  UBSAN_OPTIONS=print_stacktrace=1 run_sanitized_tests asan --label-exclude 'package|compile_error|opencl_driver' \
    --exclude-regex '[.]cpu[.]|^huge_tests|^math_accuracy|^algorithm_tests[.]cpu'
}

check_tsan() {
  sanitized_build tsan thread runtime_tests expression_tests
  TSAN_OPTIONS="suppressions='$root/scripts/tsan.supp'" run_sanitized_tests tsan --label-regex threads
}

all_steps=(format layers csharp shellcheck coefficients opencl old_x86 fetch windows windows_dotnet nuget r arm asan tsan tidy)
(($# > 0)) || set -- "${all_steps[@]}"
for step in "$@"; do
  declare -F "check_$step" >/dev/null || die "there is no check \"$step\"; try: ${all_steps[*]}"
done
for step in "$@"; do
  started=$SECONDS
  say "checking $step"
  "check_$step"
  say "$step passed in $((SECONDS - started)) s"
done
