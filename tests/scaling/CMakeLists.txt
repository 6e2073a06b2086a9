# The same tests run on a team of this process's devices, and on one of MPI ranks.
add_library(team_tests OBJECT team_test.cpp)
isokern_strict(team_tests)
target_compile_options(team_tests PRIVATE -O0)
target_link_libraries(team_tests PRIVATE test_device_main)
target_precompile_headers(team_tests REUSE_FROM device_test_headers)

isokern_device_test(scaling_tests ONE_CPU_LEVEL SOURCES split_test.cpp $<TARGET_OBJECTS:team_tests>)
# PoCL would take half a minute to compile the rest.
set_property(TEST scaling_tests.opencl APPEND PROPERTY ENVIRONMENT GTEST_FILTER=Streaming.*:*.OnlyEdges*)
# Two GPUs, which hold a quarter of the streamed arrays and a status.
isokern_add_fake_cuda_run(scaling_tests fake_cuda.small FAKE_CUDA_GPUS=9.0,9.0 FAKE_CUDA_MEMORY=266240
                          GTEST_FILTER=Streaming.*)

if(CMAKE_CROSSCOMPILING OR CMAKE_CXX_FLAGS MATCHES -fsanitize)
  return()
endif()
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI REQUIRED COMPONENTS CXX)
isokern_test_executable(mpi_tests SOURCES mpi_test.cpp $<TARGET_OBJECTS:team_tests>
                        LIBRARIES isokern::isokern GTest::gmock MPI::MPI_CXX ${CMAKE_DL_LIBS})
add_dependencies(mpi_tests fake_cuda)
add_test(NAME mpi COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/mpi.sh)
set_tests_properties(mpi PROPERTIES TIMEOUT 600 FAIL_REGULAR_EXPRESSION "fake CUDA: " ENVIRONMENT
                     "BUILD_DIR=${PROJECT_BINARY_DIR};LIBDIR=${CMAKE_INSTALL_LIBDIR};CXX=${CMAKE_CXX_COMPILER}")

# For clang-tidy. mpi.sh builds them as a user would.
add_library(mpi_examples OBJECT EXCLUDE_FROM_ALL ../../examples/mpi/heat.cpp ../../examples/mpi/monte_carlo.cpp)
set_target_properties(mpi_examples PROPERTIES UNITY_BUILD OFF)
target_link_libraries(mpi_examples PRIVATE isokern::isokern MPI::MPI_CXX)
