find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)

# The tests of the compiler link these objects, because the library exports only its C ABI.
add_library(isokern_objects OBJECT ${sources})
isokern_strict(isokern_objects)
target_include_directories(isokern_objects PUBLIC ${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(isokern_objects PRIVATE ISOKERN_BUILDING ISOKERN_VERSION="${PROJECT_VERSION}")
# Neither float flag changes a result. They let the interpreter's loops vectorise.
target_compile_options(isokern_objects PRIVATE -fno-math-errno -fno-trapping-math
                       "-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=")
target_link_libraries(isokern_objects PUBLIC Threads::Threads ${CMAKE_DL_LIBS})
set_target_properties(isokern_objects PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
                      VISIBILITY_INLINES_HIDDEN ON)

add_library(isokern $<TARGET_OBJECTS:isokern_objects>)
add_library(isokern::isokern ALIAS isokern)
target_compile_features(isokern INTERFACE cxx_std_20)
target_include_directories(isokern INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(isokern PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
set_target_properties(isokern PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

if(NOT BUILD_SHARED_LIBS)
  target_compile_definitions(isokern_objects PUBLIC ISOKERN_STATIC)
  target_compile_definitions(isokern INTERFACE ISOKERN_STATIC)
elseif(CMAKE_SYSTEM_NAME STREQUAL Linux)
  # Without it, instances of the standard library's templates would be exported too.
  target_link_options(isokern PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
endif()
