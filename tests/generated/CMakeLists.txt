# These read the table of operations.
isokern_device_test(generated_tests SOURCES flow_graph_test.cpp operations_test.cpp)
target_include_directories(generated_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
