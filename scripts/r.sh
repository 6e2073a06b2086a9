# Builds and checks the R package.
# shellcheck shell=bash disable=SC2154  # common.sh and cross.sh set the variables

r_folder=$build_root/r

# R installs the package once for its vignette and again to check it, each time in a new folder.
with_ccache() {
  PATH=/usr/lib/ccache:$PATH CCACHE_DIR=$r_folder/ccache CCACHE_NOHASHDIR=1 CCACHE_MAXSIZE=1G \
    MAKEFLAGS=-j$CMAKE_BUILD_PARALLEL_LEVEL "$@"
}

# Sets $r_tarball.
build_r_tarball() {
  need_r knitr
  need ccache
  bash scripts/assemble_r.sh "$r_folder"
  rm -f "$r_folder"/isokern_*.tar.gz
  (cd "$r_folder" && with_ccache R CMD build --no-manual isokern)
  r_tarball=$(echo "$r_folder"/isokern_*.tar.gz)
}

check_r_tarball() (
  cd "$r_folder" || exit
  # R would ask CRAN what depends on what.
  mkdir -p no-packages/src/contrib
  touch no-packages/src/contrib/PACKAGES
  echo 'options(repos = c(CRAN = paste0("file://", Sys.getenv("NO_PACKAGES"))))' >offline.R
  NO_PACKAGES=$PWD/no-packages R_PROFILE_USER=$PWD/offline.R ISOKERN_DEVICE=${ISOKERN_DEVICE:-cpu} \
    with_ccache R CMD check --no-manual "$r_tarball"
  if grep -q '^Status: .*WARNING' isokern.Rcheck/00check.log; then die "R CMD check gives a warning"; fi
  local exported
  exported=$(nm --dynamic --defined-only --just-symbols isokern.Rcheck/isokern/libs/isokern.so)
  [[ $exported == R_init_isokern ]] || die "the R package exports more than its entry point: $exported"
)

check_r_generated_files() {
  need_r decor roxygen2 brio cli desc glue tibble vctrs
  local fresh=$r_folder/regenerated part
  rm -rf "$fresh"
  mkdir -p "$r_folder"
  cp -R r "$fresh"
  rm -r "$fresh/man"
  Rscript -e 'package <- commandArgs(TRUE)
    for (folder in c(package, file.path(package, "inst", "template"))) cpp11::cpp_register(folder, quiet = TRUE)
    suppressMessages(roxygen2::roxygenise(package, load_code = "source"))' "$fresh"
  for part in NAMESPACE man {.,inst/template}/{R/cpp11.R,src/cpp11.cpp}; do
    diff -ru "r/$part" "$fresh/$part" || die "r/$part is stale: copy it from $fresh"
  done
}

lint_r() {
  need_r lintr
  # The linter knows a function of another file only from the installed package.
  R_LIBS=$r_folder/isokern.Rcheck Rscript -e 'options(lintr.linter_file = normalizePath("r/.lintr"))
    for (package in c("isokern", "testthat")) library(package, character.only = TRUE, warn.conflicts = FALSE)
    lints <- c(lintr::lint_package("r"), lintr::lint_dir("tests"), lintr::lint_dir("bench/r"))
    for (lint in lints) print(lint)
    quit(status = length(lints) > 0)'
}

# Compiles and links the tarball's sources as R does on Windows, but not optimised. Linux's R lends its headers, and
# the names of what it exports. UserBreak is Windows' alone.
build_r_for_windows() (
  need "g++-mingw-w64-x86-64-posix=$windows-g++-posix" make
  rm -rf "$r_folder/windows"
  mkdir "$r_folder/windows"
  tar -C "$r_folder/windows" -xf "$r_tarball"
  cd "$r_folder/windows/isokern/src" || exit
  {
    printf 'LIBRARY R.dll\nEXPORTS\nUserBreak\n'
    nm --dynamic --defined-only --just-symbols "$(R RHOME)/lib/libR.so"
  } >R.def
  "$windows-dlltool" --input-def R.def --output-lib libR.a
  R CMD make --silent -j "$CMAKE_BUILD_PARALLEL_LEVEL" -f Makevars.win -f "$(R RHOME)/etc/Makeconf" \
    -f "$(Rscript -e 'cat(R.home("share"))')/make/winshlib.mk" SHLIB=isokern.dll \
    CXX="$windows-g++-posix -std=gnu++20" CXXFLAGS=-Werror CXXPICFLAGS= CORE_LEVEL=-O0 TRACING_LEVEL=-O0 \
    CLINK_CPPFLAGS="$(r_include_flags)" DLLFLAGS=-static LIBR='-L. -lR' SHLIB_LD="$windows-g++-posix"
)

r_include_flags() { Rscript -e 'cat("-isystem", R.home("include"), "-isystem", system.file("include", package = "cpp11"))'; }

# tidy_r FLAG FILE...: with the headers as the package has them. Their C functions throw if the package cannot be
# loaded, but then there is no object whose destructor would call one.
tidy_r() {
  local flags
  read -ra flags <<<"$(r_include_flags)"
  bash scripts/assemble_r.sh "$r_folder/tidy"
  printf '%s\0' "${@:2}" | xargs -0 -P "$CMAKE_BUILD_PARALLEL_LEVEL" -I{} \
    clang-tidy-22 --quiet --checks=-bugprone-exception-escape {} -- -std=c++20 "${flags[@]}" "-I$r_folder/tidy/isokern/inst/include" "$1"
}
