file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(isokern_import STATIC ${sources})
isokern_strict(isokern_import)
target_include_directories(isokern_import PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(isokern_import PUBLIC isokern::isokern PRIVATE isokern_llvm)
target_precompile_headers(isokern_import PRIVATE <llvm/IR/IntrinsicInst.h> <llvm/IR/Module.h>)
# The time goes in Clang and libLLVM. More optimisation would only slow the build.
target_compile_options(isokern_import PRIVATE $<$<CONFIG:Release>:-O1>)
