#!/usr/bin/env bash
# assemble_r.sh FOLDER [LIBRARY_FOLDER]: makes FOLDER/isokern, the R package's source, from r/, src/ and include/.
# With LIBRARY_FOLDER, the package links the libisokern that is there, and has no core of its own.
set -euo pipefail
export LC_ALL=C
if (($# < 1 || $# > 2)); then
  echo "usage: assemble_r.sh FOLDER [LIBRARY_FOLDER]" >&2
  exit 2
fi

root=$(cd "$(dirname "$0")/.." && pwd)
library_folder=${2:+$(cd "$2" && pwd)}
mkdir -p "$1"
package=$(cd "$1" && pwd)/isokern
version=$(sed -n 's/^project(isokern VERSION \([0-9.]*\) .*/\1/p' "$root/CMakeLists.txt")
# So that a wrong FOLDER cannot cost anyone a checkout.
if [[ -e $package && ! -d $package/src/core ]]; then
  echo "assemble_r.sh: $package exists, and is not an assembled package" >&2
  exit 1
fi

rm -rf "$package"
mkdir -p "$package/src/core"
tar -C "$root/r" --exclude='*.o' --exclude='*.so' --exclude='*.dll' -cf - . | tar -C "$package" -xf -
cd "$package"
sed -i "s/^Version: .*/Version: $version/" DESCRIPTION

# Other packages reach the C functions through the table in core/functions.cpp.
cp -R "$root/include/isokern" inst/include
for header in "$root"/include/isokern/c/*.h; do
  awk -f "$root/scripts/forward_for_r.awk" "$header" >"inst/include/isokern/c/${header##*/}"
done
{
  echo '// Every function of the C ABI, for the headers that isokern/r/forward.h describes.'
  (cd inst/include && printf '#include "%s"\n' isokern/c/*.h)
  printf '\n#include "linking.hpp"\n\nstatic const isokern::r::OfferedFunctions offered{\n'
  sed -n 's/.* IK_FORWARD(\([a-z0-9_]*\),.*/    {"\1", reinterpret_cast<DL_FUNC>(\1)},/p' inst/include/isokern/c/*.h
  echo '};'
} >src/core/functions.cpp

cd src
# R CMD check objects to such names directly in src/.
mkdir headers
mv -- *.hpp headers
if [[ ! $library_folder ]]; then
  (cd "$root/src" && find . -name '*.[ch]pp' ! -path './plugin/*' -print0 | tar --null -T - -cf -) | tar -C core -xf -
  echo '{ global: R_init_isokern; local: *; };' >core/exports.map
  # As ISOKERN_UNITY does in src/CMakeLists.txt.
  while read -r folder; do
    unit=$(cd core && printf '#include "%s"\n' "$folder"/*.cpp)
    echo "$unit" >"core/$folder/all.cpp"
  done < <(cd core && find -- * -mindepth 1 -name '*.cpp' ! -path 'math/*' -printf '%h\n' | sort -u)
fi

# add_rules MAKEVARS OTHER_SYSTEM: in portable make. R removes only the objects that are directly in src/.
# shellcheck disable=SC2016  # the variables are make's
add_rules() {
  local objects=(*.cpp) source object level
  objects=("${objects[@]/%.cpp/.o}")
  {
    printf '\nVERSION = %s\nall: $(SHLIB)\n' "$version"
    while read -r source; do
      object=${source%.cpp} && object=${object%/all} && object=${object//\//_}.o
      objects+=("$object")
      case $source in
        core/algorithms/* | core/math/definitions.cpp | core/functions.cpp) level=TRACING_LEVEL ;;
        *) level=CORE_LEVEL ;;
      esac
      printf '%s: %s\n\t$(COMPILE_CORE) $(%s) -c %s -o $@\n' "$object" "$source" $level "$source"
    done < <(find core \( -name all.cpp -o -path 'core/math/*.cpp' -o -path core/functions.cpp \) \
      ! -path "core/platform/$2/*" | sort)
    echo "OBJECTS = ${objects[*]}"
    if [[ $library_folder ]]; then echo "PKG_LIBS = -L'$library_folder' -lisokern -Wl,-rpath,'$library_folder'"; fi
  } >>"$1"
}
add_rules Makevars windows
add_rules Makevars.win posix
