# What a browser's player has besides its code: the flags that link it, and the page.

set(flags
    -Os -msimd128 --no-entry -sENVIRONMENT=web -sMODULARIZE=1 -sEXPORT_NAME=createPlayer
    -sEXPORTED_FUNCTIONS=_player_create,_player_frame,_player_failure,_player_write_replay,_malloc,_free
    -sEXPORTED_RUNTIME_METHODS=ccall,FS -sINCOMING_MODULE_JS_API=wasmBinary,canvas
    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0
    -sALLOW_MEMORY_GROWTH=1 -sINITIAL_MEMORY=33554432 -sTOTAL_STACK=8388608 -sDYNAMIC_EXECUTION=0)
set(library "${PROJECT_SOURCE_DIR}/src/platform/web/library.js")
target_link_options(takt_player PRIVATE ${flags} "--js-library=${library}")
set_property(TARGET takt_player APPEND PROPERTY LINK_DEPENDS "${library}")
set_property(GLOBAL APPEND PROPERTY TAKT_PLAYER_FLAGS ${flags} --js-library=@SDK@/library.js)

install(FILES index.html page.css page.js devices.js "$<TARGET_FILE:takt_player>"
        "$<TARGET_FILE_DIR:takt_player>/player.wasm"
        DESTINATION "${TAKT_PLAYER_DESTINATION}" COMPONENT player)
install(FILES "${library}" DESTINATION "${TAKT_PLAYER_DESTINATION}/sdk" COMPONENT player)
