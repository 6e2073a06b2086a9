cmake_minimum_required(VERSION 3.21)
project(user LANGUAGES CXX)

find_package(isokern 0.1 REQUIRED)
add_executable(program main.cpp)
target_link_libraries(program PRIVATE isokern::isokern)
