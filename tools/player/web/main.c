// What page.js calls. The browser owns the loop, so there is no main.
#include <stdio.h>
#include <stdlib.h>
#include <takt/timeline.h>

#include "../player.h"
#include "base/error.h"
#include "base/text.h"

typedef enum outcome {
    RUNNING,
    ENDED,
    FAILED,
} outcome;

/// Each word of `line` ends with a newline. NULL on failure. The application lasts as long as the page.
TAKT_API takt_app *player_create(const char *line);
TAKT_API outcome player_frame(takt_app *app, double seconds);
TAKT_API const char *player_failure(takt_app *app);
TAKT_API bool player_write_replay(takt_app *app, const char *path);

takt_app *player_create(const char *line) {
    tk_text text = {0};
    TK_ARRAY(char *) words = {0};
    bool fits = tk_text_format(&text, "player\n%s", line);
    for (char *word = text.items, *end; fits && (end = strchr(word, '\n')); word = end + 1) {
        *end = 0;
        fits = tk_array_push(NULL, &words, word);
    }
    takt_app_desc desc;
    takt_result result = fits ? tk_player_describe(&desc, "game.takt", words.count, words.items) : tk_out_of_memory();
    takt_app *app = result == TAKT_OK ? takt_app_create(&desc) : NULL;
    if (app) return app; // whose settings point into the words
    tk_array_free(NULL, &text);
    tk_array_free(NULL, &words);
    return NULL;
}

// takt_app_run does not wait where nobody watches a run of known length, nor for a game that is over.
outcome player_frame(takt_app *app, double seconds) {
    const takt_app_desc *settings = takt_app_settings(app);
    bool is_hurried = settings->headless && (settings->ticks || settings->replay);
    if (!is_hurried && takt_app_frame(app, seconds) != TAKT_OK) {
        fprintf(stderr, "%s\n", player_failure(app));
        return FAILED;
    }
    if (!is_hurried && takt_app_running(app)) return RUNNING;
    return takt_app_run(app) == TAKT_OK ? ENDED : FAILED;
}

const char *player_failure(takt_app *app) {
    const char *failure = app ? takt_sim_failure(takt_app_sim(app)) : NULL;
    return failure ? failure : takt_error_message();
}

bool player_write_replay(takt_app *app, const char *path) {
    return takt_app_write_replay(app, path) == TAKT_OK;
}
