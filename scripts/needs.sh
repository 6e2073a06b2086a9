# Installs what a command needs and the machine lacks.
# shellcheck shell=bash disable=SC2154  # common.sh sets the variables

# Programs from conda-forge are linked here one by one, so that the rest of their packages stays off the PATH.
PATH=$PATH:$build_root/programs/bin

has_program() { command -v "$1" >/dev/null; }
has_header() { "${CXX:-c++}" -x c++ -std=c++20 -E -include "$1" /dev/null &>/dev/null; }

as_root() { if ((EUID == 0)); then "$@"; else sudo "$@"; fi; }

# Two commands may run at once, and apt would refuse the second.
apt_get() { as_root flock /var/lib/apt env DEBIAN_FRONTEND=noninteractive apt-get -qq "$@"; }

refresh_package_lists() {
  [[ ${package_lists_are_fresh-} ]] || apt_get update
  package_lists_are_fresh=true
}

install_packages() {
  has_program apt-get || die "please install what Debian calls: $*"
  say "installing $*"
  refresh_package_lists
  apt_get install --no-install-recommends "$@" >/dev/null
}

# need PACKAGE[=PROOF]...: the proof that a Debian package or its like is there is a <header>, a /file or a
# program, by default the package's namesake.
need() {
  local wanted proof missing=()
  for wanted in "$@"; do
    proof=${wanted#*=}
    case $proof in
      '<'*) has_header "${proof:1:-1}" ;;
      /*) [[ -e $proof ]] ;;
      *) has_program "$proof" ;;
    esac || missing+=("${wanted%%=*}")
  done
  ((${#missing[@]} == 0)) || install_packages "${missing[@]}"
}

# has_libllvm VERSION_PATTERN
has_libllvm() { grep -Eq "libLLVM(-|\.so\.)($1)\." <(PATH=$PATH:/sbin ldconfig -p); }

need_libllvm() {
  if [[ ${ISOKERN_LIBLLVM-} ]] || has_libllvm '1[5-9]|[2-9][0-9]'; then return; fi
  has_program apt-get || die "please install libLLVM 15 or later"
  refresh_package_lists
  local version
  for version in 19 22 21 20 18 17 16 15; do
    if apt-get --simulate install "libllvm$version" &>/dev/null; then
      install_packages "libllvm$version"
      return
    fi
  done
  die "please install libLLVM 15 or later; apt offers none"
}

# want_from_conda PROGRAM PACKAGE WHAT_IS_LOST_WITHOUT_IT
want_from_conda() {
  if has_program "$1"; then return; fi
  if ! has_program micromamba; then
    if in_ci; then die "$1 is missing, and so is micromamba, which would install it"; fi
    say "$3: $1 is missing, and so is micromamba, which would install it"
    return
  fi
  say "installing $2 from conda-forge into $build_root/programs"
  micromamba create --quiet --yes --prefix "$build_root/programs/$2" --override-channels -c conda-forge "$2"
  mkdir -p "$build_root/programs/bin"
  ln -sf "../$2/bin/$1" "$build_root/programs/bin/$1"
}

need_for_library() {
  need "g++=${CXX:-c++}" cmake ninja-build=ninja
  need_libllvm
}

need_for_examples() {
  need_for_library
  need pkg-config 'libstb-dev=<stb/stb_image_write.h>'
}

need_mpi() {
  need openmpi-bin=mpirun
  CXX=mpicxx need 'libopenmpi-dev=<mpi.h>'
}

need_for_tests() {
  need_for_examples
  need 'libcli11-dev=<CLI/Version.hpp>' 'libgtest-dev=<gtest/gtest.h>' 'libgmock-dev=<gmock/gmock.h>' \
    'libmpfr-dev=<mpfr.h>' 'libdlpack-dev=<dlpack/dlpack.h>' \
    'nlohmann-json3-dev=<nlohmann/json_fwd.hpp>' locales=/usr/share/i18n/locales/de_DE
  need_mpi
  if in_ci; then
    # The oldest libLLVM that the cpu back end takes, and the usual one.
    has_libllvm 15 || install_packages libllvm15
    has_libllvm 19 || install_packages libllvm19
    # OpenCL drivers: the usual one, one without f64, and one that finds races.
    need pocl-opencl-icd=/etc/OpenCL/vendors/pocl.icd mesa-opencl-icd=/etc/OpenCL/vendors/rusticl.icd oclgrind
    want_from_conda ptxas cuda-nvcc-tools "PTX will not be assembled"
  fi
}

need_for_cudacxx() {
  need clang-19=clang++-19 llvm-19-dev=/usr/lib/llvm-19/lib/cmake/llvm/LLVMConfig.cmake make \
    libclang-19-dev=/usr/lib/llvm-19/include/clang-c/Index.h
}

need_for_sanitizers() {
  need clang-19=clang++-19 llvm-19=llvm-symbolizer-19
  need "libclang-rt-19-dev=$(clang++-19 -print-resource-dir)/include/sanitizer"
}

has_dotnet() { has_program dotnet && grep -q '^8\.' <(dotnet --list-sdks); }

# want_dotnet WHAT_IS_LOST_WITHOUT_IT: fails if there is no way to get it.
want_dotnet() {
  export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1
  if has_dotnet; then return; fi
  local prefix=$build_root/programs/dotnet-sdk
  if [[ ! -x $prefix/lib/dotnet/dotnet ]]; then
    if ! has_program micromamba; then
      local advice="install the .NET 8 SDK (Ubuntu's dotnet-sdk-8.0, or Microsoft's), or micromamba, which would fetch it"
      if in_ci; then die "$advice"; fi
      say "$1: $advice"
      return 1
    fi
    say "installing dotnet-sdk 8 from conda-forge into $prefix"
    micromamba create --quiet --yes --prefix "$prefix" --override-channels -c conda-forge dotnet-sdk=8 ||
      die "micromamba could not install dotnet-sdk"
  fi
  export DOTNET_ROOT=$prefix/lib/dotnet
  PATH=$DOTNET_ROOT:$PATH
}

need_dotnet() { want_dotnet "this needs .NET" || exit 1; }

need_for_dotnet_tests() {
  need mono-devel=/usr/lib/mono/4.5/Facades/netstandard.dll \
    libnunit-framework2.6.3-cil=/usr/lib/cli/nunit.framework-2.6.3/nunit.framework.dll
}

# need_r [PACKAGE...]: R, and those of its packages besides cpp11.
need_r() {
  need r-base-dev=R make
  local missing
  mapfile -t missing < <(Rscript -e 'for (name in commandArgs(TRUE)) if (system.file(package = name) == "") writeLines(name)' \
    cpp11 "$@")
  ((${#missing[@]} == 0)) || {
    missing=("${missing[@],,}")
    install_packages "${missing[@]/#/r-cran-}"
  }
}

need_for_bench() {
  need_for_library
  need_mpi
  need 'libcli11-dev=<CLI/Version.hpp>' 'libbenchmark-dev=<benchmark/benchmark.h>' pkg-config 'libsleef-dev=<sleef.h>' \
    'libopenblas-openmp-dev=<openblas_config.h>' 'nlohmann-json3-dev=<nlohmann/json_fwd.hpp>' python3
}
