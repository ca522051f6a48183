# Tests are found by their names, one folder down. Folders named fixtures hold data.
#
#   NAME_test.c              a cmocka program. The folder's other C files, and those in support/, are linked with it.
#   NAME_test.py             a unittest module. TAKT_BINARY_DIR, CC and CFLAGS are in its environment.
#   cross/NAME_test.py       the same, but it needs another toolchain or a build of its own, so only a step of .ci/run runs it.
#   determinism/NAME_hash.c  a plain program whose output must be the same in every build, the 32-bit one included.

function(takt_configure_test target)
  takt_configure(${target})
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  target_include_directories(${target} PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/src")
  target_compile_definitions(${target} PRIVATE "TAKT_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\""
                                               "TAKT_BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")
  target_link_libraries(${target} PRIVATE takt)
endfunction()

# Sets `group` to a test's folder, and `name` to FOLDER_FILE.
macro(takt_name_test file)
  get_filename_component(group "${file}" DIRECTORY)
  get_filename_component(name "${file}" NAME_WE)
  set(name ${group}_${name})
endmacro()

# Links a test with the C files of a folder that are not tests themselves, which are compiled once.
function(takt_link_shared target folder)
  file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.c")
  list(FILTER sources EXCLUDE REGEX "_(test|hash)\\.c$")
  if(NOT sources)
    return()
  endif()
  if(NOT TARGET ${folder}_shared)
    add_library(${folder}_shared OBJECT ${sources})
    takt_configure_test(${folder}_shared)
  endif()
  target_link_libraries(${target} PRIVATE ${folder}_shared)
endfunction()

file(GLOB programs CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" determinism/*_hash.c)
foreach(program IN LISTS programs)
  takt_name_test("${program}")
  add_executable(${name} "${program}")
  takt_configure_test(${name})
  takt_link_shared(${name} ${group})
  add_test(NAME ${name} COMMAND ${name})
endforeach()

if(TAKT_SIMULATION_ONLY)
  return()
endif()

find_library(CMOCKA_LIBRARY cmocka REQUIRED)
file(GLOB programs CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*_test.c)
foreach(program IN LISTS programs)
  takt_name_test("${program}")
  add_executable(${name} "${program}")
  takt_configure_test(${name})
  takt_link_shared(${name} ${group})
  takt_link_shared(${name} support)
  if(name STREQUAL "cli_overlay_test")
    file(GLOB overlay CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/tools/cli/overlay/*.c")
    target_sources(${name} PRIVATE ${overlay} "${PROJECT_SOURCE_DIR}/tools/cli/work_folder.c")
    target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}/tools/cli")
  endif()
  if(group STREQUAL "bindings")
    takt_link_shared(${name} lua)
  endif()
  target_link_libraries(${name} PRIVATE "${CMOCKA_LIBRARY}")
  add_test(NAME ${name} COMMAND ${name})
endforeach()

# For support/comma_locale.h.
add_custom_command(OUTPUT locales/de_DE/LC_NUMERIC
                   COMMAND "${CMAKE_COMMAND}" -E make_directory locales
                   COMMAND localedef --inputfile=de_DE --charmap=ISO-8859-1 locales/de_DE)
add_custom_target(comma_locale DEPENDS locales/de_DE/LC_NUMERIC)
add_dependencies(support_shared comma_locale)

find_program(TAKT_PYTHON python3 REQUIRED)
file(GLOB modules CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*_test.py)
list(FILTER modules EXCLUDE REGEX "^cross/")
foreach(module IN LISTS modules)
  takt_name_test("${module}")
  add_test(NAME ${name} COMMAND "${TAKT_PYTHON}" -B -m unittest "${module}"
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(${name} PROPERTIES ENVIRONMENT
                       "TAKT_BINARY_DIR=${PROJECT_BINARY_DIR};CC=${CMAKE_C_COMPILER};CFLAGS=${CMAKE_C_FLAGS}")
endforeach()
