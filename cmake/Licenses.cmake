# takt_install_licenses(DESTINATION COMPONENT) installs the license of Takt, and of each library that this build compiles
# into it. Each text is taken from the library itself.

include_guard()

# Writes the part of a source file from FIRST to the end of that comment.
function(_takt_extract_license name file first)
  file(READ "${file}" text)
  string(FIND "${text}" "${first}" start)
  if(start EQUAL -1)
    message(FATAL_ERROR "${file} no longer holds its license after \"${first}\"")
  endif()
  string(SUBSTRING "${text}" ${start} -1 text)
  string(FIND "${text}" "*/" length)
  string(SUBSTRING "${text}" 0 ${length} text)
  string(REGEX REPLACE "\n ?\\*+ ?" "\n" text "${text}")
  file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/licenses/${name}.txt" CONTENT "${text}")
endfunction()

function(_takt_copy_license name file)
  configure_file("${file}" "${PROJECT_BINARY_DIR}/licenses/${name}.txt" COPYONLY)
endfunction()

get_directory_property(lua_sources DIRECTORY "${PROJECT_SOURCE_DIR}/src/lua" DEFINITION TAKT_LUA_SOURCES)
_takt_copy_license(takt "${PROJECT_SOURCE_DIR}/LICENSE")
_takt_copy_license(inter "${TAKT_DEFAULT_FONT_LICENSE}")
_takt_extract_license(lua "${lua_sources}/lua.h" "Copyright (C) 1994-2022 Lua.org, PUC-Rio.\n")
_takt_extract_license(stb "${TAKT_STB_DIR}/stb/stb_image.h" "This software is available under 2 licenses")
_takt_extract_license(xxhash "${TAKT_XXHASH_DIR}/xxhash.h" "xxHash - Extremely Fast Hash algorithm")
if(TAKT_PLAYER)
  _takt_copy_license(jansson "${jansson_source}/LICENSE")
endif()
if(TAKT_SDL_LICENSE)
  _takt_copy_license(sdl "${TAKT_SDL_LICENSE}")
endif()

# A toolchain's own run-time library is linked in too.
if(EMSCRIPTEN)
  find_file(TAKT_RUNTIME_LICENSE NAMES LICENSE copyright PATHS "${EMSCRIPTEN_ROOT_PATH}" /usr/share/doc/emscripten
            NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH REQUIRED DOC "The license of Emscripten's run-time library")
  _takt_copy_license(musl "${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT")
  # Most of Debian's file is about tests and tools, which are in no player, so it gives only Emscripten's own notice.
  file(READ "${TAKT_RUNTIME_LICENSE}" text)
  if(text MATCHES "\n\nFiles:\n \\*\n(([^\n]+\n)+).*\n(\nLicense: Expat\n([^\n]+\n)+)")
    set(text "${CMAKE_MATCH_1}${CMAKE_MATCH_3}")
  endif()
  file(WRITE "${PROJECT_BINARY_DIR}/licenses/emscripten.txt" "${text}")
elseif(MINGW)
  find_file(TAKT_RUNTIME_LICENSE copyright PATHS /usr/share/doc/mingw-w64-common
            NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH REQUIRED DOC "The license of MinGW-w64's run-time library")
  _takt_copy_license(mingw-w64 "${TAKT_RUNTIME_LICENSE}")
endif()

function(takt_install_licenses destination component)
  install(DIRECTORY "${PROJECT_BINARY_DIR}/licenses/" DESTINATION "${destination}" COMPONENT ${component})
endfunction()
