find_package(Threads REQUIRED)

# The files here serve every system, and each subfolder one kind.
if(WIN32)
  set(other_systems "^(posix|web)/")
else()
  set(other_systems "^(windows|web)/")
endif()
takt_layer(platform EXCLUDE "${other_systems}" LIBRARIES ${TAKT_SDL_LIBRARIES} Threads::Threads ${CMAKE_DL_LIBS})
target_compile_definitions(takt_platform PRIVATE _GNU_SOURCE _FILE_OFFSET_BITS=64)
