find_package(LLVM 19.1 REQUIRED CONFIG HINTS /usr/lib/llvm-19)
find_path(ISOKERN_LIBCLANG_HEADERS clang-c/Index.h HINTS ${LLVM_INCLUDE_DIRS} REQUIRED)
find_library(ISOKERN_LIBCLANG NAMES clang-19 clang HINTS ${LLVM_LIBRARY_DIRS} NAMES_PER_DIR REQUIRED)

add_executable(isokern_pinvoke macros.cpp main.cpp parse.cpp passing.cpp read_header.cpp spelling.cpp type_reader.cpp
                               write_callbacks.cpp write_functions.cpp write_support.cpp write_types.cpp writer.cpp
                               ../bind/csharp_text.cpp ../bind/names.cpp)
isokern_strict(isokern_pinvoke)
target_include_directories(isokern_pinvoke PRIVATE ..)
target_include_directories(isokern_pinvoke SYSTEM PRIVATE ${ISOKERN_LIBCLANG_HEADERS})
target_link_libraries(isokern_pinvoke PRIVATE ${ISOKERN_LIBCLANG})
# It spends its time in Clang, so optimising it would only slow the build.
target_compile_options(isokern_pinvoke PRIVATE -O0)
set_property(SOURCE parse.cpp PROPERTY COMPILE_DEFINITIONS ISOKERN_CLANG_RESOURCES="${LLVM_LIBRARY_DIR}/clang/19")
set_target_properties(isokern_pinvoke PROPERTIES OUTPUT_NAME isokern-pinvoke
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin INSTALL_RPATH_USE_LINK_PATH ON)
add_dependencies(isokern_cli isokern_pinvoke)
install(TARGETS isokern_pinvoke)
