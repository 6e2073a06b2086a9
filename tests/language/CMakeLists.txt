isokern_device_test(language_tests SOURCES control_test.cpp float_mode_test.cpp grid_test.cpp memory_test.cpp
                    misuse_test.cpp numbers_test.cpp struct_test.cpp)
