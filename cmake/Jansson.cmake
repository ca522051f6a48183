# Makes `jansson` linkable: the system's library, or one built from source for a player, or for a target, such as
# 32-bit x86, that the system has none for.

if(NOT TAKT_PLAYER AND NOT CMAKE_CROSSCOMPILING)
  find_library(TAKT_JANSSON_LIBRARY jansson)
  if(TAKT_JANSSON_LIBRARY)
    return()
  elseif(NOT TAKT_SIMULATION_ONLY)
    message(FATAL_ERROR "The jansson library is missing. Install libjansson-dev, or run ./dev setup.")
  endif()
endif()

include(SourcePackage)
takt_source_package(jansson_source
  PACKAGE jansson
  ARCHIVE jansson_2.14.orig.tar.gz
  SHA256 c739578bf6b764aa0752db9a2fdadcfe921c78f1228c7ec0bb47fa804c55d17b
  URL https://github.com/akheron/jansson/archive/refs/tags/v2.14.tar.gz)
if(NOT jansson_source)
  message(FATAL_ERROR "There is no jansson library for this target, and its source could not be fetched.")
endif()

# Its own build would spend minutes probing a cross compiler for what every target here has.
set(HAVE_STDINT_H 1)
set(JSON_INLINE inline)
set(JSON_INT_T "long long")
set(JSON_STRTOINT strtoll)
set(JSON_INTEGER_FORMAT "\"lld\"")
set(JSON_HAVE_LOCALECONV 1)
set(JSON_HAVE_ATOMIC_BUILTINS 1)
set(JSON_HAVE_SYNC_BUILTINS 1)
configure_file("${jansson_source}/cmake/jansson_config.h.cmake" headers/jansson_config.h)
configure_file("${jansson_source}/src/jansson.h" headers/jansson.h COPYONLY)
file(CONFIGURE OUTPUT headers/jansson_private_config.h CONTENT "")

file(GLOB sources "${jansson_source}/src/*.c")
add_library(jansson STATIC ${sources})
target_compile_definitions(jansson PRIVATE HAVE_STDINT_H=1 HAVE_UNISTD_H HAVE_ATOMIC_BUILTINS __USE_MINGW_ANSI_STDIO=1)
target_compile_options(jansson PRIVATE -w)
