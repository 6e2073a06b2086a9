add_executable(isokern_cc arguments.cpp build.cpp cuda_source.cpp host_module.cpp job.cpp layouts.cpp main.cpp
                          options.cpp outputs.cpp process.cpp refusals.cpp toolchain.cpp)
isokern_strict(isokern_cc)
target_include_directories(isokern_cc PRIVATE ..)
target_link_libraries(isokern_cc PRIVATE isokern_import isokern_llvm isokern::isokern)
# It waits for other programs, so optimising it would only slow the build.
target_compile_options(isokern_cc PRIVATE -O0)

file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_property(SOURCE toolchain.cpp PROPERTY COMPILE_DEFINITIONS ISOKERN_BIN_TO_LIB="${bin_to_lib}"
             ISOKERN_CLANG="${ISOKERN_CLANG}")
set_target_properties(isokern_cc PROPERTIES OUTPUT_NAME isokern-cc EXPORT_NAME cc
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin INSTALL_RPATH $ORIGIN/${bin_to_lib}
                      INSTALL_RPATH_USE_LINK_PATH ON)
