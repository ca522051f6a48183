# stb, xxHash and the declarations of GL are headers alone, and the same for every target. A cross compiler must not see
# the rest of this system's headers, so it gets copies of these in a folder of their own.

function(_takt_find_header variable header package)
  find_path(${variable} "${header}" PATHS /usr/include /usr/local/include /opt/homebrew/include NO_CMAKE_FIND_ROOT_PATH
            DOC "The folder that holds ${header}")
  if(NOT ${variable})
    message(FATAL_ERROR "${header} is missing. Install ${package}, or set ${variable} to the folder that holds it.")
  endif()
  foreach(name IN ITEMS "${header}" ${ARGN})
    configure_file("${${variable}}/${name}" "${PROJECT_BINARY_DIR}/headers/${name}" COPYONLY)
  endforeach()
endfunction()

_takt_find_header(TAKT_STB_DIR stb/stb_image.h libstb-dev stb/stb_image_write.h stb/stb_truetype.h)
_takt_find_header(TAKT_XXHASH_DIR xxhash.h libxxhash-dev)
if(NOT TAKT_SIMULATION_ONLY AND NOT EMSCRIPTEN)
  _takt_find_header(TAKT_GLES_DIR GLES3/gl3.h libgles-dev GLES3/gl3platform.h KHR/khrplatform.h)
endif()
include_directories(SYSTEM "${PROJECT_BINARY_DIR}/headers")
