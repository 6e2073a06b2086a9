isokern_device_test(language_tests SOURCES control_test.cpp float_mode_test.cpp grid_test.cpp memory_test.cpp
                    misuse_test.cpp numbers_test.cpp struct_test.cpp)

# These are generated, and read the table of operations.
isokern_device_test(generated_tests SOURCES flow_graph_test.cpp operations_test.cpp random_kernel_test.cpp)
target_include_directories(generated_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
