find_package(Threads REQUIRED)
set(system_libraries Threads::Threads ${CMAKE_DL_LIBS})
if(WIN32)
  list(APPEND system_libraries advapi32 synchronization)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/plugin/entry.cpp)
if(WIN32)
  list(FILTER sources EXCLUDE REGEX "/platform/posix/[^/]*$")
else()
  list(FILTER sources EXCLUDE REGEX "/platform/windows/[^/]*$")
endif()

# Most of the time goes to headers and templates that a folder's files share. So no two files of a folder may have the same
# local name. scripts/assemble_r.sh does the same for R.
option(ISOKERN_UNITY "Compile each folder of the library as one file, which is faster unless you are editing it" ON)
set(units ${CMAKE_CURRENT_BINARY_DIR}/units)
if(ISOKERN_UNITY)
  set(members ${sources})
  list(FILTER sources INCLUDE REGEX "/math/[^/]*$")
  list(REMOVE_ITEM members ${sources})
  set(folders)
  foreach(member IN LISTS members)
    cmake_path(RELATIVE_PATH member)
    cmake_path(GET member PARENT_PATH folder)
    list(APPEND folders ${folder})
    string(APPEND includes_of_${folder} "#include \"${member}\"\n")
  endforeach()
  list(REMOVE_DUPLICATES folders)
  foreach(folder IN LISTS folders)
    # The filters below find a folder's objects by their path.
    file(CONFIGURE OUTPUT ${units}/${folder}/all.cpp CONTENT "${includes_of_${folder}}")
    list(APPEND sources ${units}/${folder}/all.cpp)
  endforeach()
endif()

# The tests of the compiler link these objects, because the library exports only its C ABI.
add_library(isokern_objects OBJECT ${sources})
isokern_strict(isokern_objects)
target_include_directories(isokern_objects PUBLIC ${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(isokern_objects PRIVATE ISOKERN_BUILDING ISOKERN_VERSION="${PROJECT_VERSION}")
if(NOT MSVC)
  # Neither float flag changes a result. They let the interpreter's loops vectorise. A project that includes this one
  # and names no build type still gets fast kernels.
  target_compile_options(isokern_objects PRIVATE -fno-math-errno -fno-trapping-math
                         "-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=" $<$<CONFIG:>:-O3>)
endif()
if(MINGW)
  # Unoptimised code would call MinGW's sqrt, which rounds twice.
  target_compile_options(isokern_objects PRIVATE $<$<CONFIG:Debug>:-Og>)
endif()
target_link_libraries(isokern_objects PUBLIC ${system_libraries})
set_target_properties(isokern_objects PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
                      VISIBILITY_INLINES_HIDDEN ON)
# Not with g++, which then forgets the false warnings that its own library turns off.
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  target_precompile_headers(isokern_objects PRIVATE <algorithm> <array> <atomic> <cmath> <functional> <map> <memory>
                            <mutex> <optional> <set> <span> <stdexcept> <string> <unordered_map> <vector>)
endif()

# These mostly trace kernels, once each. Optimising that hard would only slow the build.
file(GLOB tracing_sources CONFIGURE_DEPENDS algorithms/*.cpp math/definitions.cpp)
set_property(SOURCE ${tracing_sources} ${units}/algorithms/all.cpp APPEND PROPERTY COMPILE_OPTIONS
             $<$<OR:$<CONFIG:Release>,$<CONFIG:>>:-O1>)

# UBSan's check of a call reads the bytes before the function, which a compiled kernel does not have.
set_property(SOURCE backends/common/host_launch.cpp ${units}/backends/common/all.cpp APPEND PROPERTY COMPILE_OPTIONS
             $<$<CXX_COMPILER_ID:Clang>:-fno-sanitize=function>)

set(backends cuda opencl cpu interp)
set(library_objects $<TARGET_OBJECTS:isokern_objects>)
foreach(backend IN LISTS backends)
  if(NOT EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/backends/${backend})
    continue()
  endif()
  string(TOUPPER ISOKERN_WITH_${backend} linked_in)
  option(${linked_in} "Link the ${backend} back end into libisokern" ON)
  if(${linked_in})
    set_property(SOURCE runtime/plugins.cpp ${units}/runtime/all.cpp APPEND PROPERTY COMPILE_DEFINITIONS ${linked_in})
  else()
    set(library_objects "$<FILTER:${library_objects},EXCLUDE,/backends/${backend}/[^/]*$>")
  endif()

  if(ISOKERN_BUILD_PLUGINS)
    set(others ${backends})
    list(REMOVE_ITEM others ${backend})
    list(JOIN others | others)
    set(plugin isokern_${backend}_plugin)
    add_library(${plugin} MODULE plugin/entry.cpp
                "$<FILTER:$<TARGET_OBJECTS:isokern_objects>,EXCLUDE,/(algorithms|proof|runtime|backends/(${others}))/[^/]*$>")
    isokern_strict(${plugin})
    target_include_directories(${plugin} PRIVATE ${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR})
    target_compile_definitions(${plugin} PRIVATE ISOKERN_BUILDING ISOKERN_PLUGIN_TABLE=${backend}_table)
    target_link_libraries(${plugin} PRIVATE ${system_libraries})
    # This also binds the plugin to its own ik_build_ functions, whatever the version of the library.
    isokern_exports(${plugin} plugin/exports.map)
    set_target_properties(${plugin} PROPERTIES PREFIX "" OUTPUT_NAME ${backend}
                          LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/isokern)
    install(TARGETS ${plugin} DESTINATION ${CMAKE_INSTALL_LIBDIR}/isokern)
  endif()
endforeach()

add_library(isokern "${library_objects}")
add_library(isokern::isokern ALIAS isokern)
target_compile_features(isokern INTERFACE cxx_std_20)
target_include_directories(isokern INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(isokern PRIVATE ${system_libraries})
isokern_strict(isokern)
isokern_public_library(isokern)

if(NOT BUILD_SHARED_LIBS)
  target_compile_definitions(isokern_objects PUBLIC ISOKERN_STATIC)
  target_compile_definitions(isokern INTERFACE ISOKERN_STATIC)
endif()
