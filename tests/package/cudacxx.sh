#!/usr/bin/env bash
# The installed CUDA C++ compiler finds its own headers and libraries, from CMake, make and the command line.
# shellcheck source=tests/package/installed.sh
source "$(dirname "$0")/installed.sh"
PATH=$prefix/bin:$PATH

expect_output() { [[ $("$1") == "$2" ]] || fail "$1 does not print $2"; }

with_cmake "$here/cuda_program"
expect_output build/program 61
expect_no_driver_linked build/program
sed -i 's/= 1/= 2/' source/include/offset.h
cmake --build build
expect_output build/program 62

# A makefile that knows only NVIDIA's toolkit, and links with g++.
cuda_path=$(isokern-cc --print-cuda-path)
[[ $cuda_path == "$(realpath "$libdir")"/* ]] || fail "the installed compiler uses $cuda_path"
cp "$checkout/examples/dot_product.cu" .
cat >Makefile <<'END'
dot_product: dot_product.cu
	"$(CUDA_PATH)/bin/nvcc" -arch=sm_70 -I"$(CUDA_PATH)/include" -c $<
	$(CXX) $@.o -L"$(CUDA_PATH)/lib64" -lcudart -o $@
END
make CUDA_PATH="$cuda_path"
LD_LIBRARY_PATH=$libdir expect_output ./dot_product "dot product: 6000000"

isokern-cc -c dot_product.cu
package=isokern-cudart with_pkg_config "$CXX" dot_product.o -o by_pkg_config
LD_LIBRARY_PATH=$libdir expect_output ./by_pkg_config "dot product: 6000000"

extract_files cuda.md
isokern-cc -O2 squares.cu -o squares
expect_output ./squares "0 1 4 9"
if ISOKERN_DEVICE=cuda:99 ./squares; then fail "the guide's program hides a failure"; fi
isokern-cc --ikm scale.cu
with_pkg_config "$CXX" -std=c++20 -Wall -Wextra -Werror use_scale.cpp -o use_scale
expect_output ./use_scale 7.5
