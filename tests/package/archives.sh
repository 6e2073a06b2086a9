#!/usr/bin/env bash
# The archive and the .deb that `./dev package` makes each work once unpacked.
# shellcheck source=tests/package/installed.sh
source "$(dirname "$0")/installed.sh"

cpack --config "$BUILD_DIR/CPackConfig.cmake" -B dist -G 'TGZ;DEB' >/dev/null
tar -xf dist/isokern-*.tar.gz
dpkg-deb --extract dist/isokern_*.deb deb
depends=$(dpkg-deb --field dist/isokern_*.deb Depends)
if grep -Ei 'llvm|clang|cuda|opencl' <<<"$depends"; then fail "the package should need none of these"; fi

for prefix in "$PWD"/isokern-*/ "$PWD/deb/usr"; do
  rm -rf source build
  with_cmake "$here/cpp_program"
  build/program | diff -u "$here/cpp_program/output.txt" -
  "$prefix/bin/isokern" devices | grep '^interp'
done
