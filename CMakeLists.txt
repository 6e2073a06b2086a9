cmake_minimum_required(VERSION 3.21)
project(isokern VERSION 0.1.0 DESCRIPTION "One kernel for GPUs and CPUs, with the same bits on each" LANGUAGES CXX)

option(BUILD_SHARED_LIBS "Build libisokern as a shared library" ON)
option(ISOKERN_BUILD_CLI "Build the isokern command (needs CLI11)" ${PROJECT_IS_TOP_LEVEL})
option(ISOKERN_BUILD_CUDACXX "Build isokern-cc, which compiles CUDA C++ (needs Clang and LLVM 19)" OFF)
option(ISOKERN_BUILD_EXAMPLES "Build the examples" OFF)
option(ISOKERN_BUILD_TESTS "Build the tests (needs GoogleTest and MPFR)" OFF)
option(ISOKERN_BUILD_BENCH "Build the benchmarks (needs Google Benchmark)" OFF)
option(ISOKERN_BUILD_PLUGINS "Build each back end as a plugin too" ${PROJECT_IS_TOP_LEVEL})
option(ISOKERN_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  # So that a build folder can be moved to another machine.
  set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
include(GNUInstallDirs)

# What all of the project's own code is compiled with. Contraction would change the host's bits.
function(isokern_strict target)
  target_compile_options(${target} PRIVATE
    "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wconversion;-Wno-sign-conversion;-ffp-contract=off>"
    # g++ 12 gives these falsely, when strings are joined and when a std::optional is compared.
    "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-restrict;-Wno-maybe-uninitialized>"
    $<$<AND:$<COMPILE_LANGUAGE:CXX>,$<BOOL:${ISOKERN_WERROR}>>:-Werror>)
endfunction()

add_subdirectory(src)
if(ISOKERN_BUILD_CUDACXX)
  add_subdirectory(cudacxx)
endif()
if(ISOKERN_BUILD_CLI)
  add_subdirectory(cli)
endif()
if(ISOKERN_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()
if(ISOKERN_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(ISOKERN_BUILD_BENCH)
  add_subdirectory(bench)
endif()
include(cmake/Install.cmake)
