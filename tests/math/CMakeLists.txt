find_path(MPFR_INCLUDE_DIR mpfr.h REQUIRED)
find_library(MPFR_LIBRARY mpfr REQUIRED)
find_library(GMP_LIBRARY gmp REQUIRED)
add_library(isokern_mpfr INTERFACE)
target_include_directories(isokern_mpfr SYSTEM INTERFACE ${MPFR_INCLUDE_DIR})
target_link_libraries(isokern_mpfr INTERFACE ${MPFR_LIBRARY} ${GMP_LIBRARY})

isokern_unit_test(math_accuracy SOURCES bounds_test.cpp definitions_test.cpp
                  software_fma_test.cpp special_values_test.cpp
                  LIBRARIES isokern_mpfr)
isokern_device_test(math_same_bits SOURCES same_bits_test.cpp)

# It takes minutes, so it is not a test.
add_executable(measure_error measure_error.cpp)
isokern_strict(measure_error)
target_link_libraries(measure_error PRIVATE isokern isokern_mpfr)
