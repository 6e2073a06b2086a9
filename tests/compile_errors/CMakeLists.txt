if(CMAKE_CROSSCOMPILING)
  return() # They run the compiler themselves.
endif()

set(compiler ${CMAKE_CXX_COMPILER} -std=c++20 -I${PROJECT_SOURCE_DIR}/include)

# g++ and Clang both look for FILE.gch when they are told to include FILE.
set(prelude ${CMAKE_CURRENT_BINARY_DIR}/prelude.hpp)
configure_file(prelude.hpp ${prelude} COPYONLY)
add_test(NAME compile_error.prelude COMMAND ${compiler} -x c++-header ${prelude} -o ${prelude}.gch)
set_tests_properties(compile_error.prelude PROPERTIES LABELS compile_error FIXTURES_SETUP prelude)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS cases.cpp)
file(STRINGS cases.cpp cases REGEX "^#(el)?if ")
list(TRANSFORM cases REPLACE "^#(el)?if ([A-Z_]+) .*" "\\2")

foreach(case control ${cases})
  string(TOLOWER compile_error.${case} test)
  add_test(NAME ${test} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/check.sh ${case} ${compiler} -include ${prelude})
  set_tests_properties(${test} PROPERTIES LABELS compile_error FIXTURES_REQUIRED prelude)
endforeach()
