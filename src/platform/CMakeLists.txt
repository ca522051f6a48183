find_package(SDL2 REQUIRED)
find_package(Threads REQUIRED)
takt_layer(platform LIBRARIES SDL2::SDL2 Threads::Threads ${CMAKE_DL_LIBS})
target_compile_definitions(takt_platform PRIVATE _GNU_SOURCE _FILE_OFFSET_BITS=64)
