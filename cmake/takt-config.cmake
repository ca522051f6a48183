# Read by find_package(takt), which gives the target takt::takt.

include(CMakeFindDependencyMacro)
find_dependency(SDL2)
find_dependency(Threads)
include("${CMAKE_CURRENT_LIST_DIR}/takt-targets.cmake")
