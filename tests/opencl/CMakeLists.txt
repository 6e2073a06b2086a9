isokern_test_executable(opencl_tests SOURCES launch_test.cpp LIBRARIES test_device_main)
isokern_add_opencl_run(opencl_tests opencl)

if(CMAKE_CROSSCOMPILING)
  return() # The rest choose among this machine's drivers.
endif()

# A libOpenCL.so.1 in a folder of its own, for LD_LIBRARY_PATH.
function(add_fake_loader name source)
  add_library(${name} SHARED ${source})
  isokern_strict(${name})
  target_compile_definitions(${name} PRIVATE ${ARGN})
  set_target_properties(${name} PROPERTIES OUTPUT_NAME OpenCL SOVERSION 1
                        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/${name})
endfunction()
add_fake_loader(fake_opencl fake_loader.cpp)
add_fake_loader(fake_opencl_incomplete fake_loader.cpp INCOMPLETE)

isokern_test_executable(opencl_choice_tests SOURCES choice_test.cpp
                        LIBRARIES isokern::isokern test_process GTest::gmock GTest::gtest_main)
target_compile_definitions(opencl_choice_tests PRIVATE FAKE_LOADER_FOLDER="$<TARGET_FILE_DIR:fake_opencl>"
                           INCOMPLETE_LOADER_FOLDER="$<TARGET_FILE_DIR:fake_opencl_incomplete>"
                           FAKE_CUDA_FOLDER="$<TARGET_FILE_DIR:fake_cuda>")
add_dependencies(opencl_choice_tests fake_opencl fake_opencl_incomplete fake_cuda)
isokern_add_run(opencl_choice_tests fake_opencl)

find_library(ISOKERN_OPENCL_LOADER NAMES libOpenCL.so.1)
if(ISOKERN_OPENCL_LOADER AND NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)
  add_fake_loader(failing_opencl failing_loader.cpp REAL_LOADER="${ISOKERN_OPENCL_LOADER}")
  target_include_directories(failing_opencl PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(failing_opencl PRIVATE ${CMAKE_DL_LIBS})
  isokern_test_executable(opencl_failure_tests SOURCES failure_test.cpp
                          LIBRARIES test_kernels test_process GTest::gmock GTest::gtest_main)
  add_dependencies(opencl_failure_tests failing_opencl)
  isokern_add_opencl_run(opencl_failure_tests opencl LD_LIBRARY_PATH=$<TARGET_FILE_DIR:failing_opencl>)
endif()

# Mesa's CPU device has no f64. The loader is told to see no other driver.
isokern_test_executable(opencl_weak_tests SOURCES weak_device_test.cpp LIBRARIES test_device_main)
isokern_add_opencl_run(opencl_weak_tests rusticl OCL_ICD_VENDORS=libRusticlOpenCL.so.1 RUSTICL_ENABLE=llvmpipe
                       MESA_SHADER_CACHE_DIR=${test_cache}-mesa)

# Oclgrind knows no fences, and takes a volatile access beside an atomic one for a race.
set(races_by_design "Atomics/4.*:Atomics/5.*:*.GiveEachOldValueOnce:SpinLocks.*:*FinishedByTheLastGroup")
find_library(ISOKERN_OCLGRIND oclgrind-rt-icd PATH_SUFFIXES oclgrind)
add_test(NAME group_tests.oclgrind COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/oclgrind.sh ${ISOKERN_OCLGRIND}
         $<TARGET_FILE:group_tests> --gtest_brief=1 --gtest_filter=-${races_by_design})
set_tests_properties(group_tests.oclgrind PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900 LABELS opencl_driver
                     ENVIRONMENT "ISOKERN_DEVICE=opencl;ISOKERN_CACHE_DIR=${test_cache}")
