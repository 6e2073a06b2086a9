# This folder also builds by itself, against an installed Isokern.
cmake_minimum_required(VERSION 3.21)
project(isokern_examples LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL)
  find_package(isokern REQUIRED)
endif()

foreach(example black_scholes mandelbrot nbody matrix_product histogram reduction transpose monte_carlo k_means)
  add_executable(${example} ${example}.cpp)
  target_link_libraries(${example} PRIVATE isokern::isokern)
  if(NOT PROJECT_IS_TOP_LEVEL)
    isokern_strict(${example})
  endif()
endforeach()

find_package(PkgConfig REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)  # writes PNG files; Debian's libstb-dev
target_link_libraries(mandelbrot PRIVATE PkgConfig::stb)

if(TARGET isokern::cc)
  add_executable(dot_product)
  isokern_cuda_sources(dot_product dot_product.cu)
endif()

add_subdirectory(library)
