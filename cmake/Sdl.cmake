# Sets TAKT_SDL_LIBRARIES. A player links a static SDL, which loads its back ends at run time, so that an exported
# game needs only the C library to start; it is built once for each compiler, in the user's cache. Any other build
# links the system's SDL.

if(TAKT_HEADLESS OR EMSCRIPTEN)
  return()
endif()

if(NOT TAKT_PLAYER)
  find_package(SDL2 REQUIRED)
  set(TAKT_SDL_LIBRARIES SDL2::SDL2)
  return()
endif()

include(SourcePackage)

set(TAKT_SDL_SOURCE_DIR "$ENV{TAKT_SDL_SOURCE_DIR}" CACHE PATH "An unpacked SDL 2 to use in place of a download")
set(sdl_source "${TAKT_SDL_SOURCE_DIR}")
if(NOT sdl_source)
  takt_source_package(sdl_source
    PACKAGE libsdl2
    ARCHIVE libsdl2_2.26.5+dfsg.orig.tar.gz
    SHA256 b3f2c822151804125d08db94c65852f711c2e5df2145a59da120748dc32eb9c3)
endif()
if(NOT EXISTS "${sdl_source}/include/SDL.h")
  message(FATAL_ERROR "SDL's source could not be fetched. Unpack SDL 2.26 or a later SDL 2, and set "
                      "TAKT_SDL_SOURCE_DIR to it.")
endif()
set(TAKT_SDL_LICENSE "${sdl_source}/LICENSE.txt")
set(TAKT_SDL_LIBRARIES takt_sdl)

# SDL comes configured for Emscripten, which its own build would take minutes to probe.
if(EMSCRIPTEN)
  set(sdl_patterns . atomic audio audio/disk audio/dummy audio/emscripten cpuinfo events file haptic joystick
      joystick/emscripten loadso/dlopen render sensor stdlib thread thread/generic timer timer/unix video
      video/emscripten video/yuv2rgb)
  list(TRANSFORM sdl_patterns REPLACE ".+" "${sdl_source}/src/\\0/*.c")
  file(GLOB sources ${sdl_patterns})
  add_library(takt_sdl STATIC ${sources})
  set_target_properties(takt_sdl PROPERTIES OUTPUT_NAME SDL2)
  target_include_directories(takt_sdl SYSTEM PUBLIC "${sdl_source}/include")
  target_compile_definitions(takt_sdl PRIVATE SDL_RENDER_DISABLED=1 SDL_SENSOR_DISABLED=1 INTERFACE SDL_MAIN_HANDLED)
  target_compile_options(takt_sdl PRIVATE -Os -w)
  return()
endif()

set(sdl_off SHARED TEST RENDER POWER SENSOR LOCALE VULKAN RPATH CCACHE MMX 3DNOW RENDER_D3D SYSTEM_ICONV
            OSS JACK ESD ARTS NAS SNDIO LIBSAMPLERATE RPI VIVANTE KMSDRM WAYLAND_QT_TOUCH)
list(TRANSFORM sdl_off REPLACE ".+" "-DSDL_\\0=OFF" OUTPUT_VARIABLE sdl_options)
list(APPEND sdl_options -DSDL2_DISABLE_SDL2MAIN=ON -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_LIBDIR=lib
     "-DCMAKE_C_FLAGS_RELEASE=-O2 -DNDEBUG -w -ffunction-sections -fdata-sections")

# Configures, builds and installs SDL into PREFIX, unless it is there.
function(_takt_build_sdl prefix)
  file(LOCK "${prefix}.lock" GUARD FUNCTION)
  if(EXISTS "${prefix}/complete")
    return()
  endif()
  message(NOTICE "Building SDL for ${TAKT_PLAYER} into ${prefix}; this takes a few minutes, once")
  set(compiler "-DCMAKE_C_COMPILER=${CMAKE_C_COMPILER}")
  if(CMAKE_TOOLCHAIN_FILE)
    set(compiler "-DCMAKE_TOOLCHAIN_FILE=${CMAKE_TOOLCHAIN_FILE}")
  endif()
  cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
  set(work "${prefix}.build")
  set(configure -S "${sdl_source}" -B "${work}" -G "${CMAKE_GENERATOR}" "${compiler}" ${sdl_options}
                "-DCMAKE_INSTALL_PREFIX=${prefix}")
  set(build --build "${work}" --target install --parallel ${cores})
  foreach(stage configure build)
    execute_process(COMMAND "${CMAKE_COMMAND}" ${${stage}} RESULT_VARIABLE failed
                    OUTPUT_FILE "${prefix}.${stage}.log" ERROR_FILE "${prefix}.${stage}.log")
    if(failed)
      message(FATAL_ERROR "SDL did not ${stage}; see ${prefix}.${stage}.log")
    endif()
  endforeach()
  file(REMOVE_RECURSE "${work}")
  file(TOUCH "${prefix}/complete")
endfunction()

string(SHA256 sdl_key "${sdl_source};${sdl_options};${CMAKE_C_COMPILER_ID};${CMAKE_C_COMPILER_VERSION}")
string(SUBSTRING "${sdl_key}" 0 12 sdl_key)
set(sdl_prefix "${TAKT_CACHE_DIR}/libraries/sdl-${TAKT_PLAYER}-${CMAKE_SYSTEM_PROCESSOR}-${sdl_key}")
_takt_build_sdl("${sdl_prefix}")

# SDL's own pkg-config file knows which system libraries this build of it needs.
file(STRINGS "${sdl_prefix}/lib/pkgconfig/sdl2.pc" sdl_lines REGEX "^Libs")
string(REGEX MATCHALL " -(l[A-Za-z0-9_]+|pthread)" TAKT_SDL_SYSTEM_LIBRARIES "${sdl_lines}")
list(TRANSFORM TAKT_SDL_SYSTEM_LIBRARIES STRIP)
list(FILTER TAKT_SDL_SYSTEM_LIBRARIES EXCLUDE REGEX "SDL2|mingw32")
list(REMOVE_DUPLICATES TAKT_SDL_SYSTEM_LIBRARIES)

add_library(takt_sdl STATIC IMPORTED GLOBAL)
set_target_properties(takt_sdl PROPERTIES
  IMPORTED_LOCATION "${sdl_prefix}/lib/libSDL2.a"
  INTERFACE_INCLUDE_DIRECTORIES "${sdl_prefix}/include/SDL2"
  INTERFACE_COMPILE_DEFINITIONS SDL_MAIN_HANDLED
  INTERFACE_LINK_LIBRARIES "${TAKT_SDL_SYSTEM_LIBRARIES}")
