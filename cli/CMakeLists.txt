find_package(CLI11 2 REQUIRED)
find_package(nlohmann_json 3 REQUIRED)

add_executable(isokern_cli command.cpp devices.cpp selftest.cpp show.cpp summary.cpp
                           system_$<IF:$<PLATFORM_ID:Windows>,windows,posix>.cpp
                           bind/bind.cpp bind/cpp_writer.cpp bind/csharp_text.cpp bind/csharp_writer.cpp
                           bind/files.cpp bind/interface.cpp bind/names.cpp bind/r_writer.cpp)
target_include_directories(isokern_cli PRIVATE .)
# It spends its time in the library, so more optimisation would only slow the build.
target_compile_options(isokern_cli PRIVATE $<$<CONFIG:Release>:-O1>)
if(MINGW)
  target_link_options(isokern_cli PRIVATE -municode)
endif()
# The host judges the devices, so it must compute what is written.
set_source_files_properties(selftest.cpp PROPERTIES COMPILE_OPTIONS $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-ffp-contract=off>)
isokern_strict(isokern_cli)
target_link_libraries(isokern_cli PRIVATE isokern::isokern CLI11::CLI11 nlohmann_json::nlohmann_json)
set_target_properties(isokern_cli PROPERTIES OUTPUT_NAME isokern)

if(ISOKERN_BUILD_CUDACXX)
  add_subdirectory(pinvoke)
endif()
