cmake_minimum_required(VERSION 3.21)
project(cuda_program LANGUAGES CXX)
find_package(isokern REQUIRED)

add_library(kernels SHARED)
isokern_cuda_sources(kernels kernel.cu)
target_include_directories(kernels PRIVATE include)
target_compile_definitions(kernels PRIVATE TERMS=10,20 $<$<BOOL:ON>:FACTOR=2>)

add_executable(program main.cpp)
target_link_libraries(program kernels)
