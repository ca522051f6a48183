#include <takt/lua.h>

takt_result takt_lua_reload(takt_sim *sim, const char *const *paths, int32_t count) {
    (void)sim, (void)paths, (void)count;
    return takt_error_set(TAKT_ERROR_GAME, "scripts cannot be reloaded yet");
}
