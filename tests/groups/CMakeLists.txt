isokern_device_test(group_tests SOURCES atomic_test.cpp barrier_test.cpp launch_test.cpp warp_test.cpp)
