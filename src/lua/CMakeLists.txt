include(Lua)

takt_layer(lua)
target_include_directories(takt_lua SYSTEM PRIVATE "${TAKT_LUA_SOURCES}")
target_compile_definitions(takt_lua PRIVATE "LUA_USER_H=\"lua/vm/config.h\"")
if(WIN32)
  # The only way to keep luaconf.h from falling back to C89, which computes and formats numbers differently.
  target_compile_definitions(takt_lua PRIVATE _WIN32_WCE)
endif()

# Each script becomes tk_lua_NAME_source. A NAME.d.lua only declares, for editors.
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS vm/*.lua callbacks/*.lua testing/*.lua bindings/*.lua reload/*.lua)
list(FILTER scripts EXCLUDE REGEX "\\.d\\.lua$")
foreach(script IN LISTS scripts)
  get_filename_component(name "${script}" NAME_WE)
  takt_embed(takt_lua tk_lua_${name}_source "${script}")
endforeach()

# gcc would merge the jumps that end Lua's instructions into a few, which the processor predicts worse.
set_source_files_properties(vm/interpreter.c PROPERTIES COMPILE_OPTIONS
                            "$<$<C_COMPILER_ID:GNU>:-fno-crossjumping;-fno-gcse>")
