# Finds the source of Lua, which src/lua/vm/interpreter.c compiles, and sets TAKT_LUA_SOURCES to the folder of lua.h.
# The version is pinned because it is part of the simulation's: another one may order table keys differently.

include(SourcePackage)

set(TAKT_LUA_SOURCE_DIR "$ENV{TAKT_LUA_SOURCE_DIR}" CACHE PATH "An unpacked Lua 5.4.4 to use in place of a download")

set(lua_root "${TAKT_LUA_SOURCE_DIR}")
if(NOT lua_root)
  takt_source_package(lua_root
    PACKAGE lua5.4
    ARCHIVE lua5.4_5.4.4.orig.tar.gz
    SHA256 164c7849653b80ae67bec4b7473b884bf5cc8d2dca05653475ec2ed27b9ebf61
    URL https://www.lua.org/ftp/lua-5.4.4.tar.gz
    PATCHES 0004-cve-2022-28805.patch 0005-cve-2022-33099.patch)
endif()
if(NOT lua_root)
  message(FATAL_ERROR "Lua's source could not be fetched, and the system's Lua would not repeat from run to run. "
          "Get https://www.lua.org/ftp/lua-5.4.4.tar.gz, unpack it, and set TAKT_LUA_SOURCE_DIR to that folder.")
endif()

set(TAKT_LUA_SOURCES "${lua_root}/src")
if(EXISTS "${lua_root}/lvm.c")
  set(TAKT_LUA_SOURCES "${lua_root}")
endif()
if(EXISTS "${TAKT_LUA_SOURCES}/lvm.c")
  file(STRINGS "${TAKT_LUA_SOURCES}/lua.h" lua_version REGEX "^#define LUA_VERSION_(MINOR|RELEASE)[ \t]+\"4\"")
endif()
list(LENGTH lua_version lua_version_parts)
if(NOT lua_version_parts EQUAL 2)
  message(FATAL_ERROR "${lua_root} does not hold the source of Lua 5.4.4. Correct or clear TAKT_LUA_SOURCE_DIR.")
endif()
