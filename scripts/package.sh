#!/usr/bin/env bash
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=scripts/cross.sh
source scripts/cross.sh
# shellcheck source=scripts/r.sh
source scripts/r.sh

all_kinds=(linux windows nuget r)
(($# > 0)) || set -- "${all_kinds[@]}"
for kind in "$@"; do
  [[ $kind != *' '* && " ${all_kinds[*]} " == *" $kind "* ]] || die "there is no package \"$kind\"; try: ${all_kinds[*]}"
done
kinds=" $* "
wants() { [[ $kinds == *" $1 "* ]]; }

if wants nuget; then need_dotnet; fi

# Apart, so that a failure leaves no part of a package in dist/.
staging=$build_root/packages
rm -rf "$staging"
mkdir -p "$staging" dist

if wants linux; then
  need_for_library
  need_for_cudacxx
  need 'libcli11-dev=<CLI/Version.hpp>' 'nlohmann-json3-dev=<nlohmann/json_fwd.hpp>' dpkg=dpkg-deb
  configure_with CLI CUDACXX
  build "$folder"
  cpack --config "$build_root/$folder/CPackConfig.cmake" -B "$staging" -G 'TGZ;DEB' >/dev/null
fi

if wants windows || wants nuget; then
  need_for_windows
  configure_for $windows windows -DISOKERN_BUILD_CUDART=ON -DISOKERN_BUILD_TESTS=OFF
fi

if wants windows; then
  build windows
  cpack --config "$build_root/windows/CPackConfig.cmake" -B "$staging" -G ZIP >/dev/null
fi

if wants nuget; then
  wants linux || configure_with
  build "$folder" isokern
  build windows isokern
  run_dotnet pack dotnet/Package --disable-build-servers --verbosity quiet --output "$staging" \
    "-p:LinuxLibrary=$build_root/$folder/lib/libisokern.so" "-p:WindowsLibrary=$build_root/windows/bin/libisokern.dll"
fi

if wants r; then
  build_r_tarball
  cp "$r_tarball" "$staging"
fi

for package in "$staging"/[iI]sokern*; do
  mv "$package" dist
  say "wrote dist/${package##*/}"
done
