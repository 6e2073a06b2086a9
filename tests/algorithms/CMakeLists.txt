isokern_device_test(expression_tests ONE_CPU_LEVEL SOURCES expression_test.cpp snapshot_test.cpp c_api_test.cpp)
isokern_device_test(algorithm_tests ONE_CPU_LEVEL SOURCES reduce_test.cpp scan_test.cpp sort_test.cpp transform_test.cpp)
# With vectors of half the width.
if(NOT CMAKE_CROSSCOMPILING)
  isokern_add_run(algorithm_tests cpu.avx2 ISOKERN_DEVICE=cpu ISOKERN_CPU_LEVEL=avx2)
endif()

# For ThreadSanitizer.
isokern_add_run(expression_tests threads.interp ISOKERN_DEVICE=interp GTEST_FILTER=Threads.*)
set_tests_properties(expression_tests.threads.interp PROPERTIES LABELS threads)
