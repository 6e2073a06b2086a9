# Installs $BUILD_DIR, moves the result to an awkward $prefix, and enters an empty folder.
# shellcheck shell=bash disable=SC2034  # the tests use the variables
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
checkout=$here/../..
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

prefix="$scratch/mon préfixe"
libdir=$prefix/${LIBDIR:?}
cmake --install "$BUILD_DIR" --prefix "$scratch/première place" >/dev/null
mv "$scratch/première place" "$prefix"
mkdir "$scratch/user"
cd "$scratch/user"
export ISOKERN_CACHE_DIR=$scratch/cache
unset LD_LIBRARY_PATH

fail() {
  echo "$*" >&2
  exit 1
}

# [package=NAME] with_pkg_config COMPILER ARGUMENT...
with_pkg_config() {
  local text flags
  text=$(PKG_CONFIG_PATH=$libdir/pkgconfig pkg-config --cflags --libs "${package:-isokern}")
  # shellcheck disable=SC2162  # pkg-config escapes spaces and each byte of an accent, and read undoes that
  LC_ALL=C read -a flags <<<"$text"
  "$@" "${flags[@]}" -Wl,-rpath,"$libdir"
}

# with_cmake SOURCE_FOLDER: builds a copy of it in ./build.
with_cmake() {
  cp -R "$1" source
  cmake -S source -B build -G Ninja -DCMAKE_PREFIX_PATH="$prefix"
  cmake --build build
}

# Writes out the page's blocks that start with a file's name.
extract_files() { awk '/^```/ { file = "" } /^\/\/ [a-z_]+\.(cu|cpp)$/ { file = $2 } file { print > file }' "$checkout/docs/$1"; }

expect_no_driver_linked() {
  local libraries
  libraries=$(ldd "$1" | awk '$1 !~ /^libisokern/ { print $1 }')
  if grep -Ei 'cuda|nvidia|opencl|llvm' <<<"$libraries"; then fail "$1 links what it should open at run time"; fi
}
