if(CMAKE_CROSSCOMPILING)
  return() # They build and run programs for this machine.
endif()

# Each script installs the build, and uses it from outside the tree as a user would.
set(scripts find_package pkg_config c_abi examples library_example doc_samples)
if(BUILD_SHARED_LIBS)
  list(APPEND scripts shared_library abi)
endif()
if(ISOKERN_BUILD_CLI)
  list(APPEND scripts command archives)
endif()
if(ISOKERN_BUILD_CUDACXX)
  list(APPEND scripts cudacxx standard_headers)
  if(ISOKERN_BUILD_CLI)
    list(APPEND scripts bind)
  endif()
endif()

foreach(script IN LISTS scripts)
  add_test(NAME package.${script} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh)
  set_tests_properties(package.${script} PROPERTIES LABELS package ENVIRONMENT
    "BUILD_DIR=${PROJECT_BINARY_DIR};LIBDIR=${CMAKE_INSTALL_LIBDIR};CXX=${CMAKE_CXX_COMPILER}")
endforeach()
