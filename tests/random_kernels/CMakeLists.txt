# The evaluator would take most of a long run if it were not optimised.
add_library(random_kernels STATIC build.cpp evaluate.cpp expressions.cpp generate.cpp numbers.cpp run.cpp shrink.cpp)
isokern_strict(random_kernels)
target_compile_options(random_kernels PRIVATE -O1)
target_include_directories(random_kernels PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(random_kernels PRIVATE isokern::isokern)

isokern_device_test(random_kernel_tests SOURCES random_kernel_test.cpp LIBRARIES random_kernels)

# Each run has seeds of its own. Those that compile little have more.
get_directory_property(runs TESTS)
set(last 0)
foreach(run IN LISTS runs)
  math(EXPR first "${last} + 1")
  if(run MATCHES "opencl")
    math(EXPR last "${last} + 20")
  elseif(run MATCHES "[.]cpu")
    math(EXPR last "${last} + 40")
  else()
    math(EXPR last "${last} + 100")
  endif()
  set_property(TEST ${run} APPEND PROPERTY ENVIRONMENT "RANDOM_KERNELS=${first} ${last}")
endforeach()
