if(NOT ISOKERN_BUILD_CLI)
  return()
endif()
find_package(nlohmann_json 3 REQUIRED)

isokern_test_executable(cli_tests SOURCES bind_test.cpp cc_test.cpp devices_test.cpp selftest_test.cpp show_test.cpp
                                          summary_test.cpp usage_test.cpp
                        LIBRARIES isokern::isokern test_process nlohmann_json::nlohmann_json GTest::gmock
                                  GTest::gtest_main)
target_compile_definitions(cli_tests PRIVATE ISOKERN_COMMAND="${drive}$<TARGET_FILE:isokern_cli>"
                           ISOKERN_LIBRARY_FOLDER="${drive}$<TARGET_FILE_DIR:isokern>"
                           FAKE_CUDA_FOLDER="${drive}$<TARGET_FILE_DIR:fake_cuda>")
add_dependencies(cli_tests isokern_cli fake_cuda)
add_test(NAME cli_tests COMMAND cli_tests --gtest_brief=1)
# Wine's own loader reads this, and does not see what a test gives its children.
set_tests_properties(cli_tests PROPERTIES ENVIRONMENT OCL_ICD_VENDORS=/nonexistent/)
