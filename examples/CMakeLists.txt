# This folder also builds by itself, against an installed Isokern.
cmake_minimum_required(VERSION 3.21)
project(isokern_examples LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL)
  find_package(isokern REQUIRED)
endif()

add_executable(black_scholes black_scholes.cpp)
target_link_libraries(black_scholes PRIVATE isokern::isokern)

find_package(PkgConfig REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)  # writes PNG files; Debian's libstb-dev
add_executable(mandelbrot mandelbrot.cpp)
target_link_libraries(mandelbrot PRIVATE isokern::isokern PkgConfig::stb)

if(NOT PROJECT_IS_TOP_LEVEL)
  isokern_strict(black_scholes)
  isokern_strict(mandelbrot)
endif()
