# MSBuild does the work. This runs it when a source has changed, with its outputs in the build folder.
find_program(ISOKERN_DOTNET dotnet REQUIRED NO_CACHE)
set(ISOKERN_DOTNET ${ISOKERN_DOTNET} PARENT_SCOPE)

# isokern_dotnet_build(TARGET CONFIGURATION PROJECT FOLDER...): the folders hold all that the project is made from.
function(isokern_dotnet_build target configuration project)
  set(patterns ${ARGN} ${PROJECT_SOURCE_DIR}/dotnet)
  list(TRANSFORM patterns APPEND /*)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  add_custom_command(OUTPUT ${target}.stamp DEPENDS ${sources} VERBATIM WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/dotnet
                     COMMENT "Building ${target}"
                     COMMAND ${ISOKERN_DOTNET} build ${project} --configuration ${configuration} --verbosity quiet --nologo
                             --disable-build-servers -p:ArtifactsPath=${PROJECT_BINARY_DIR}/dotnet
                     COMMAND ${CMAKE_COMMAND} -E touch ${CMAKE_CURRENT_BINARY_DIR}/${target}.stamp)
  add_custom_target(${target} ALL DEPENDS ${target}.stamp)
endfunction()

isokern_dotnet_build(isokern_dotnet Release ${CMAKE_CURRENT_SOURCE_DIR}/Isokern.Cudafy)
add_dependencies(isokern_dotnet isokern)
