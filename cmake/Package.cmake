# `cpack` makes a .deb and a tarball of what Install.cmake installs, or for Windows a zip.

string(TOLOWER "takt-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_PACKAGE_FILE_NAME)
set(CPACK_PACKAGE_CONTACT "The Takt authors <maintainers@takt.invalid>" CACHE STRING "The maintainer of the packages")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "small, fast, deterministic game engine for Lua and C")
set(CPACK_PACKAGE_DESCRIPTION "The takt command makes, runs, tests and exports games. This package also has the
library and its headers, and the players that games are exported with.")
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};takt;Unspecified;/")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_SOURCE_GENERATOR "")

find_program(TAKT_DPKG_SHLIBDEPS dpkg-shlibdeps)
if(WIN32)
  set(CPACK_GENERATOR ZIP)
elseif(TAKT_DPKG_SHLIBDEPS)
  set(CPACK_GENERATOR DEB TGZ)
else()
  set(CPACK_GENERATOR TGZ)
endif()

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# SDL loads GL at run time, where dpkg-shlibdeps does not see it; a screenshot with no display needs EGL.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, libegl1")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gcc | c-compiler, libc6-dev, libgl1-mesa-dri, libsdl2-dev, libjansson-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, pkg-config, emscripten, gcc-mingw-w64-x86-64-win32")
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/DebianLayout.cmake")

include(CPack)
