#!/usr/bin/env bash
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=scripts/cross.sh
source scripts/cross.sh
# shellcheck source=scripts/r.sh
source scripts/r.sh

(($# == 0)) || die "package takes no argument"
need_for_windows
need_for_cudacxx
need dpkg=dpkg-deb
need_dotnet

configure_with CLI CUDACXX
build "$folder"
configure_for $windows windows -DISOKERN_BUILD_CUDART=ON -DISOKERN_BUILD_TESTS=OFF
build windows

mkdir -p dist
# Apart, so that a failure leaves no part of a package in dist/.
rm -rf "$build_root/packages"
cpack --config "$build_root/$folder/CPackConfig.cmake" -B "$build_root/packages" -G 'TGZ;DEB' >/dev/null
cpack --config "$build_root/windows/CPackConfig.cmake" -B "$build_root/packages" -G ZIP >/dev/null
run_dotnet pack dotnet/Package --disable-build-servers --verbosity quiet --output "$build_root/packages" \
  "-p:LinuxLibrary=$build_root/$folder/lib/libisokern.so" "-p:WindowsLibrary=$build_root/windows/bin/libisokern.dll"
build_r_tarball
cp "$r_tarball" "$build_root/packages"
for package in "$build_root"/packages/[iI]sokern*; do
  mv "$package" dist
  say "wrote dist/${package##*/}"
done
