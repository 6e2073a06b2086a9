# Each script installs the build, and uses it from outside the tree as a user would.
set(scripts find_package pkg_config c_abi examples doc_samples)
if(BUILD_SHARED_LIBS)
  list(APPEND scripts shared_library)
endif()
if(ISOKERN_BUILD_CLI)
  list(APPEND scripts command)
endif()
if(ISOKERN_BUILD_CUDACXX)
  list(APPEND scripts cudacxx)
endif()

foreach(script IN LISTS scripts)
  add_test(NAME package.${script} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh)
  set_tests_properties(package.${script} PROPERTIES LABELS package ENVIRONMENT
    "BUILD_DIR=${PROJECT_BINARY_DIR};LIBDIR=${CMAKE_INSTALL_LIBDIR};CXX=${CMAKE_CXX_COMPILER}")
endforeach()
