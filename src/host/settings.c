#include "host/settings.h"

#include <stdlib.h>

#include "base/error.h"
#include "host/game_files.h"
#include "platform/clock.h"
#include "platform/files.h"

static const size_t text_fields[] = {
    offsetof(takt_app_desc, window_title), offsetof(takt_app_desc, input_script), offsetof(takt_app_desc, screenshot),
    offsetof(takt_app_desc, game_dir),     offsetof(takt_app_desc, record),       offsetof(takt_app_desc, replay),
    offsetof(takt_app_desc, id),           offsetof(takt_app_desc, icon),
};

static const char **text_field(takt_app_desc *desc, int32_t index) {
    return (const char **)((char *)desc + text_fields[index]);
}

static takt_result check_range(const char *field, int64_t value, int64_t max) {
    if (value >= 0 && value <= max) return TAKT_OK;
    return takt_error_set(TAKT_ERROR_ARGUMENT,
                          "takt_app_desc.%s is %lld; it must be from 1 to %lld, or 0 for the default", field,
                          (long long)value, (long long)max);
}

takt_result tk_settings_check(const takt_app_desc *desc) {
    TK_TRY(check_range("tick_rate", desc->tick_rate, TK_MAX_TICK_RATE));
    TK_TRY(check_range("window_width", desc->window_width, TK_MAX_SIDE));
    TK_TRY(check_range("window_height", desc->window_height, TK_MAX_SIDE));
    TK_TRY(check_range("canvas_width", desc->canvas_width, TK_MAX_SIDE));
    TK_TRY(check_range("canvas_height", desc->canvas_height, TK_MAX_SIDE));
    TK_TRY(check_range("canvas_scale", desc->canvas_scale, TAKT_CANVAS_PIXEL));
    TK_TRY(check_range("ui_resolution", desc->ui_resolution, TAKT_UI_WINDOW));
    TK_TRY(check_range("ticks", desc->ticks, INT64_MAX));
    TK_TRY(check_range("snapshot_interval", desc->snapshot_interval, INT32_MAX));
    if (desc->argc > 0 && !desc->argv) return takt_error_set(TAKT_ERROR_ARGUMENT, "takt_app_desc has argc but no argv");
    return TAKT_OK;
}

static takt_result read_game_toml(takt_app_desc *desc, takt_content *content, takt_data **root) {
    takt_bytes file = takt_content_read(content, "game.toml");
    if (!file.data) return takt_error_code();
    *root = takt_data_parse_toml(file.data, file.size, "game.toml");
    return *root ? tk_game_toml_apply(desc, *root) : takt_error_code();
}

static void apply_defaults(takt_app_desc *desc, const char *folder_name) {
    if (!desc->window_title) desc->window_title = folder_name;
    if (!desc->id) desc->id = desc->game_dir ? folder_name : desc->window_title;
    desc->isolated |= desc->ticks || desc->replay || desc->files_only;
    if (!desc->tick_rate) desc->tick_rate = 60;
    if (!desc->window_width) desc->window_width = 1280;
    if (!desc->window_height) desc->window_height = 720;
    if (!desc->watchdog_seconds) desc->watchdog_seconds = 5;
    if (!desc->seed && !desc->has_seed && !desc->ticks) desc->seed = (int64_t)(tk_clock_entropy() >> 33);
    desc->has_seed = true;
}

static takt_result copy_texts(takt_app_desc *desc) {
    bool copied = true;
    for (int32_t i = 0; i < TK_COUNT(text_fields); i++) {
        const char **text = text_field(desc, i);
        if (!*text) continue;
        *text = tk_copy_text(NULL, *text);
        copied = copied && *text;
    }
    if (copied) return TAKT_OK;
    tk_settings_free(desc);
    return tk_out_of_memory();
}

// A cartridge whose manifest has no name goes by its file's, as a game does by its folder's.
static const char *default_name(tk_os_path *game, const tk_cartridge_file *cartridge) {
    if (cartridge && cartridge->manifest.name[0]) return cartridge->manifest.name;
    if (cartridge && tk_os_path_ends_with(game->text, ".takt")) *strrchr(game->text, '.') = 0;
    return tk_os_path_name(game->text);
}

takt_result tk_settings_complete(takt_app_desc *desc, takt_content *content) {
    tk_os_path folder;
    TK_TRY(tk_os_path_resolve(&folder, desc->game_dir ? desc->game_dir : "."));
    takt_data *root = NULL;
    takt_result result = TAKT_OK;
    if (!desc->files_only && tk_game_files_has(content, "game.toml")) result = read_game_toml(desc, content, &root);
    if (result == TAKT_OK) {
        const tk_cartridge_file *cartridge = tk_game_files_cartridge(content);
        if (!desc->id && cartridge && cartridge->manifest.id[0]) desc->id = cartridge->manifest.id;
        apply_defaults(desc, default_name(&folder, cartridge));
        result = copy_texts(desc);
    }
    takt_data_destroy(root);
    return result;
}

void tk_settings_free(takt_app_desc *desc) {
    for (int32_t i = 0; i < TK_COUNT(text_fields); i++) {
        tk_free_text(NULL, *text_field(desc, i));
        *text_field(desc, i) = NULL;
    }
}
