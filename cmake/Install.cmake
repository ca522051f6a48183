# What `cmake --install` copies, and CPack packs. Nothing installed holds a path, so an installed tree can move.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
include(Licenses)
include(ManPage)

set(TAKT_PLAYERS_DIR "${PROJECT_BINARY_DIR}/share/takt/players" CACHE PATH "The players to install, if it exists")

install(TARGETS takt_cli)
install(DIRECTORY include/takt TYPE INCLUDE)
install(DIRECTORY "${TAKT_PLAYERS_DIR}/" DESTINATION share/takt/players USE_SOURCE_PERMISSIONS OPTIONAL)
install(DIRECTORY templates DESTINATION share/takt PATTERN .takt EXCLUDE)
file(GLOB_RECURSE stubs CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/lua/*.d.lua")
install(FILES ${stubs} DESTINATION share/takt/lua)
install(DIRECTORY docs TYPE DOC)
install(FILES README.md LICENSE TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)
takt_install_licenses("${CMAKE_INSTALL_DOCDIR}/licenses" Unspecified)

# On Windows, the library is the one in the player's sdk folder.
if(NOT WIN32)
  takt_write_man_page("${PROJECT_BINARY_DIR}/takt.1")
  install(FILES "${PROJECT_BINARY_DIR}/takt.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
  install(FILES tools/cli/completion/takt.bash DESTINATION share/bash-completion/completions RENAME takt)
  install(FILES tools/cli/completion/_takt DESTINATION share/zsh/site-functions)

  set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/takt")
  install(TARGETS takt takt_game EXPORT takt-targets INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
  install(FILES tools/player/program/takt_game.h TYPE INCLUDE)
  install(EXPORT takt-targets NAMESPACE takt:: DESTINATION "${package_dir}")
  write_basic_package_version_file(takt-config-version.cmake COMPATIBILITY SameMinorVersion)
  install(FILES cmake/takt-config.cmake cmake/AddGame.cmake "${PROJECT_BINARY_DIR}/takt-config-version.cmake"
          DESTINATION "${package_dir}")

  file(RELATIVE_PATH include_from_lib "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
  configure_file(cmake/takt.pc.in takt.pc @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/takt.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endif()

include(Package)
