#include "host/outside.h"

#include <stdio.h>

#include "base/packed.h"
#include "host/app.h"
#include "host/save_store.h"
#include "modules/clock/clock.h"
#include "modules/save/save.h"
#include "platform/user.h"

void tk_outside_open(takt_app *app) {
    tk_save_store_open(&app->outside.saves.storage, app->settings.id);
}

takt_result tk_outside_finish(takt_app *app) {
    tk_save_queue *saves = &app->outside.saves;
    tk_save_queue_finish(saves);
    if (!saves->failures.count) return TAKT_OK;
    return takt_error_set(TAKT_ERROR_SYSTEM, "the game has ended without its save \"%s\"",
                          saves->failures.items[0].items);
}

void tk_outside_close(takt_app *app) {
    tk_save_queue_free(&app->outside.saves);
    tk_slot_notes_free(&app->outside.prepared);
}

bool tk_outside_may_change(const char *question) {
    return strcmp(question, TK_DATE_QUESTION) == 0;
}

// NULL for a topic that is not about a slot.
static const char *slot_of(const char *topic) {
    size_t length = strlen(TK_SAVE_TOPIC);
    return strncmp(topic, TK_SAVE_TOPIC, length) == 0 && topic[length] ? topic + length : NULL;
}

static bool answer_from_prepared(const tk_slot_notes *prepared, const char *question, tk_text *answer) {
    const char *slot = slot_of(question);
    bool is_list = strcmp(question, TK_SAVE_LIST_QUESTION) == 0;
    for (int32_t i = 0; i < prepared->count; i++) {
        const char *name = prepared->items[i].items;
        takt_bytes file = tk_slot_note_rest(&prepared->items[i]);
        if (!file.size || tk_slot_notes_find(prepared, name) != i) continue;
        if (is_list) tk_text_append(answer, name, strlen(name) + 1);
        if (slot && strcmp(slot, name) == 0 && tk_text_format(answer, "%c", TK_SAVE_HELD))
            tk_text_append(answer, file.data, file.size);
    }
    return answer->count;
}

static bool answer_date(tk_text *answer) {
    char bytes[12];
    int32_t utc_offset;
    tk_store_fixed(bytes, 8, (uint64_t)tk_user_date(&utc_offset));
    tk_store_fixed(bytes + 8, 4, (uint32_t)utc_offset);
    return tk_text_append(answer, bytes, sizeof bytes);
}

static bool answer_locale(tk_text *answer) {
    char tag[16];
    tk_user_locale(tag, sizeof tag);
    return tag[0] && tk_text_append(answer, tag, strlen(tag) + 1);
}

bool tk_outside_answer(takt_app *app, const char *question, tk_text *answer) {
    const tk_storage *storage = &app->outside.saves.storage;
    if (app->settings.isolated) return answer_from_prepared(&app->outside.prepared, question, answer);
    if (strcmp(question, TK_DATE_QUESTION) == 0) return answer_date(answer);
    if (strcmp(question, TK_LOCALE_QUESTION) == 0) return answer_locale(answer);
    if (slot_of(question)) return tk_save_store_read(storage, slot_of(question), takt_save_version(app->sim), answer);
    if (strcmp(question, TK_SAVE_LIST_QUESTION) == 0) tk_save_store_list(storage, answer);
    return answer->count;
}

void tk_outside_carry_out(takt_app *app, takt_message message) {
    if (strcmp(message.topic, "warning") == 0)
        fprintf(stderr, "warning: %.*s\n", (int)message.bytes.size, message.bytes.data);
    const char *slot = slot_of(message.topic);
    if (!slot) return;
    if (!app->settings.isolated)
        tk_save_queue_add(&app->outside.saves, slot, message.bytes);
    else if (!app->started)
        tk_slot_notes_add(&app->outside.prepared, slot, message.bytes);
}

void tk_outside_poll(takt_app *app) {
    for (tk_text failure; (failure = tk_save_queue_take_failure(&app->outside.saves)).items;) {
        takt_app_send_message(app, (takt_message){TK_SAVE_FAILED_TOPIC, {failure.items, (size_t)failure.count}});
        tk_array_free(NULL, &failure);
    }
}
