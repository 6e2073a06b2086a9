if(NOT TARGET isokern::cc)
  return()
endif()

set(module ${PROJECT_BINARY_DIR}/bin/module_kernels.ikm)
add_custom_command(OUTPUT ${module} DEPENDS module_kernels.cu isokern::cc DEPFILE module_kernels.d VERBATIM
                   COMMAND isokern::cc ${ISOKERN_CC_TARGET} --ikm ${CMAKE_CURRENT_SOURCE_DIR}/module_kernels.cu -o ${module}
                           -MD -MF module_kernels.d)

isokern_device_test(cudacxx_tests ONE_CPU_LEVEL SOURCES bridge.cpp module_test.cpp ${module} LIBRARIES test_process)
file(GLOB sources CONFIGURE_DEPENDS *_test.cu)
isokern_cuda_sources(cudacxx_tests ${sources} OPTIONS -std=c++17 -O0 --extended-lambda)
isokern_add_fake_cuda_run(cudacxx_tests two_gpus FAKE_CUDA_GPUS=9.0,8.0 GTEST_FILTER=Runtime*)

if(CMAKE_CROSSCOMPILING)
  return() # The rest are of the compiler itself.
endif()

isokern_test_executable(cc_tests SOURCES command_test.cpp refusal_test.cpp
                        LIBRARIES isokern::isokern test_process GTest::gmock GTest::gtest_main)
target_compile_definitions(cc_tests PRIVATE ISOKERN_CC="$<TARGET_FILE:isokern_cc>"
                           FAKE_CUDA_FOLDER="$<TARGET_FILE_DIR:fake_cuda>")
add_dependencies(cc_tests isokern_cc isokern_cudart fake_cuda)
add_test(NAME cc_tests COMMAND cc_tests --gtest_brief=1)
set_tests_properties(cc_tests PROPERTIES ENVIRONMENT ISOKERN_CACHE_DIR=${test_cache})
