if(CMAKE_CROSSCOMPILING OR CMAKE_CXX_FLAGS MATCHES -fsanitize)
  return()
endif()

isokern_test_executable(random_source SOURCES c_like.cpp main.cpp r.cpp LIBRARIES test_process)
target_compile_definitions(random_source PRIVATE BUILD_DIR="${PROJECT_BINARY_DIR}"
                           JUDGE_SCRIPT="${CMAKE_CURRENT_SOURCE_DIR}/judge.sh")
# A language that is not built is skipped.
foreach(language cuda csharp csharp_debug r)
  add_test(NAME random_source.${language} COMMAND random_source ${language} 1 24 interp)
  set_tests_properties(random_source.${language} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900)
endforeach()
