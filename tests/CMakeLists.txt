find_package(GTest REQUIRED)

# Most of a file's time goes to templates that all its suite's files use. So no two of them may have the same local name.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

# Every test under Wine runs with this library. It is for Linux, so the build's own compiler cannot make it.
if(WIN32 AND CMAKE_HOST_SYSTEM_NAME STREQUAL Linux)
  set(wine_preload ${CMAKE_CURRENT_BINARY_DIR}/keep_wine_handlers.so)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS windows/keep_wine_handlers.c)
  execute_process(COMMAND cc -shared -fPIC -o ${wine_preload} ${CMAKE_CURRENT_SOURCE_DIR}/windows/keep_wine_handlers.c -ldl
                  COMMAND_ERROR_IS_FATAL ANY)
  list(PREPEND CMAKE_CROSSCOMPILING_EMULATOR env LD_PRELOAD=${wine_preload})
endif()

# GNU ld 2.40 takes up to half a minute over each suite for Windows, where lld takes none.
set(ISOKERN_TEST_LINKER "" CACHE STRING "A command that links the tests in the compiler's place")
if(ISOKERN_TEST_LINKER)
  string(REPLACE "<CMAKE_CXX_COMPILER>" "${ISOKERN_TEST_LINKER}" CMAKE_CXX_LINK_EXECUTABLE "${CMAKE_CXX_LINK_EXECUTABLE}")
endif()

add_library(test_device_main STATIC support/device_main.cpp)
isokern_strict(test_device_main)
target_include_directories(test_device_main PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_device_main PUBLIC isokern::isokern GTest::gmock)

# Each compiles the headers that many tests share, once. The linter's build goes without, and so finds a missing include.
function(isokern_test_headers name)
  file(CONFIGURE OUTPUT ${name}.cxx CONTENT "")
  add_library(${name} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${name}.cxx)
  isokern_strict(${name})
  target_compile_options(${name} PRIVATE -O0)
  target_link_libraries(${name} PRIVATE isokern::isokern GTest::gmock)
  target_precompile_headers(${name} PRIVATE ${ARGN})
endfunction()
isokern_test_headers(test_headers <gmock/gmock.h> <filesystem>)
isokern_test_headers(device_test_headers <gmock/gmock.h> <isokern/isokern.hpp>)

# Tests are mostly templates that trace kernels. Optimising them would triple the build and save nothing.
function(isokern_test_executable name)
  cmake_parse_arguments(arg "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(${name} ${arg_SOURCES})
  isokern_strict(${name})
  target_compile_options(${name} PRIVATE -O0)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES})
  if(test_device_main IN_LIST arg_LIBRARIES)
    target_precompile_headers(${name} REUSE_FROM device_test_headers)
  elseif(GTest::gmock IN_LIST arg_LIBRARIES)
    target_precompile_headers(${name} REUSE_FROM test_headers)
  endif()
endfunction()

set(test_cache ${PROJECT_BINARY_DIR}/test-cache)
set(ISOKERN_POCL_CACHE ${test_cache}-pocl CACHE PATH "Where PoCL keeps the tests' kernels, which builds can share")

# Windows tests run under Wine, which shows Linux's files as a drive.
if(WIN32)
  set(drive Z:)
  set(library_path WINEPATH)
  set(devices interp)
else()
  set(drive "")
  set(library_path LD_LIBRARY_PATH)
  set(devices cuda cpu interp)
endif()
set(cpu_devices ${devices})
list(REMOVE_ITEM cpu_devices cuda)

# Runs a device test under the environment in the remaining arguments. Exit status 77 is a skip.
function(isokern_add_run name variant)
  add_test(NAME ${name}.${variant} COMMAND ${name} --gtest_brief=1)
  set_tests_properties(${name}.${variant} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900
                       ENVIRONMENT "ISOKERN_CACHE_DIR=${test_cache};POCL_CACHE_DIR=${ISOKERN_POCL_CACHE};${ARGN}")
endfunction()

set(ptx_folder ${PROJECT_BINARY_DIR}/test-ptx)

# What follows from a test's device, in any language. The driver in cuda/ is never skipped, and ptxas then assembles
# all that it was given. `./dev check opencl` runs the tests with that label.
function(isokern_mark_run test device)
  if(device STREQUAL fake_cuda)
    set_property(TEST ${test} PROPERTY SKIP_RETURN_CODE)
    set_tests_properties(${test} PROPERTIES FIXTURES_REQUIRED ptx FAIL_REGULAR_EXPRESSION "fake CUDA: ")
  else()
    set_tests_properties(${test} PROPERTIES SKIP_RETURN_CODE 77)
  endif()
  if(device STREQUAL opencl)
    set_tests_properties(${test} PROPERTIES LABELS opencl_driver)
  endif()
endfunction()

# As isokern_add_run, on the driver in cuda/.
function(isokern_add_fake_cuda_run name variant)
  add_dependencies(${name} fake_cuda)
  isokern_add_run(${name} ${variant} ISOKERN_DEVICE=cuda ${library_path}=${drive}$<TARGET_FILE_DIR:fake_cuda>
                  FAKE_CUDA_PTX_DIR=${ptx_folder} ${ARGN})
  isokern_mark_run(${name}.${variant} fake_cuda)
endfunction()

# The same on the best OpenCL device, which in CI is PoCL.
function(isokern_add_opencl_run name variant)
  isokern_add_run(${name} ${variant} ISOKERN_DEVICE=opencl ${ARGN})
  isokern_mark_run(${name}.${variant} opencl)
endfunction()

if(NOT CMAKE_CROSSCOMPILING)
  find_library(ISOKERN_OLDEST_LLVM NAMES libLLVM-15.so.1)
endif()

# One test body runs on every device, and at every level of processor unless ONE_CPU_LEVEL is given.
function(isokern_device_test name)
  cmake_parse_arguments(arg ONE_CPU_LEVEL "" "" ${ARGN})
  isokern_test_executable(${name} ${arg_UNPARSED_ARGUMENTS} LIBRARIES test_device_main)
  foreach(device IN LISTS devices)
    isokern_add_run(${name} ${device} ISOKERN_DEVICE=${device})
  endforeach()
  isokern_add_fake_cuda_run(${name} fake_cuda)
  isokern_add_opencl_run(${name} opencl)
  if(arg_ONE_CPU_LEVEL OR CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
    return()
  endif()
  foreach(device IN LISTS cpu_devices)
    foreach(level avx2 baseline)
      isokern_add_run(${name} ${device}.${level} ISOKERN_DEVICE=${device} ISOKERN_CPU_LEVEL=${level})
    endforeach()
  endforeach()
  if(ISOKERN_OLDEST_LLVM)
    isokern_add_run(${name} cpu.llvm15 ISOKERN_DEVICE=cpu ISOKERN_LIBLLVM=${ISOKERN_OLDEST_LLVM})
  endif()
endfunction()

# Sees the library's insides, and runs once.
function(isokern_unit_test name)
  isokern_test_executable(${name} ${ARGN} LIBRARIES isokern_objects GTest::gmock GTest::gtest_main)
  target_compile_definitions(${name} PRIVATE $<$<PLATFORM_ID:Windows>:ISOKERN_STATIC>)
  add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT ISOKERN_CACHE_DIR=${test_cache})
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
