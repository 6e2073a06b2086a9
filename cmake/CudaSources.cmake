# A build for another system has only the runtime, and uses this machine's compiler.
if(NOT TARGET isokern::cc)
  find_program(ISOKERN_CC isokern-cc NO_CMAKE_FIND_ROOT_PATH)
  if(ISOKERN_CC)
    add_executable(isokern::cc IMPORTED GLOBAL)
    set_target_properties(isokern::cc PROPERTIES IMPORTED_LOCATION "${ISOKERN_CC}")
  endif()
endif()
if(CMAKE_CROSSCOMPILING AND NOT ISOKERN_CC_TARGET)
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -dumpmachine OUTPUT_VARIABLE triple OUTPUT_STRIP_TRAILING_WHITESPACE)
  set(ISOKERN_CC_TARGET --target=${triple} CACHE STRING "The flag that tells isokern-cc of the other system")
endif()

# isokern_cuda_sources(TARGET FILE... [OPTIONS FLAG...])
#
# Compiles each file as CUDA C++ with isokern-cc, and links the objects and the CUDA runtime API into the target.
# The files get the target's include folders, definitions and C++ standard, and the build type's flags.
function(isokern_cuda_sources target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" OPTIONS)
  if(NOT TARGET isokern::cc)
    message(FATAL_ERROR "isokern_cuda_sources: there is no isokern-cc on the PATH; set ISOKERN_CC to it")
  endif()
  get_target_property(type ${target} TYPE)
  if(NOT type MATCHES "^(EXECUTABLE|(STATIC|SHARED|MODULE)_LIBRARY)$")
    message(FATAL_ERROR "isokern_cuda_sources: ${target} must be a program, or a static, shared or module library")
  endif()
  get_target_property(folder ${target} SOURCE_DIR)
  if(NOT folder STREQUAL CMAKE_CURRENT_SOURCE_DIR)
    message(FATAL_ERROR "isokern_cuda_sources: call it in the folder that creates ${target}")
  endif()

  set(includes "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>")
  set(definitions "$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>")
  set(standard "$<TARGET_PROPERTY:${target},CXX_STANDARD>")
  set(flags --verbatim ${ISOKERN_CC_TARGET}
      "$<$<BOOL:${includes}>:-I$<JOIN:${includes},$<SEMICOLON>-I>>"
      "$<$<BOOL:${definitions}>:-D$<JOIN:${definitions},$<SEMICOLON>-D>>"
      "$<$<IN_LIST:cxx_std_20,$<TARGET_PROPERTY:${target},COMPILE_FEATURES>>:-std=c++20>"
      "$<$<BOOL:${standard}>:-std=c++${standard}>"
      "$<$<BOOL:$<TARGET_PROPERTY:${target},POSITION_INDEPENDENT_CODE>>:-Xcompiler=-fPIC>")
  foreach(configuration IN LISTS CMAKE_CONFIGURATION_TYPES CMAKE_BUILD_TYPE)
    string(TOUPPER ${configuration} upper)
    separate_arguments(words NATIVE_COMMAND "${CMAKE_CXX_FLAGS_${upper}}")
    list(FILTER words INCLUDE REGEX "^-(O[0-3s]|g|D.+)$")
    list(TRANSFORM words REPLACE "^-Os$" -O2)
    foreach(word IN LISTS words)
      list(APPEND flags "$<$<CONFIG:${configuration}>:${word}>")
    endforeach()
  endforeach()

  foreach(file IN LISTS arg_UNPARSED_ARGUMENTS)
    cmake_path(ABSOLUTE_PATH file NORMALIZE OUTPUT_VARIABLE source)
    # Files of one name may lie in different folders.
    cmake_path(GET source FILENAME name)
    string(MD5 place "${source}")
    string(SUBSTRING ${place} 0 8 place)
    set(objects "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/${CMAKE_CFG_INTDIR}")
    cmake_path(APPEND objects "${name}.${place}.o" OUTPUT_VARIABLE object)
    cmake_path(NORMAL_PATH object)
    add_custom_command(
      OUTPUT "${object}"
      COMMAND ${CMAKE_COMMAND} -E make_directory "${objects}"
      COMMAND isokern::cc "${flags}" ${arg_OPTIONS} -x cu -c "${source}" -o "${object}" -MD -MF "${object}.d"
      DEPENDS "${source}" isokern::cc
      DEPFILE "${object}.d"
      COMMENT "Building CUDA C++ object for ${file}"
      COMMAND_EXPAND_LISTS VERBATIM)
    target_sources(${target} PRIVATE "${object}")
  endforeach()
  set_property(TARGET ${target} PROPERTY LINKER_LANGUAGE CXX)
  # Not target_link_libraries, whose two signatures cannot be mixed on one target.
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES isokern::cudart)
  if(type STREQUAL STATIC_LIBRARY)
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES $<LINK_ONLY:isokern::cudart>)
  endif()
endfunction()
