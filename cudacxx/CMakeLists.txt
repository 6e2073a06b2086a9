# CUDA C++ without nvcc: the importer, the CUDA runtime API, and the isokern-cc command.
enable_language(C) # LLVM's package tests for its own dependencies in C
find_package(LLVM 19.1 REQUIRED CONFIG HINTS /usr/lib/llvm-19)
find_program(ISOKERN_CLANG NAMES clang++-19 clang++ HINTS ${LLVM_TOOLS_BINARY_DIR} NAMES_PER_DIR REQUIRED)

add_library(isokern_llvm INTERFACE)
target_include_directories(isokern_llvm SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(isokern_llvm INTERFACE LLVM)

add_subdirectory(import)
add_subdirectory(runtime)
add_subdirectory(driver)

# A folder beside the libraries, laid out as makefiles expect of CUDA_PATH. isokern-cc finds its headers there.
set(toolkit ${CMAKE_INSTALL_LIBDIR}/isokern-cuda)
set(built_toolkit ${PROJECT_BINARY_DIR}/lib/isokern-cuda)
file(MAKE_DIRECTORY ${built_toolkit}/bin ${built_toolkit}/lib64)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/include ${built_toolkit}/include SYMBOLIC)
file(CREATE_LINK ../../../bin/isokern-cc ${built_toolkit}/bin/nvcc SYMBOLIC)
install(DIRECTORY include DESTINATION ${toolkit})

file(RELATIVE_PATH toolkit_to_bin ${CMAKE_INSTALL_FULL_LIBDIR}/isokern-cuda/bin ${CMAKE_INSTALL_FULL_BINDIR})
file(CREATE_LINK ${toolkit_to_bin}/isokern-cc ${CMAKE_CURRENT_BINARY_DIR}/nvcc SYMBOLIC)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/nvcc DESTINATION ${toolkit}/bin)
# A linker script. Through a symbolic link, the linker would look for libisokern in the wrong folder.
file(GENERATE OUTPUT ${built_toolkit}/lib64/libcudart.so CONTENT
     "INPUT(../../$<TARGET_LINKER_FILE_NAME:isokern_cudart> ../../$<TARGET_LINKER_FILE_NAME:isokern>)\n")
install(FILES ${built_toolkit}/lib64/libcudart.so DESTINATION ${toolkit}/lib64)

add_library(isokern::cudart ALIAS isokern_cudart)
add_executable(isokern::cc ALIAS isokern_cc)
target_include_directories(isokern_cudart SYSTEM INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                           $<INSTALL_INTERFACE:${toolkit}/include>)
set_target_properties(isokern_cudart PROPERTIES EXPORT_NAME cudart INSTALL_RPATH $ORIGIN)
install(TARGETS isokern_cudart isokern_cc EXPORT isokern)
install(FILES ${PROJECT_SOURCE_DIR}/cmake/CudaSources.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/isokern)
include(${PROJECT_SOURCE_DIR}/cmake/CudaSources.cmake)
