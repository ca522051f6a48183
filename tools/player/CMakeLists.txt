# All of the player is in a library, so that a game in C can be linked with it too.
add_library(takt_player_main STATIC describe.c main.c no_hooks.c)
takt_configure(takt_player_main)
target_include_directories(takt_player_main PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(takt_player_main PUBLIC takt)

add_executable(takt_player no_hooks.c)
takt_configure(takt_player)
set_target_properties(takt_player PROPERTIES OUTPUT_NAME player)
target_link_libraries(takt_player PRIVATE takt_player_main)
