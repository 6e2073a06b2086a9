isokern_device_test(vector_tests ONE_CPU_LEVEL SOURCES geometry_test.cpp complex_test.cpp half_test.cpp)
