# The CUDA runtime API, on Isokern's C ABI alone.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(isokern_cudart ${sources})
isokern_strict(isokern_cudart)
target_include_directories(isokern_cudart PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/../include)
target_link_libraries(isokern_cudart PRIVATE isokern)
set_target_properties(isokern_cudart PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
                      VISIBILITY_INLINES_HIDDEN ON)
isokern_public_library(isokern_cudart)
if(BUILD_SHARED_LIBS AND CMAKE_SYSTEM_NAME STREQUAL Linux)
  # Its state is never destroyed, so it must not be unloaded.
  target_link_options(isokern_cudart PRIVATE LINKER:-z,nodelete)
endif()

add_library(isokern::cudart ALIAS isokern_cudart)
target_include_directories(isokern_cudart SYSTEM INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/cudacxx/include>
                           $<INSTALL_INTERFACE:${toolkit}/include>)
set_target_properties(isokern_cudart PROPERTIES EXPORT_NAME cudart INSTALL_RPATH $ORIGIN)
