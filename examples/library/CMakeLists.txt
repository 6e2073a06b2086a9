# A user's project: a library that uses Isokern inside, and a program that knows only the library.
cmake_minimum_required(VERSION 3.21)
project(smooth LANGUAGES CXX)

if(NOT TARGET isokern::isokern)
  find_package(isokern REQUIRED)
endif()

add_library(smooth smooth.cpp)
target_include_directories(smooth PUBLIC .)
target_link_libraries(smooth PRIVATE isokern::isokern)

add_executable(smooth_signal main.cpp)
target_link_libraries(smooth_signal PRIVATE smooth)
