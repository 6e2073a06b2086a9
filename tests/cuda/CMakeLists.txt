file(GLOB emulator_sources CONFIGURE_DEPENDS emulator/*.cpp)
file(GLOB driver_sources CONFIGURE_DEPENDS driver/*.cpp)

add_library(fake_cuda_objects OBJECT ${emulator_sources} ${driver_sources})
isokern_strict(fake_cuda_objects)
target_include_directories(fake_cuda_objects PUBLIC ${PROJECT_SOURCE_DIR}/tests)
# Callers declare the driver's functions with their own enums, which UBSan would take for another type.
target_compile_options(fake_cuda_objects PRIVATE -O2 $<$<CXX_COMPILER_ID:Clang>:-fno-sanitize=function>)
set_target_properties(fake_cuda_objects PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)

# A libcuda.so.1 or nvcuda.dll in a folder of its own, for the library path.
function(add_fake_driver name exports)
  add_library(${name} SHARED $<TARGET_OBJECTS:fake_cuda_objects>)
  isokern_strict(${name})
  isokern_exports(${name} driver/${exports})
  set_target_properties(${name} PROPERTIES OUTPUT_NAME cuda SOVERSION 1)
  if(WIN32)
    set_target_properties(${name} PROPERTIES PREFIX nv)
  endif()
  foreach(kind LIBRARY RUNTIME ARCHIVE)
    set_property(TARGET ${name} PROPERTY ${kind}_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/${name})
  endforeach()
endfunction()
add_fake_driver(fake_cuda exports.map)
add_fake_driver(fake_cuda_incomplete incomplete.map)

# These two run before and after any selection of tests that use the fake driver.
find_program(ISOKERN_PTXAS ptxas)
add_test(NAME ptx.clear COMMAND sh -c "rm -rf \"$0\" && mkdir \"$0\"" ${ptx_folder})
add_test(NAME ptx.assemble COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/assemble.sh ${ISOKERN_PTXAS} ${ptx_folder})
set_tests_properties(ptx.clear PROPERTIES FIXTURES_SETUP ptx)
set_tests_properties(ptx.assemble PROPERTIES FIXTURES_CLEANUP ptx SKIP_RETURN_CODE 77)

isokern_test_executable(fake_cuda_tests SOURCES self/driver_test.cpp self/emulator_test.cpp
                        LIBRARIES fake_cuda_objects GTest::gmock GTest::gtest_main)
add_test(NAME fake_cuda_tests COMMAND fake_cuda_tests --gtest_brief=1)

isokern_test_executable(cuda_host_tests
                        SOURCES host/choice_test.cpp host/context_test.cpp host/failure_test.cpp host/fixture.cpp
                                host/launch_test.cpp host/memory_test.cpp host/stream_test.cpp
                        LIBRARIES test_kernels test_process GTest::gmock GTest::gtest_main)
target_compile_definitions(cuda_host_tests PRIVATE FAKE_CUDA_FOLDER="${drive}$<TARGET_FILE_DIR:fake_cuda>"
                           INCOMPLETE_CUDA_FOLDER="${drive}$<TARGET_FILE_DIR:fake_cuda_incomplete>")
add_dependencies(cuda_host_tests fake_cuda_incomplete)
isokern_add_fake_cuda_run(cuda_host_tests fake_cuda)
