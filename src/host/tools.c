// The tools that run beside a game: their turns, their input and their notices.
#include "base/error.h"
#include "host/app.h"
#include "platform/clock.h"

#define NEWS_TIME (3 * TK_SECOND)

takt_result takt_app_add_tool(takt_app *app, const takt_tool_desc *desc) {
    takt_tool_desc tool;
    tk_read_desc(&tool, sizeof tool, desc);
    return tk_array_push(NULL, &app->tools, tool) ? TAKT_OK : tk_out_of_memory();
}

void tk_app_run_tools(takt_app *app) {
    for (int32_t i = 0; i < app->tools.count; i++)
        if (app->tools.items[i].on_frame) app->tools.items[i].on_frame(app, app->tools.items[i].data);
}

void tk_app_draw_tools(takt_app *app) {
    const takt_screen *screen = &app->display.screen;
    for (int32_t i = 0; i < app->tools.count && screen->window_width > 0 && screen->window_height > 0; i++)
        if (app->tools.items[i].on_draw) app->tools.items[i].on_draw(app, app->tools.items[i].data, screen);
}

bool takt_app_offer_input(takt_app *app, const takt_tool_input *input) {
    bool is_for_all =
        input->kind == TAKT_TOOL_RELEASE || input->kind == TAKT_TOOL_POINTER || input->kind == TAKT_TOOL_RESET;
    for (int32_t i = app->tools.count; i--;) {
        takt_tool_desc tool = app->tools.items[i];
        if (tool.on_input && tool.on_input(app, tool.data, input) && !is_for_all) return true;
    }
    return false;
}

bool tk_app_offer_event(takt_app *app, const tk_window_event *event) {
    takt_tool_input input = {.kind = event->down ? TAKT_TOOL_PRESS : TAKT_TOOL_RELEASE, .position = event->position};
    switch (event->kind) {
    case TK_EVENT_KEY: input.key = event->key; break;
    case TK_EVENT_BUTTON: input.key = takt_key_find(event->button); break;
    case TK_EVENT_REPEAT: input = (takt_tool_input){.kind = TAKT_TOOL_REPEAT, .key = event->key}; break;
    case TK_EVENT_TEXT: input = (takt_tool_input){.kind = TAKT_TOOL_TEXT, .text = event->text}; break;
    case TK_EVENT_POINTER: input.kind = TAKT_TOOL_POINTER; break;
    case TK_EVENT_WHEEL: input.kind = TAKT_TOOL_WHEEL; break;
    case TK_EVENT_FOCUS_LOST: input.kind = TAKT_TOOL_RESET; break;
    default: return false;
    }
    return takt_app_offer_input(app, &input);
}

takt_result takt_app_set_profiler(takt_app *app, const takt_profiler *profiler) {
    TK_TRY(takt_sim_set_profiler(app->sim, profiler));
    tk_read_desc(&app->profiler, sizeof app->profiler, profiler);
    app->profiler.struct_size = sizeof app->profiler;
    return TAKT_OK;
}

void takt_app_set_typing(takt_app *app, bool typing) {
    if (app->display.window) tk_window_set_typing(app->display.window, typing);
}

float takt_app_density(takt_app *app) {
    return app->display.window ? tk_window_density(app->display.window) : 1;
}

void takt_app_set_notice(takt_app *app, takt_notice_kind kind, const char *text) {
    tk_text *notice = kind == TAKT_NOTICE_ERROR ? &app->error_notice : &app->news, copy = {0};
    if (text) tk_text_append(&copy, text, strlen(text));
    tk_array_free(NULL, notice);
    *notice = copy;
    if (notice == &app->news) app->news_end = tk_clock_now() + NEWS_TIME;
}

const char *takt_app_notice(takt_app *app, takt_notice_kind kind) {
    if (kind == TAKT_NOTICE_ERROR) return app->error_notice.count ? app->error_notice.items : NULL;
    return app->news.count && tk_clock_now() < app->news_end ? app->news.items : NULL;
}
