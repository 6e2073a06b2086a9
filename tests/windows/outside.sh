#!/usr/bin/env bash
# Uses the installed Windows build as its users would, under Wine.
# shellcheck source=tests/package/installed.sh
source "$(dirname "$0")/../package/installed.sh"
export WINEPATH=Z:$prefix/bin
mingw=x86_64-w64-mingw32

prints() { wine "$1" | tr -d '\r' | diff -u "$2" -; }

# Each file needs only Windows's own DLLs and Isokern's, and the library exports only the C ABI.
needed=$("$mingw-objdump" -p "$prefix"/bin/* "$libdir"/isokern/*.dll | awk '/DLL Name/ { print tolower($3) }')
if grep -Ev '^(kernel32|msvcrt|advapi32|api-ms-win-core-synch-l1-2-0|libisokern)\.dll$' <<<"$needed"; then fail "the DLLs above are not on every Windows"; fi
"$mingw-objdump" -p "$prefix/bin/libisokern.dll" | awk '/^\t\[ *[0-9]+\] [^+]*$/ { print $NF }' | LC_ALL=C sort |
  diff -u <(awk '$1 == "func" && $2 != "_ik_plugin" { print substr($2, 2) }' "$here/abi.txt" | LC_ALL=C sort) -

cp -R "$here/cpp_program" source
cmake -S source -B build -G Ninja --toolchain "$checkout/cmake/$mingw.cmake" -DCMAKE_PREFIX_PATH="$prefix" \
  -DCMAKE_EXE_LINKER_FLAGS=-static
cmake --build build
prints build/program.exe "$here/cpp_program/output.txt"

# A binding that was written on Linux.
"$CXX" -std=c++20 -Wall -Wextra -Werror -static -include windows.h -I "$prefix/include" -I "$here/bound_program/version1" \
  "$here/bound_program/main.cpp" "$libdir/libisokern.dll.a" -o bound.exe
wine bound.exe || fail "check $? of the binding fails"

# CUDA C++, linked by MinGW's g++ and then by isokern-cc.
echo "dot product: 6000000" >dot_product.txt
"$ISOKERN_CC" --target=$mingw -c "$checkout/examples/dot_product.cu" -o dot_product.o
"$CXX" -static dot_product.o "$libdir/libisokern_cudart.dll.a" -o by_mingw.exe
prints by_mingw.exe dot_product.txt
"$ISOKERN_CC" --target=$mingw dot_product.o -L "$libdir" -o by_isokern
prints by_isokern.exe dot_product.txt

cp -R "$here/cuda_program" cuda_source
cmake -S cuda_source -B cuda_build -G Ninja --toolchain "$checkout/cmake/$mingw.cmake" -DCMAKE_PREFIX_PATH="$prefix" \
  -DCMAKE_EXE_LINKER_FLAGS=-static -DISOKERN_CC="$ISOKERN_CC"
cmake --build cuda_build
prints cuda_build/program.exe <(echo 61)

# A module whose layout is Windows's loads there, and one whose layout is Linux's does not.
echo '__global__ void k(long* x) { *x = 1; }' >long.cu
"$ISOKERN_CC" --ikm --target=$mingw long.cu -o "für 数据.ikm"
wine "$prefix/bin/isokern.exe" bind --lang cpp "für 数据.ikm" | grep 'Pointer<std::int32_t> x'
"$ISOKERN_CC" --ikm long.cu
wine "$prefix/bin/isokern.exe" show long.ikm 2>refusal.txt && fail "a module for Linux's layout loads"
grep 'layout "lp64", and this host.s is "llp64"' refusal.txt

clang-19 --driver-mode=cl --target=x86_64-pc-windows-msvc /W4 /WX /GS- /I "$prefix/include" /c /Focaller.obj \
  -- "$here/../windows/msvc_caller.c"
lld-link-19 /nodefaultlib /entry:start /subsystem:console /out:caller.exe caller.obj "$libdir/libisokern.dll.a" \
  "$("$CXX" -print-file-name=libkernel32.a)"
wine caller.exe || fail "check $? of the caller with Microsoft's ABI fails"
