if(NOT ISOKERN_BUILD_PLUGINS)
  return()
endif()

isokern_test_executable(plugin_tests SOURCES plugin_test.cpp LIBRARIES test_device_main test_process)
add_dependencies(plugin_tests isokern_cuda_plugin isokern_cpu_plugin isokern_interp_plugin)
set(path ISOKERN_PLUGIN_PATH=${drive}$<TARGET_FILE_DIR:isokern_cpu_plugin>)
foreach(device IN LISTS devices)
  isokern_add_run(plugin_tests ${device} ISOKERN_DEVICE=${device} ${path})
endforeach()
isokern_add_fake_cuda_run(plugin_tests fake_cuda ${path})

if(ISOKERN_BUILD_CLI AND NOT CMAKE_CROSSCOMPILING)
  add_test(NAME package.plugins COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/outside.sh)
  set_tests_properties(package.plugins PROPERTIES LABELS package ENVIRONMENT
                       "BUILD_DIR=${PROJECT_BINARY_DIR};LIBDIR=${CMAKE_INSTALL_LIBDIR}")
endif()
