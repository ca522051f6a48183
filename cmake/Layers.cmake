# The engine is one static library, made of one object library for each folder under src/.

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

add_library(takt STATIC)
add_library(takt::takt ALIAS takt)
set_target_properties(takt PROPERTIES LINKER_LANGUAGE C)
target_include_directories(takt PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
# Fused multiply-adds round differently from one processor to the next, in a game's code as in the engine's.
target_compile_options(takt PUBLIC -ffp-contract=off)
target_link_libraries(takt PUBLIC m)

if(MINGW)
  # Programs start in src/platform/windows/start.c, need no DLL of the compiler's, and have the stack that Linux gives.
  set(mingw_link_flags -Wl,--wrap=main -Wl,--undefined=main,--undefined=__wrap_main -static -Wl,--stack,8388608
                       -Wl,--no-insert-timestamp)
  target_link_options(takt PUBLIC ${mingw_link_flags})
  set_property(GLOBAL APPEND PROPERTY TAKT_PLAYER_FLAGS ${mingw_link_flags})
endif()

# Gives a target the language standard, warnings and floating-point rules of the project.
function(takt_configure target)
  set_target_properties(${target} PROPERTIES C_STANDARD 17 C_STANDARD_REQUIRED ON C_VISIBILITY_PRESET hidden)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/include")
  target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno -Wall -Wextra -Wshadow -Wundef
                         -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wno-missing-field-initializers)
  if(TAKT_WARNINGS_AS_ERRORS)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
endfunction()

# Makes the object library takt_NAME from every C file in and below the calling folder, and adds it to the engine.
# LIBRARIES are what the folder links, and EXCLUDE matches the paths from the folder that are left out.
function(takt_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" EXCLUDE LIBRARIES)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.c)
  if(layer_EXCLUDE)
    list(FILTER sources EXCLUDE REGEX "${layer_EXCLUDE}")
  endif()
  add_library(takt_${name} OBJECT ${sources})
  takt_configure(takt_${name})
  target_include_directories(takt_${name} PRIVATE "${PROJECT_SOURCE_DIR}/src")
  target_link_libraries(takt_${name} PRIVATE ${layer_LIBRARIES})
  target_sources(takt PRIVATE $<TARGET_OBJECTS:takt_${name}>)
  target_link_libraries(takt PUBLIC ${layer_LIBRARIES})
endfunction()

macro(takt_add_folder folder)
  file(GLOB found CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${folder}/CMakeLists.txt")
  if(found)
    add_subdirectory(${folder})
  endif()
endmacro()
