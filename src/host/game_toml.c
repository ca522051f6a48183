// The keys of game.toml.
#include <stdarg.h>
#include <stdio.h>

#include "base/error.h"
#include "base/suggest.h"
#include "host/settings.h"

typedef enum key {
    NAME,
    ID,
    VERSION,
    ICON,
    EXCLUDE,
    TICK_RATE,
    TITLE,
    WINDOW_WIDTH,
    WINDOW_HEIGHT,
    MAXIMIZED,
    VSYNC,
    CANVAS_WIDTH,
    CANVAS_HEIGHT,
    SCALE,
    UI_RESOLUTION,
} key;

typedef struct rule {
    const char *table, *name;
    takt_data_kind kind;
    int32_t min, max;       // of an integer
    const char *choices[2]; // of a string, if it has any
} rule;

static const rule rules[] = {
    [NAME] = {"game", "name", TAKT_DATA_STRING},
    [ID] = {"game", "id", TAKT_DATA_STRING},
    [VERSION] = {"game", "version", TAKT_DATA_STRING},
    [ICON] = {"game", "icon", TAKT_DATA_STRING},
    [EXCLUDE] = {"game", "exclude", TAKT_DATA_ARRAY},
    [TICK_RATE] = {"game", "tick_rate", TAKT_DATA_INTEGER, 1, TK_MAX_TICK_RATE},
    [TITLE] = {"window", "title", TAKT_DATA_STRING},
    [WINDOW_WIDTH] = {"window", "width", TAKT_DATA_INTEGER, 1, TK_MAX_SIDE},
    [WINDOW_HEIGHT] = {"window", "height", TAKT_DATA_INTEGER, 1, TK_MAX_SIDE},
    [MAXIMIZED] = {"window", "maximized", TAKT_DATA_BOOLEAN},
    [VSYNC] = {"window", "vsync", TAKT_DATA_BOOLEAN},
    [CANVAS_WIDTH] = {"canvas", "width", TAKT_DATA_INTEGER, 0, TK_MAX_SIDE},
    [CANVAS_HEIGHT] = {"canvas", "height", TAKT_DATA_INTEGER, 0, TK_MAX_SIDE},
    [SCALE] = {"canvas", "scale", TAKT_DATA_STRING, .choices = {"smooth", "pixel"}},
    [UI_RESOLUTION] = {"canvas", "ui_resolution", TAKT_DATA_STRING, .choices = {"canvas", "window"}},
};

static takt_result refuse(const takt_data *value, const char *format, ...) TAKT_PRINTF(2);
static takt_result refuse(const takt_data *value, const char *format, ...) {
    char message[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    return takt_error_set(TAKT_ERROR_FORMAT, "game.toml:%d: %s", takt_data_line(value), message);
}

static takt_result check_value(const rule *by, const takt_data *value) {
    takt_data_kind kind = takt_data_get_kind(value);
    if (kind != by->kind)
        return refuse(value, "%s.%s must be %s, not %s", by->table, by->name, takt_data_kind_name(by->kind),
                      takt_data_kind_name(kind));
    for (int32_t i = 0; i < takt_data_count(value); i++)
        if (!takt_data_string(takt_data_at(value, i), NULL))
            return refuse(value, "%s.%s must hold only strings", by->table, by->name);
    int64_t number = takt_data_integer(value, 0);
    if (number < by->min || number > by->max)
        return refuse(value, "%s.%s must be from %d to %d, not %lld", by->table, by->name, by->min, by->max,
                      (long long)number);
    const char *text = takt_data_string(value, NULL);
    if (by->choices[0] && strcmp(text, by->choices[0]) != 0 && strcmp(text, by->choices[1]) != 0)
        return refuse(value, "%s.%s must be \"%s\" or \"%s\", not \"%.100s\"", by->table, by->name, by->choices[0],
                      by->choices[1], text);
    return TAKT_OK;
}

// The first table that has a key of this name, or NULL.
static const char *home_of(const char *name) {
    for (int32_t i = 0; i < TK_COUNT(rules); i++)
        if (strcmp(rules[i].name, name) == 0) return rules[i].table;
    return NULL;
}

static takt_result check_key(const char *table, const takt_data *value) {
    const char *name = takt_data_key(value, NULL);
    tk_suggestion near = {.wanted = name};
    char known[128] = "";
    for (int32_t i = 0; i < TK_COUNT(rules); i++) {
        if (strcmp(rules[i].table, table) != 0) continue;
        if (strcmp(rules[i].name, name) == 0) return check_value(&rules[i], value);
        tk_suggest(&near, rules[i].name);
        size_t used = strlen(known);
        snprintf(known + used, sizeof known - used, "%s%s", used ? ", " : "; its keys are ", rules[i].name);
    }
    if (home_of(name)) return refuse(value, "\"%s\" belongs under [%s], not [%s]", name, home_of(name), table);
    return refuse(value, "[%s] has no key \"%.100s\"%s", table, name, near.hint[0] ? near.hint : known);
}

// Other tables are the game's own, to read with takt.toml, unless they look like a slip.
static takt_result check_other_entry(const takt_data *entry) {
    const char *name = takt_data_key(entry, NULL);
    if (takt_data_get_kind(entry) != TAKT_DATA_TABLE) {
        if (home_of(name))
            fprintf(stderr, "game.toml:%d: warning: \"%s\" has no effect here; put it under [%s]\n",
                    takt_data_line(entry), name, home_of(name));
        return TAKT_OK;
    }
    tk_suggestion near = {.wanted = name};
    for (int32_t i = 0; i < TK_COUNT(rules); i++) tk_suggest(&near, rules[i].table);
    if (!near.hint[0]) return TAKT_OK;
    for (int32_t i = 0; i < takt_data_count(entry); i++)
        if (home_of(takt_data_key(takt_data_at(entry, i), NULL)))
            return refuse(entry, "there is no table [%s]%s", name, near.hint);
    return TAKT_OK;
}

static takt_result check_entry(const takt_data *entry) {
    const char *name = takt_data_key(entry, NULL);
    bool ours = false;
    for (int32_t i = 0; i < TK_COUNT(rules); i++) ours = ours || strcmp(rules[i].table, name) == 0;
    if (!ours) return check_other_entry(entry);
    if (takt_data_get_kind(entry) != TAKT_DATA_TABLE)
        return refuse(entry, "\"%s\" must be a table; write [%s] on a line of its own", name, name);
    for (int32_t i = 0; i < takt_data_count(entry); i++) TK_TRY(check_key(name, takt_data_at(entry, i)));
    return TAKT_OK;
}

static const takt_data *value_of(const takt_data *root, key which) {
    return takt_data_get(takt_data_get(root, rules[which].table), rules[which].name);
}

static bool has_second_choice(const takt_data *root, key which) {
    const char *text = takt_data_string(value_of(root, which), NULL);
    return text && strcmp(text, rules[which].choices[1]) == 0;
}

static void fill_integer(int32_t *field, const takt_data *value) {
    if (!*field) *field = (int32_t)takt_data_integer(value, 0);
}

static void fill_text(const char **field, const takt_data *value) {
    if (!*field) *field = takt_data_string(value, NULL);
}

takt_result tk_game_toml_apply(takt_app_desc *desc, const takt_data *root) {
    for (int32_t i = 0; i < takt_data_count(root); i++) TK_TRY(check_entry(takt_data_at(root, i)));
    fill_text(&desc->window_title, value_of(root, TITLE));
    fill_text(&desc->window_title, value_of(root, NAME));
    fill_text(&desc->id, value_of(root, ID));
    fill_text(&desc->id, value_of(root, NAME));
    fill_text(&desc->icon, value_of(root, ICON));
    fill_integer(&desc->tick_rate, value_of(root, TICK_RATE));
    fill_integer(&desc->window_width, value_of(root, WINDOW_WIDTH));
    fill_integer(&desc->window_height, value_of(root, WINDOW_HEIGHT));
    fill_integer(&desc->canvas_width, value_of(root, CANVAS_WIDTH));
    fill_integer(&desc->canvas_height, value_of(root, CANVAS_HEIGHT));
    desc->maximized |= takt_data_boolean(value_of(root, MAXIMIZED), false);
    desc->no_vsync |= !takt_data_boolean(value_of(root, VSYNC), true);
    if (has_second_choice(root, SCALE)) desc->canvas_scale = TAKT_CANVAS_PIXEL;
    if (has_second_choice(root, UI_RESOLUTION)) desc->ui_resolution = TAKT_UI_WINDOW;
    return TAKT_OK;
}
