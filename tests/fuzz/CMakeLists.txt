# ./dev fuzz links them with libFuzzer. Every build compiles them.
add_library(fuzzers OBJECT cache_fuzzer.cpp module_fuzzer.cpp)
isokern_strict(fuzzers)
target_include_directories(fuzzers PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(fuzzers PRIVATE isokern::isokern)
set_target_properties(fuzzers PROPERTIES UNITY_BUILD OFF)
