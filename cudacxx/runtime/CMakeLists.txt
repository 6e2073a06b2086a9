# The CUDA runtime API, on Isokern's C ABI alone.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(isokern_cudart ${sources})
isokern_strict(isokern_cudart)
target_include_directories(isokern_cudart PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/../include)
target_link_libraries(isokern_cudart PRIVATE isokern)
set_target_properties(isokern_cudart PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
                      VISIBILITY_INLINES_HIDDEN ON VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
if(BUILD_SHARED_LIBS AND CMAKE_SYSTEM_NAME STREQUAL Linux)
  # Its state is never destroyed, so it must not be unloaded.
  target_link_options(isokern_cudart PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map"
                      LINKER:-z,nodelete)
endif()
