cmake_minimum_required(VERSION 3.21)
project(fetching LANGUAGES CXX)

include(FetchContent)
FetchContent_Declare(isokern GIT_REPOSITORY "${ISOKERN_URL}" GIT_TAG main)
FetchContent_MakeAvailable(isokern)

add_executable(program main.cpp)
target_link_libraries(program PRIVATE isokern::isokern)
