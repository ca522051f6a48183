# `cmake --install` copies the takt program, the library and its headers, with files for find_package and pkg-config.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/takt")
install(TARGETS takt_cli)
install(TARGETS takt EXPORT takt-targets INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY include/takt TYPE INCLUDE)
install(EXPORT takt-targets NAMESPACE takt:: DESTINATION "${package_dir}")

write_basic_package_version_file(takt-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/takt-config.cmake "${PROJECT_BINARY_DIR}/takt-config-version.cmake" DESTINATION "${package_dir}")

# Paths are relative to the file, so that an installed tree can move.
file(RELATIVE_PATH include_from_lib "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(cmake/takt.pc.in takt.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/takt.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
