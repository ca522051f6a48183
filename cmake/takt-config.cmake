# Read by find_package(takt), which gives the target takt::takt and the function takt_add_game.

include(CMakeFindDependencyMacro)
find_dependency(SDL2)
find_dependency(Threads)
include("${CMAKE_CURRENT_LIST_DIR}/takt-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/AddGame.cmake")
