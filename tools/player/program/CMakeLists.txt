# What takt_add_game links into a game's own program.
add_library(takt_game STATIC folder.c main.c ../describe.c ../no_hooks.c)
add_library(takt::takt_game ALIAS takt_game)
takt_configure(takt_game)
target_include_directories(takt_game PRIVATE "${PROJECT_SOURCE_DIR}/src"
                           PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>")
target_link_libraries(takt_game PUBLIC takt)
include(AddGame)
