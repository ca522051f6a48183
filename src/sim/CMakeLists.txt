takt_layer(sim)

set(deciding "${PROJECT_SOURCE_DIR}/cmake/Lua.cmake")
foreach(folder base content ecs sim modules lua)
  set(path "${PROJECT_SOURCE_DIR}/src/${folder}")
  file(GLOB_RECURSE found CONFIGURE_DEPENDS "${path}/*.c" "${path}/*.h" "${path}/*.lua")
  list(APPEND deciding ${found})
endforeach()
list(FILTER deciding EXCLUDE REGEX "\\.d\\.lua$")
list(JOIN deciding "\n" lines)
set(list "${CMAKE_CURRENT_BINARY_DIR}/deciding.txt")
file(GENERATE OUTPUT "${list}" CONTENT "${lines}\n")

set(script "${PROJECT_SOURCE_DIR}/cmake/SimulationVersion.cmake")
add_custom_command(
  OUTPUT version.c
  COMMAND "${CMAKE_COMMAND}" "-DLIST=${list}" -DOUTPUT=version.c -P "${script}"
  DEPENDS ${deciding} "${list}" "${script}"
  VERBATIM)
target_sources(takt_sim PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/version.c")
