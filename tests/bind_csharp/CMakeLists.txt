if(CMAKE_CROSSCOMPILING OR CMAKE_CXX_FLAGS MATCHES -fsanitize OR NOT (ISOKERN_BUILD_CLI AND ISOKERN_BUILD_CUDACXX))
  return()
endif()

# A script that lacks a program says which, and is skipped.
function(isokern_bind_csharp_test name script)
  add_test(NAME bind_csharp.${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${ARGN})
  set_tests_properties(bind_csharp.${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300 ENVIRONMENT
                       "BUILD_DIR=${PROJECT_BINARY_DIR};CC=${CMAKE_C_COMPILER};ISOKERN_CACHE_DIR=${test_cache}")
endfunction()

isokern_bind_csharp_test(own_layer own_layer.sh)
isokern_bind_csharp_test(command command.sh)
isokern_bind_csharp_test(library library.sh linux)
isokern_bind_csharp_test(library.windows library.sh windows)
isokern_bind_csharp_test(kernels kernels.sh)
