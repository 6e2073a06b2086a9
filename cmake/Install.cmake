# The installed package. Every path in it is relative, so the prefix can be moved.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/isokern)
set(pkgconfig_dir ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
get_target_property(library_type isokern TYPE)

install(TARGETS isokern EXPORT isokern)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/isokern TYPE INCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_SOURCE_DIR}/README.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/isokern)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/isokern)

if(TARGET isokern_cli)
  file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set_target_properties(isokern_cli PROPERTIES
                        INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${bin_to_lib}")
  install(TARGETS isokern_cli)
endif()

install(EXPORT isokern NAMESPACE isokern:: FILE isokern-targets.cmake DESTINATION ${package_dir})
configure_file(${CMAKE_CURRENT_LIST_DIR}/isokern-config.cmake.in package/isokern-config.cmake @ONLY)
write_basic_package_version_file(package/isokern-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/package/isokern-config.cmake
              ${PROJECT_BINARY_DIR}/package/isokern-config-version.cmake DESTINATION ${package_dir})

file(RELATIVE_PATH pkgconfig_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
set(pkgconfig_cflags "")
set(pkgconfig_libs "")
if(library_type STREQUAL STATIC_LIBRARY)
  # Not in Libs.private: with no shared library installed, every link needs these. A C compiler does not add
  # the C++ runtime by itself.
  set(system_libraries ${CMAKE_DL_LIBS} ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(FILTER system_libraries INCLUDE REGEX "^(dl|m|(std)?c\\+\\+)$")
  if(WIN32)
    list(APPEND system_libraries synchronization)
  endif()
  list(TRANSFORM system_libraries PREPEND -l)
  list(JOIN system_libraries " " pkgconfig_libs)
  set(pkgconfig_libs " ${pkgconfig_libs} -pthread")
  set(pkgconfig_cflags " -DISOKERN_STATIC")
endif()
configure_file(${CMAKE_CURRENT_LIST_DIR}/isokern.pc.in package/isokern.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/package/isokern.pc DESTINATION ${pkgconfig_dir})
if(TARGET isokern_cudart)
  configure_file(${CMAKE_CURRENT_LIST_DIR}/isokern-cudart.pc.in package/isokern-cudart.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/package/isokern-cudart.pc DESTINATION ${pkgconfig_dir})
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(${CMAKE_CURRENT_LIST_DIR}/Package.cmake)
endif()
