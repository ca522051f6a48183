# WebAssembly, with the Emscripten whose emcc is on PATH.

find_program(TAKT_EMCC emcc NO_CMAKE_FIND_ROOT_PATH REQUIRED)
get_filename_component(emcc_folder "${TAKT_EMCC}" DIRECTORY)
find_file(TAKT_EMSCRIPTEN_TOOLCHAIN cmake/Modules/Platform/Emscripten.cmake NO_CMAKE_FIND_ROOT_PATH REQUIRED
          HINTS "${emcc_folder}" "${emcc_folder}/../share/emscripten")
include("${TAKT_EMSCRIPTEN_TOOLCHAIN}")
