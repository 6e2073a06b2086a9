# The tests of the CUDA host code and of the command use these two as well.
function(add_test_library name sources)
  add_library(${name} STATIC ${sources})
  isokern_strict(${name})
  target_compile_options(${name} PRIVATE -O0)
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name} PUBLIC ${ARGN})
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
endfunction()
add_test_library(test_process "process.cpp;process_$<IF:$<PLATFORM_ID:Windows>,windows,posix>.cpp" ${CMAKE_DL_LIBS})
add_test_library(test_kernels kernels.cpp isokern::isokern)

isokern_test_executable(runtime_guest LIBRARIES test_kernels
                        SOURCES guest/cache.cpp guest/exit.cpp guest/main.cpp guest/start.cpp heap_counter.cpp)
if(NOT WIN32)
  target_sources(runtime_guest PRIVATE guest/fork.cpp guest/host_state.cpp)
endif()
isokern_test_executable(runtime_plugin_host SOURCES plugin/host.cpp LIBRARIES ${CMAKE_DL_LIBS})

add_library(runtime_plugin MODULE plugin/plugin.cpp)
isokern_strict(runtime_plugin)
target_compile_options(runtime_plugin PRIVATE -O0)
target_link_libraries(runtime_plugin PRIVATE test_kernels)
# An exported inline variable would keep the plugin loaded for ever.
isokern_exports(runtime_plugin plugin/exports.map)
set_target_properties(runtime_plugin PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY $<TARGET_FILE_DIR:runtime_guest>)

isokern_device_test(runtime_tests ONE_CPU_LEVEL LIBRARIES test_kernels test_process
                    SOURCES aliasing_test.cpp allocation_test.cpp array_test.cpp cache_test.cpp copies_test.cpp
                            device_test.cpp guard_test.cpp heap_counter.cpp host_state_test.cpp lifetime_test.cpp
                            memory_test.cpp plain_memory_test.cpp threads_test.cpp wrap_test.cpp)
add_dependencies(runtime_tests runtime_guest runtime_plugin runtime_plugin_host)

# ThreadSanitizer runs the tests with this label.
foreach(device IN LISTS cpu_devices)
  isokern_add_run(runtime_tests threads.${device} ISOKERN_DEVICE=${device} GTEST_FILTER=Threads.*)
  set_tests_properties(runtime_tests.threads.${device} PROPERTIES LABELS threads)
endforeach()
isokern_add_fake_cuda_run(runtime_tests threads.fake_cuda GTEST_FILTER=Threads.*)
set_tests_properties(runtime_tests.threads.fake_cuda PROPERTIES LABELS threads)

# Too large for the emulator.
isokern_test_executable(huge_tests SOURCES huge_test.cpp LIBRARIES test_device_main)
foreach(device IN LISTS devices)
  isokern_add_run(huge_tests ${device} ISOKERN_DEVICE=${device})
  set_tests_properties(huge_tests.${device} PROPERTIES RESOURCE_LOCK gibibytes)
endforeach()
isokern_add_opencl_run(huge_tests opencl)
set_tests_properties(huge_tests.opencl PROPERTIES RESOURCE_LOCK gibibytes)
