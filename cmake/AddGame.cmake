# takt_add_game(TARGET [SOURCES file...] [FOLDER folder])
#
# Makes the program TARGET from a game's folder, by default the calling one, and from its C or C++ SOURCES, if it has
# any. Each build copies the game's files to games/NAME beside the program NAME, where takt_game_folder finds them.

cmake_policy(VERSION 3.22)

# Appends to `files` what a game needs of the files in and below FROM/PATH.
function(_takt_list_game_files path)
  string(REGEX REPLACE "[][*?]" "[\\0]" pattern "${FROM}/${path}")
  file(GLOB entries RELATIVE "${FROM}" "${pattern}*")
  list(FILTER entries EXCLUDE REGEX "(^|/)(\\.[^/]*|CMake[^/]*)$|\\.(c|cc|cpp|h|hpp|cmake|bak|orig)$|[~#]$|^tests$")
  foreach(entry IN LISTS entries)
    if(NOT IS_DIRECTORY "${FROM}/${entry}")
      list(APPEND files "${entry}")
    elseif(NOT EXISTS "${FROM}/${entry}/CMakeCache.txt" AND NOT "${FROM}/${entry}" STREQUAL TO)
      _takt_list_game_files("${entry}/")
    endif()
  endforeach()
  set(files "${files}" PARENT_SCOPE)
endfunction()

# As a script, it does that copying. It removes only files that it copied before, which it notes in the file COPIED.
if(CMAKE_SCRIPT_MODE_FILE)
  file(MAKE_DIRECTORY "${TO}")
  file(REAL_PATH "${FROM}" FROM)
  file(REAL_PATH "${TO}" TO)
  if(FROM STREQUAL TO)
    return()
  endif()
  _takt_list_game_files("")
  if(EXISTS "${COPIED}")
    file(READ "${COPIED}" stale)
    list(REMOVE_ITEM stale "" ${files})
    foreach(file IN LISTS stale)
      file(REMOVE "${TO}/${file}")
    endforeach()
  endif()
  foreach(file IN LISTS files)
    configure_file("${FROM}/${file}" "${TO}/${file}" COPYONLY)
  endforeach()
  file(WRITE "${COPIED}" "${files}")
  return()
endif()

function(takt_add_game target)
  cmake_parse_arguments(PARSE_ARGV 1 game "" FOLDER SOURCES)
  if(DEFINED game_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "takt_add_game takes SOURCES and FOLDER after the target, not \"${game_UNPARSED_ARGUMENTS}\"")
  endif()
  get_filename_component(folder "./${game_FOLDER}" ABSOLUTE)
  if(IS_ABSOLUTE "${game_FOLDER}")
    set(folder "${game_FOLDER}")
  endif()
  if(NOT IS_DIRECTORY "${folder}" OR NOT (game_SOURCES OR EXISTS "${folder}/main.lua"))
    message(FATAL_ERROR "takt_add_game: ${folder} must be a folder, with a main.lua unless SOURCES are given")
  elseif(EXISTS "${folder}/CMakeCache.txt" OR folder STREQUAL CMAKE_BINARY_DIR)
    message(FATAL_ERROR "takt_add_game: ${folder} is both the game's folder and a build's; use cmake -B build")
  endif()
  if(NOT game_SOURCES)
    set(game_SOURCES "${CMAKE_CURRENT_BINARY_DIR}/${target}_program.c") # CMake wants a program to have one
    file(CONFIGURE OUTPUT "${game_SOURCES}" CONTENT "#include <takt_game.h>\n")
  endif()

  add_executable(${target} ${game_SOURCES})
  target_link_libraries(${target} PRIVATE takt::takt_game)
  add_custom_target(${target}_files
    COMMAND "${CMAKE_COMMAND}" "-DFROM=${folder}"
            "-DTO=$<TARGET_FILE_DIR:${target}>/games/$<TARGET_FILE_BASE_NAME:${target}>"
            "-DCOPIED=${CMAKE_CURRENT_BINARY_DIR}/${target}_files.txt" -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    VERBATIM)
  add_dependencies(${target} ${target}_files)
endfunction()
