isokern_device_test(math_same_bits SOURCES same_bits_test.cpp parts_test.cpp)

# The bits are frozen, so their accuracy needs judging on only one platform.
if(CMAKE_CROSSCOMPILING)
  return()
endif()

find_path(MPFR_INCLUDE_DIR mpfr.h REQUIRED)
find_library(MPFR_LIBRARY mpfr REQUIRED)
find_library(GMP_LIBRARY gmp REQUIRED)
add_library(isokern_mpfr STATIC true_values.cpp)
isokern_strict(isokern_mpfr)
target_include_directories(isokern_mpfr SYSTEM PUBLIC ${MPFR_INCLUDE_DIR})
target_include_directories(isokern_mpfr PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(isokern_mpfr PUBLIC ${MPFR_LIBRARY} ${GMP_LIBRARY})

isokern_unit_test(math_accuracy SOURCES bounds_test.cpp definitions_test.cpp
                  software_fma_test.cpp special_values_test.cpp
                  LIBRARIES isokern_mpfr)

# It takes minutes, so it is not a test.
isokern_test_executable(measure_error SOURCES measure_error.cpp LIBRARIES isokern_mpfr isokern)
