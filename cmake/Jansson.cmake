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

set(CMAKE_POLICY_DEFAULT_CMP0077 NEW) # so that jansson's options take these values
set(JANSSON_BUILD_DOCS OFF)
set(JANSSON_EXAMPLES OFF)
set(JANSSON_INSTALL OFF)
set(JANSSON_WITHOUT_TESTS ON)
add_subdirectory("${jansson_source}" jansson EXCLUDE_FROM_ALL)
target_compile_options(jansson PRIVATE -w)
target_include_directories(jansson SYSTEM INTERFACE "${PROJECT_BINARY_DIR}/jansson/include")
