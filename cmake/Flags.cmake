# What all of the project's own code is built with.
function(isokern_strict target)
  if(MSVC)
    # /fp:precise does not contract.
    target_compile_options(${target} PRIVATE /utf-8 /permissive- /Zc:preprocessor /bigobj /fp:precise /wd5030 /wd4068)
    return()
  endif()
  # Contraction would change the host's bits.
  target_compile_options(${target} PRIVATE
    "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wconversion;-Wno-sign-conversion;-ffp-contract=off>"
    # g++ 12 gives the first two falsely, when strings are joined and when a std::optional is compared.
    "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-restrict;-Wno-maybe-uninitialized;-Wno-psabi>"
    # The interpreter's loops ask to be vectorised, and some cannot be.
    $<$<CXX_COMPILER_ID:Clang,AppleClang>:-Wno-pass-failed>
    $<$<AND:$<COMPILE_LANGUAGE:CXX>,$<BOOL:${ISOKERN_WERROR}>>:-Werror>)
  if(MINGW)
    # g++ spills AVX registers to a stack that it has not aligned for them.
    target_compile_options(${target} PRIVATE "$<$<CXX_COMPILER_ID:GNU>:-Wa,-muse-unaligned-vector-move;-Wa,-mbig-obj>")
    # So that each file runs without MinGW's own DLLs.
    target_link_options(${target} PRIVATE -static)
  endif()
endfunction()

# Exports from a shared library only what a version script lists. Otherwise instances of the standard library's templates
# would be exported too.
function(isokern_exports target script)
  if(NOT APPLE AND NOT MSVC)
    target_link_options(${target} PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/${script}")
  endif()
endfunction()

# A library that users link: libisokern.so.0 on Linux, and libisokern.dll on Windows, which would take a plain
# isokern.dll for the assembly Isokern.dll.
function(isokern_public_library target)
  set_target_properties(${target} PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
  if(WIN32 AND BUILD_SHARED_LIBS)
    set_target_properties(${target} PROPERTIES PREFIX lib)
  endif()
  if(BUILD_SHARED_LIBS)
    isokern_exports(${target} exports.map)
  endif()
endfunction()
