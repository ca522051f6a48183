# The baseline is a program of its own, so that it loads nothing of the engine.
add_executable(startup_bare "${CMAKE_CURRENT_LIST_DIR}/startup/bare.c")
takt_configure(startup_bare)
set_target_properties(startup_bare PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(startup_bare PRIVATE SDL2::SDL2)
add_dependencies(${target} startup_bare takt_cli)
target_compile_definitions(${target} PRIVATE _GNU_SOURCE)
