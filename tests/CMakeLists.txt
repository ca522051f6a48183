# Every NAME_test.c below this folder is one cmocka program. A folder's other C files are shared by its programs,
# and those in support/ by all. Folders named fixtures hold data.

find_library(CMOCKA_LIBRARY cmocka REQUIRED)
file(GLOB support CONFIGURE_DEPENDS support/*.c)
file(GLOB programs CONFIGURE_DEPENDS */*_test.c)

foreach(program IN LISTS programs)
  get_filename_component(folder "${program}" DIRECTORY)
  get_filename_component(group "${folder}" NAME)
  get_filename_component(name "${program}" NAME_WE)
  file(GLOB shared CONFIGURE_DEPENDS "${folder}/*.c")
  list(FILTER shared EXCLUDE REGEX "_test\\.c$")
  set(target ${group}_${name})
  add_executable(${target} "${program}" ${shared} ${support})
  takt_configure(${target})
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  target_include_directories(${target} PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/src")
  target_compile_definitions(${target} PRIVATE "TAKT_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\""
                                               "TAKT_BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")
  target_link_libraries(${target} PRIVATE takt "${CMOCKA_LIBRARY}")
  add_test(NAME ${target} COMMAND ${target})
endforeach()
