# ./dev fuzz links it with libFuzzer. Every build compiles it.
add_library(module_fuzzer OBJECT module_fuzzer.cpp)
isokern_strict(module_fuzzer)
target_link_libraries(module_fuzzer PRIVATE isokern::isokern)
