# CUDA C++ without nvcc: the importer, the CUDA runtime API, and the isokern-cc command.

# A folder beside the libraries, laid out as makefiles expect of CUDA_PATH. isokern-cc finds its headers there.
set(toolkit ${CMAKE_INSTALL_LIBDIR}/isokern-cuda)
add_subdirectory(runtime)
install(TARGETS isokern_cudart EXPORT isokern)
install(DIRECTORY include DESTINATION ${toolkit})
install(FILES ${PROJECT_SOURCE_DIR}/cmake/CudaSources.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/isokern)
if(NOT ISOKERN_BUILD_CUDACXX)
  include(${PROJECT_SOURCE_DIR}/cmake/CudaSources.cmake)
  return()
endif()

enable_language(C) # LLVM's package tests for its own dependencies in C
find_package(LLVM 19.1 REQUIRED CONFIG HINTS /usr/lib/llvm-19)
find_program(ISOKERN_CLANG NAMES clang++-19 clang++ HINTS ${LLVM_TOOLS_BINARY_DIR} NAMES_PER_DIR REQUIRED)

add_library(isokern_llvm INTERFACE)
target_include_directories(isokern_llvm SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(isokern_llvm INTERFACE LLVM)

add_subdirectory(import)
add_subdirectory(driver)

set(built_toolkit ${PROJECT_BINARY_DIR}/lib/isokern-cuda)
file(MAKE_DIRECTORY ${built_toolkit}/bin ${built_toolkit}/lib64)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/include ${built_toolkit}/include SYMBOLIC)
file(CREATE_LINK ../../../bin/isokern-cc ${built_toolkit}/bin/nvcc SYMBOLIC)

file(RELATIVE_PATH toolkit_to_bin ${CMAKE_INSTALL_FULL_LIBDIR}/isokern-cuda/bin ${CMAKE_INSTALL_FULL_BINDIR})
file(CREATE_LINK ${toolkit_to_bin}/isokern-cc ${CMAKE_CURRENT_BINARY_DIR}/nvcc SYMBOLIC)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/nvcc DESTINATION ${toolkit}/bin)
# A linker script. Through a symbolic link, the linker would look for libisokern in the wrong folder.
file(GENERATE OUTPUT ${built_toolkit}/lib64/libcudart.so CONTENT
     "INPUT(../../$<TARGET_LINKER_FILE_NAME:isokern_cudart> ../../$<TARGET_LINKER_FILE_NAME:isokern>)\n")
install(FILES ${built_toolkit}/lib64/libcudart.so DESTINATION ${toolkit}/lib64)

add_executable(isokern::cc ALIAS isokern_cc)
install(TARGETS isokern_cc EXPORT isokern)
include(${PROJECT_SOURCE_DIR}/cmake/CudaSources.cmake)
