# The component `player`: all that `takt export` needs for the target TAKT_PLAYER, in TAKT_PLAYER_DESTINATION.
#
#   player*     the program that plays a Lua game
#   licenses/   of everything in it
#   sdk/        for a C game: the static libraries, and in `link` the compiler and then its arguments, one a line.
#               @SOURCES@ there stands for the game's files, and @SDK@ for that folder.

set(folder "${TAKT_PLAYER_DESTINATION}")
if(NOT EMSCRIPTEN) # tools/player/web installs its own
  install(TARGETS takt_player DESTINATION "${folder}" COMPONENT player)
endif()

include(Licenses)
takt_install_licenses("${folder}/licenses" player)

install(FILES "$<TARGET_FILE:takt>" "$<TARGET_FILE:jansson>" "$<TARGET_FILE:takt_player_main>"
        DESTINATION "${folder}/sdk" COMPONENT player)

# A folder that sets flags for takt_player adds those that a C game's player needs too to this global property.
get_property(flags GLOBAL PROPERTY TAKT_PLAYER_FLAGS)
get_filename_component(compiler "${CMAKE_C_COMPILER}" NAME)
if(EMSCRIPTEN)
  # Debian's emcc needs Debian's Node modules, which another build of Node does not look for.
  list(PREPEND compiler env NODE_PATH=/usr/share/nodejs)
else()
  install(FILES "$<TARGET_FILE:takt_sdl>" DESTINATION "${folder}/sdk" COMPONENT player)
  set(sdl @SDK@/libSDL2.a)
  list(APPEND flags -s -Wl,--gc-sections)
  target_link_options(takt_player PRIVATE -Wl,--gc-sections)
endif()
set(lines ${compiler} -O2 -std=gnu17 -ffp-contract=off @SOURCES@ @SDK@/libtakt_player_main.a @SDK@/libtakt.a
          @SDK@/libjansson.a ${sdl} ${TAKT_SDL_SYSTEM_LIBRARIES} -lm ${flags})
list(JOIN lines "\n" lines)
file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/link" CONTENT "${lines}\n")
install(FILES "${PROJECT_BINARY_DIR}/link" DESTINATION "${folder}/sdk" COMPONENT player)
