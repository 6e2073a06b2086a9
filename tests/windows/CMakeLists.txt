if(wine_preload)
  isokern_test_executable(wine_tests SOURCES signals_test.cpp LIBRARIES isokern::isokern GTest::gtest_main)
  isokern_add_opencl_run(wine_tests opencl)
endif()

if(NOT WIN32 OR NOT TARGET isokern::cc)
  return()
endif()

add_test(NAME package.windows COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/outside.sh)
set_tests_properties(package.windows PROPERTIES LABELS package ENVIRONMENT
  "BUILD_DIR=${PROJECT_BINARY_DIR};LIBDIR=${CMAKE_INSTALL_LIBDIR};CXX=${CMAKE_CXX_COMPILER};ISOKERN_CC=${ISOKERN_CC}")
set_property(TEST package.windows APPEND PROPERTY ENVIRONMENT LD_PRELOAD=${wine_preload})
