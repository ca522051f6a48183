// The options of `takt run`, which a game's own program takes too.
#include <errno.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/suggest.h"
#include "host/settings.h"

typedef enum option {
    HEADLESS,
    HASH,
    TICKS,
    SEED,
    INPUT,
    SCREENSHOT,
    WATCHDOG,
    RECORD,
    NO_OPTION,
} option;

static const struct {
    const char *name;
    const char *example; // of its value; NULL if it takes none
} options[] = {
    [HEADLESS] = {"--headless"},        [HASH] = {"--hash"},
    [TICKS] = {"--ticks", "600"},       [SEED] = {"--seed", "7"},
    [INPUT] = {"--input", "moves.txt"}, [SCREENSHOT] = {"--screenshot", "shot.png"},
    [WATCHDOG] = {"--watchdog", "30"},  [RECORD] = {"--record", "bug.replay"},
};

static option find_option(const char *word) {
    size_t length = strcspn(word, "=");
    option found = 0;
    while (found < NO_OPTION &&
           (strlen(options[found].name) != length || strncmp(options[found].name, word, length) != 0))
        found++;
    return found;
}

static takt_result read_integer(option which, const char *text, int64_t min, int64_t max, int64_t *value) {
    char *end;
    errno = 0;
    *value = strtoll(text, &end, 10);
    if (!*end && !errno && *value >= min && *value <= max) return TAKT_OK;
    const char *name = options[which].name;
    if (*end) return takt_error_set(TAKT_ERROR_ARGUMENT, "%s takes a whole number, not \"%s\"", name, text);
    return takt_error_set(TAKT_ERROR_ARGUMENT, "%s takes a number from %lld to %lld, not %s", name, (long long)min,
                          (long long)max, text);
}

static takt_result set_option(takt_app_desc *desc, option which, const char *value) {
    int64_t seconds;
    switch (which) {
    case HEADLESS: desc->headless = true; break;
    case HASH: desc->print_hash = true; break;
    case INPUT: desc->input_script = value; break;
    case RECORD: desc->record = value; break;
    case SCREENSHOT: desc->screenshot = value; break;
    case TICKS: return read_integer(which, value, 1, INT64_MAX, &desc->ticks);
    case SEED: desc->has_seed = true; return read_integer(which, value, INT64_MIN, INT64_MAX, &desc->seed);
    case WATCHDOG:
        TK_TRY(read_integer(which, value, 0, TK_MAX_WATCHDOG_SECONDS, &seconds));
        desc->watchdog_seconds = seconds ? (int32_t)seconds : -1;
        break;
    case NO_OPTION: break;
    }
    return TAKT_OK;
}

// Applies the option at `*index`, and moves that on if the value is a word of its own.
static takt_result take_option(takt_app_desc *desc, option which, int32_t *index) {
    const char *name = options[which].name, *example = options[which].example;
    const char *equals = strchr(desc->argv[*index], '=');
    if (!example) {
        if (equals) return takt_error_set(TAKT_ERROR_ARGUMENT, "%s takes no value", name);
        return set_option(desc, which, "");
    }
    const char *value = equals ? equals + 1 : "";
    if (!equals && *index + 1 < desc->argc && strncmp(desc->argv[*index + 1], "--", 2) != 0)
        value = desc->argv[++*index];
    if (!value[0]) return takt_error_set(TAKT_ERROR_ARGUMENT, "%s needs a value, as in %s %s", name, name, example);
    return set_option(desc, which, value);
}

takt_result tk_command_line_apply(takt_app_desc *desc, tk_arguments *arguments) {
    bool past_dashes = false;
    for (int32_t i = 1; i < desc->argc; i++) {
        const char *word = desc->argv[i];
        option which = past_dashes ? NO_OPTION : find_option(word);
        if (which != NO_OPTION)
            TK_TRY(take_option(desc, which, &i));
        else if (!past_dashes && strcmp(word, "--") == 0)
            past_dashes = true;
        else if (!tk_array_push(NULL, arguments, word))
            return tk_out_of_memory();
    }
    return TAKT_OK;
}

static takt_result unknown_option(const char *word) {
    tk_suggestion near = {.wanted = word};
    for (int32_t i = 0; i < TK_COUNT(options); i++) tk_suggest(&near, options[i].name);
    return takt_error_set(TAKT_ERROR_ARGUMENT, "there is no option \"%s\"%s%s the game's own arguments after --", word,
                          near.hint, near.hint[0] ? " Otherwise, put" : "; put");
}

takt_result takt_app_check_command_line(int32_t argc, char *const *argv, int32_t *game) {
    takt_app_desc desc = {.argc = argc, .argv = argv};
    int32_t found = 0;
    for (int32_t i = 1; i < argc && strcmp(argv[i], "--") != 0; i++) {
        option which = find_option(argv[i]);
        if (which != NO_OPTION)
            TK_TRY(take_option(&desc, which, &i));
        else if (argv[i][0] == '-')
            return unknown_option(argv[i]);
        else if (!argv[i][0])
            return takt_error_set(TAKT_ERROR_ARGUMENT, "the game's path is empty; leave it out for the current folder");
        else if (!found)
            found = i;
        else
            return takt_error_set(TAKT_ERROR_ARGUMENT,
                                  "\"%s\" follows the game \"%s\"; put the game's own arguments after --", argv[i],
                                  argv[found]);
    }
    *game = found;
    return TAKT_OK;
}
