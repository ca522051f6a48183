# Every NAME_bench.c is the program NAME_bench, which `./dev bench NAME` runs. Other C files named NAME_*.c are part of
# it. If there is a NAME.cmake, it is included with `target` set, to add what only that group needs.

find_package(SDL2 REQUIRED)

add_library(bench_harness OBJECT harness.c)
takt_configure(bench_harness)
add_custom_target(benchmarks)

file(GLOB programs CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *_bench.c)
foreach(program IN LISTS programs)
  string(REGEX REPLACE "_bench\\.c$" "" group "${program}")
  set(target ${group}_bench)
  file(GLOB sources CONFIGURE_DEPENDS "${group}_*.c")
  add_executable(${target} ${sources})
  takt_configure(${target})
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  target_compile_definitions(${target} PRIVATE "TAKT_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\""
                                               "TAKT_BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")
  target_link_libraries(${target} PRIVATE bench_harness takt SDL2::SDL2)
  add_dependencies(benchmarks ${target})
  file(GLOB extra CONFIGURE_DEPENDS "${group}.cmake")
  if(extra)
    include("${extra}")
  endif()
endforeach()
