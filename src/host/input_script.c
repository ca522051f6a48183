#include "host/input_script.h"

#include <errno.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/input_kinds.h"
#include "base/suggest.h"
#include "platform/files.h"

enum {
    MAX_BYTES = 64 << 20,
    MAX_WORDS = 5,
    MAX_COORDINATE = 1000000,
};

static const struct verb {
    const char *name;
    takt_input_kind kind;
    int32_t min_values, max_values;
    const char *example;
} verbs[] = {
    {"down", TAKT_INPUT_DOWN, 1, 1, "30 down Space"},
    {"up", TAKT_INPUT_UP, 1, 1, "31 up Space"},
    {"pointer", TAKT_INPUT_POINTER, 2, 2, "40 pointer 120 80"},
    {"wheel", TAKT_INPUT_WHEEL, 1, 2, "45 wheel 0 -1"},
    {"blur", TAKT_INPUT_RESET, 0, 0, "50 blur"},
    {"touch", TAKT_INPUT_TOUCH, 3, 3, "60 touch 1 120 80"},
    {"drag", TAKT_INPUT_DRAG, 3, 3, "61 drag 1 130 80"},
    {"lift", TAKT_INPUT_LIFT, 3, 3, "62 lift 1 130 80"},
};

// Cuts a line at its blanks, up to a comment. Counts at most one word more than MAX_WORDS.
static int32_t split(char *line, char *words[MAX_WORDS + 1]) {
    line[strcspn(line, "#")] = 0;
    int32_t count = 0;
    for (line += strspn(line, " \t"); *line && count <= MAX_WORDS; line += strspn(line, " \t")) {
        words[count++] = line;
        line += strcspn(line, " \t");
        if (*line) *line++ = 0;
    }
    return count;
}

static takt_result read_tick(const char *word, int64_t *tick) {
    char *end;
    errno = 0;
    *tick = strtoll(word, &end, 10);
    if (*end || errno)
        return takt_error_set(TAKT_ERROR_FORMAT,
                              "a line starts with a tick, as in \"30 down Space\", not with \"%.40s\"", word);
    if (*tick < 1) return takt_error_set(TAKT_ERROR_FORMAT, "there is no tick %.40s; ticks count from 1", word);
    return TAKT_OK;
}

// Not strtod, which follows the locale.
static takt_result read_number(const char *word, float *number) {
    double digits = 0, divisor = 1;
    bool fraction = false, any = false;
    const char *at = word + (*word == '-' || *word == '+');
    for (; (*at >= '0' && *at <= '9') || (*at == '.' && !fraction); at++) {
        if (*at == '.') {
            fraction = true;
            continue;
        }
        any = true;
        digits = digits * 10 + (*at - '0');
        if (fraction) divisor *= 10;
    }
    double size = digits / divisor;
    if (*at || !any || !(size <= MAX_COORDINATE))
        return takt_error_set(TAKT_ERROR_FORMAT, "\"%.40s\" is not a number such as 120 or -0.5, of at most %d", word,
                              MAX_COORDINATE);
    *number = (float)(*word == '-' ? -size : size);
    return TAKT_OK;
}

static const struct verb *find_verb(const char *word) {
    tk_suggestion near = {.wanted = word};
    for (int32_t i = 0; i < TK_COUNT(verbs); i++)
        if (strcmp(verbs[i].name, word) == 0) return &verbs[i];
    for (int32_t i = 0; i < TK_COUNT(verbs); i++) tk_suggest(&near, verbs[i].name);
    takt_error_set(TAKT_ERROR_FORMAT, "there is no event \"%.40s\"%s", word,
                   near.hint[0] ? near.hint : "; the events are down, up, pointer, wheel, blur, touch, drag and lift");
    return NULL;
}

static takt_result read_finger(const char *word, int32_t *finger) {
    char *end;
    long number = strtol(word, &end, 10);
    *finger = (int32_t)number;
    if (!*end && number >= 1 && number <= TAKT_MAX_FINGERS) return TAKT_OK;
    return takt_error_set(TAKT_ERROR_FORMAT, "there is no finger \"%.40s\"; they count from 1 to %d", word,
                          TAKT_MAX_FINGERS);
}

static takt_result read_event(char **words, int32_t count, takt_input_event *event) {
    const struct verb *verb = find_verb(count > 1 ? words[1] : "");
    if (!verb) return TAKT_ERROR_FORMAT;
    int32_t values = count - 2;
    if (values < verb->min_values || values > verb->max_values)
        return takt_error_set(TAKT_ERROR_FORMAT, "too %s words; write it as in \"%s\"",
                              values < verb->min_values ? "few" : "many", verb->example);
    event->kind = verb->kind;
    if (tk_input_is_key(verb->kind)) {
        event->key = takt_key_find(words[2]);
        return event->key ? TAKT_OK : TAKT_ERROR_FORMAT;
    }
    if (tk_input_is_finger(verb->kind)) TK_TRY(read_finger(words[2], &event->key));
    if (values >= 2) TK_TRY(read_number(words[count - 2], &event->position.x));
    return values > 0 ? read_number(words[count - 1], &event->position.y) : TAKT_OK;
}

static takt_result read_line(tk_input_script *script, char *line) {
    char *words[MAX_WORDS + 1];
    int32_t count = split(line, words);
    if (count == 0) return TAKT_OK;
    tk_scripted_event entry = {.event.player = 1};
    TK_TRY(read_tick(words[0], &entry.tick));
    TK_TRY(read_event(words, count, &entry.event));
    return tk_array_push(NULL, script, entry) ? TAKT_OK : tk_out_of_memory();
}

static takt_result read_lines(tk_input_script *script, const tk_text *text, const char *path) {
    if (memchr(text->items, 0, (size_t)text->count))
        return takt_error_set(TAKT_ERROR_FORMAT, "%s: this is not UTF-8 text; if it is UTF-16, save it as UTF-8", path);
    char *line = text->items + (strncmp(text->items, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
    for (int32_t number = 1; *line; number++) {
        char *end = line + strcspn(line, "\r\n");
        char *next = end + (end[0] == '\r' && end[1] == '\n' ? 2 : end[0] != 0);
        *end = 0;
        takt_result result = read_line(script, line);
        if (result != TAKT_OK) return takt_error_set(result, "%s:%d: %s", path, number, takt_error_message());
        line = next;
    }
    return TAKT_OK;
}

static int compare_ticks(const void *a, const void *b) {
    int64_t first = ((const tk_scripted_event *)a)->tick, second = ((const tk_scripted_event *)b)->tick;
    return (first > second) - (first < second);
}

takt_result tk_input_script_load(tk_input_script *script, const char *path) {
    tk_text text = {0};
    takt_result result = tk_file_read(path, MAX_BYTES, &text);
    if (result == TAKT_OK) result = read_lines(script, &text, path);
    tk_array_free(NULL, &text);
    TK_TRY(result);
    return tk_sort(script->items, script->count, sizeof *script->items, compare_ticks) ? TAKT_OK : tk_out_of_memory();
}

int32_t tk_input_script_seek(const tk_input_script *script, int64_t tick) {
    int32_t low = 0, high = script->count;
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        if (script->items[middle].tick < tick)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
