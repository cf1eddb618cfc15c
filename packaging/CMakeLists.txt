include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# Building `pzl` builds all that is installed with it.
add_dependencies(pzl pzl_api)
install(TARGETS pzl)
install(TARGETS pzl_api EXPORT pzl INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/api/include/ TYPE INCLUDE)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/pzl)
install(EXPORT pzl NAMESPACE pzl:: FILE pzlConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(pzlConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/pzlConfigVersion.cmake DESTINATION ${package_folder})

install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ ${PROJECT_SOURCE_DIR}/examples TYPE DOC
        USE_SOURCE_PERMISSIONS)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/editors DESTINATION ${CMAKE_INSTALL_DATADIR}/pzl
        PATTERN node_modules EXCLUDE PATTERN *.vsix EXCLUDE)

# The manuals are written by a program of the build, which a cross build cannot run.
if(NOT CMAKE_CROSSCOMPILING)
  add_executable(pzl_write_manuals manuals.cpp)
  pzl_configure(pzl_write_manuals)
  pzl_strict_warnings(pzl_write_manuals)
  target_link_libraries(pzl_write_manuals PRIVATE pzl_cli)
  add_custom_command(OUTPUT pzl.1.gz pzl.bash
    COMMAND pzl_write_manuals ${CMAKE_CURRENT_BINARY_DIR}
    COMMAND gzip -9nf pzl.1
    DEPENDS pzl_write_manuals VERBATIM)
  add_custom_target(pzl_manuals DEPENDS pzl.1.gz pzl.bash)
  add_dependencies(pzl pzl_manuals)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/pzl.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/pzl.bash RENAME pzl
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The pzl authors")
set(CPACK_PACKAGE_DESCRIPTION
    "Write a puzzle's rules in a few lines, and pzl draws a solution, counts them all\nexactly and shows why. The package has the command and the C++ library.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
include(CPack)
