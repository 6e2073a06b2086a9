isokern_unit_test(compiler_tests SOURCES builder_test.cpp cache_limit_test.cpp passes_test.cpp text_test.cpp
                  verifier_test.cpp LIBRARIES test_process)
target_compile_definitions(compiler_tests PRIVATE SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")
