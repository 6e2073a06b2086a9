if(CMAKE_CROSSCOMPILING OR CMAKE_CXX_FLAGS MATCHES -fsanitize OR NOT BUILD_SHARED_LIBS)
  return()
endif()
find_program(ISOKERN_RSCRIPT Rscript)
execute_process(COMMAND ${ISOKERN_RSCRIPT} -e "invisible(find.package(c('cpp11', 'testthat')))" -e "cat(R.home('lib'))"
                RESULT_VARIABLE lacks_r OUTPUT_VARIABLE r_own_libraries ERROR_QUIET)
if(NOT lacks_r EQUAL 0)
  add_test(NAME r COMMAND ${CMAKE_COMMAND} -E echo "skipped: the R tests need R, with cpp11 and testthat")
  set_tests_properties(r PROPERTIES SKIP_REGULAR_EXPRESSION skipped)
  return()
endif()

set(package ${PROJECT_SOURCE_DIR}/r)
set(r_library ${PROJECT_BINARY_DIR}/r/library)
file(GLOB_RECURSE package_files CONFIGURE_DEPENDS ${package}/R/* ${package}/src/* ${package}/inst/* ${PROJECT_SOURCE_DIR}/include/*)
add_custom_command(OUTPUT ${r_library}/installed
                   COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/install.sh ${PROJECT_BINARY_DIR}/r ${PROJECT_BINARY_DIR}/lib
                           $<$<BOOL:${ISOKERN_WERROR}>:-Werror>
                   COMMAND ${CMAKE_COMMAND} -E touch ${r_library}/installed
                   DEPENDS ${package_files} ${package}/DESCRIPTION ${package}/NAMESPACE install.sh
                           ${PROJECT_SOURCE_DIR}/scripts/assemble_r.sh ${PROJECT_SOURCE_DIR}/scripts/forward_for_r.awk
                   COMMENT "Installing the R package" COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(isokern_r ALL DEPENDS ${r_library}/installed)
add_dependencies(isokern_r isokern fake_cuda)

# isokern_r_run(SUITE FOLDER DEVICE): runs the testthat files in the folder.
function(isokern_r_run suite folder device)
  set(name r.${suite}.${device})
  add_test(NAME ${name} COMMAND ${ISOKERN_RSCRIPT} ${CMAKE_CURRENT_SOURCE_DIR}/run.R ${folder})
  set(environment R_LIBS=${r_library} BUILD_DIR=${PROJECT_BINARY_DIR} ISOKERN_CACHE_DIR=${test_cache}
                  POCL_CACHE_DIR=${ISOKERN_POCL_CACHE})
  isokern_mark_run(${name} ${device})
  if(device STREQUAL fake_cuda)
    set(device cuda)
    # By default R looks first in the system's folders, which may hold a real driver.
    list(APPEND environment R_LD_LIBRARY_PATH=$<TARGET_FILE_DIR:fake_cuda>:${r_own_libraries} FAKE_CUDA_PTX_DIR=${ptx_folder})
  endif()
  set_tests_properties(${name} PROPERTIES TIMEOUT 900 ENVIRONMENT "ISOKERN_DEVICE=${device};${environment}")
endfunction()

foreach(device cuda fake_cuda opencl cpu interp)
  isokern_r_run(package ${package}/tests/testthat ${device})
  isokern_r_run(bindings ${CMAKE_CURRENT_SOURCE_DIR}/bindings ${device})
endforeach()
# It compiles packages, so it runs once, and chooses its devices itself.
isokern_r_run(linking ${CMAKE_CURRENT_SOURCE_DIR}/linking fake_cuda)
if(ISOKERN_BUILD_CLI AND ISOKERN_BUILD_CUDACXX)
  isokern_r_run(command ${CMAKE_CURRENT_SOURCE_DIR}/command cpu)
endif()
