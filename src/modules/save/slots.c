// Reading, writing and listing slots, whatever they hold.
#include <stdio.h>
#include <stdlib.h>

#include "base/hash.h"
#include "base/leaves.h"
#include "content/save_file.h"
#include "modules/save/save.h"
#include "sim/sim.h"

static const char extension_name[] = "takt.save";

typedef struct topic {
    char text[sizeof TK_SAVE_TOPIC + TK_SAVE_MAX_NAME];
} topic;

tk_saves *tk_saves_of(takt_sim *sim) {
    return takt_extension_data(sim, extension_name);
}

static takt_result make_topic(topic *made, const char *slot) {
    size_t length = slot ? strlen(slot) : 0;
    if (length < 1 || length > TK_SAVE_MAX_NAME)
        return takt_error_set(TAKT_ERROR_ARGUMENT, "a slot's name must have 1 to %d bytes, not %zu", TK_SAVE_MAX_NAME,
                              length);
    snprintf(made->text, sizeof made->text, TK_SAVE_TOPIC "%s", slot);
    return TAKT_OK;
}

static tk_written_slot *find_written(const tk_save_state *state, const char *slot) {
    for (int32_t i = 0; i < state->written.count; i++)
        if (strcmp(state->written.items[i].name, slot) == 0) return &state->written.items[i];
    return NULL;
}

static takt_result check_version(int32_t version) {
    if (version >= 1) return TAKT_OK;
    return takt_error_set(TAKT_ERROR_ARGUMENT, "the version of a save is %d; count from 1", version);
}

// What the game holds from an earlier read has not been migrated, and a write would stamp it as if it had.
static takt_result check_in_time(takt_sim *sim, int32_t version) {
    const tk_save_state *state = tk_saves_of(sim)->state;
    if (!state->is_version_used || (sim->reload && version == state->version)) return TAKT_OK;
    takt_error_set(TAKT_ERROR_STATE, "a save was already read or written as version %d; set the version first%s",
                   state->version,
                   sim->reload ? ", and restart the game (F5) to change it" : ", before any read or write");
    tk_sim_misuse(sim); // C code that ignored the result would go on to save with the wrong version
    return TAKT_ERROR_STATE;
}

takt_result takt_save_set_version(takt_sim *sim, int32_t version, takt_save_migrate migrate) {
    TK_TRY(tk_sim_writable(sim));
    TK_TRY(check_version(version));
    TK_TRY(check_in_time(sim, version));
    tk_saves *saves = tk_saves_of(sim);
    saves->state->version = version;
    saves->migrate = migrate;
    return TAKT_OK;
}

int32_t takt_save_version(takt_sim *sim) {
    return tk_saves_of(sim)->state->version;
}

// On success, the state owns the file.
static takt_result replace(takt_sim *sim, const char *slot, char *file, size_t size) {
    topic about;
    TK_TRY(make_topic(&about, slot));
    if (takt_sim_reloading(sim)) { // code that runs again works with values that the game never held
        tk_free(sim->heap, file, size);
        return TAKT_OK;
    }
    TK_TRY(takt_extension_send(sim, (takt_message){about.text, {file, size}}));
    tk_save_state *state = tk_saves_of(sim)->state;
    tk_written_slot *written = find_written(state, slot);
    if (!written) {
        const char *name = tk_copy_text(sim->heap, slot);
        if (!name || !tk_array_push(sim->heap, &state->written, (tk_written_slot){name})) return tk_out_of_memory();
        written = &state->written.items[state->written.count - 1];
    }
    tk_free(sim->heap, written->file, written->size);
    *written = (tk_written_slot){written->name, file, size, tk_hash_bytes(tk_hash_text(slot), file ? file : "", size)};
    return TAKT_OK;
}

takt_result takt_save_write_packed(takt_sim *sim, const char *slot, takt_packed_save save) {
    TK_TRY(tk_sim_writable(sim));
    TK_TRY(check_version(save.version));
    if (!tk_packed_is_table(save.table)) return takt_error_set(TAKT_ERROR_ARGUMENT, "the bytes are not a packed table");
    size_t size = tk_save_file_size(save);
    char *file = tk_alloc(sim->heap, size);
    if (!file) return tk_out_of_memory();
    tk_save_file_encode(file, save);
    takt_result result = replace(sim, slot, file, size);
    if (result != TAKT_OK) tk_free(sim->heap, file, size);
    if (result == TAKT_OK) tk_saves_of(sim)->state->is_version_used = true;
    return result;
}

takt_result takt_save_delete(takt_sim *sim, const char *slot) {
    return replace(sim, slot, NULL, 0);
}

static takt_result find_file(takt_sim *sim, const char *slot, takt_bytes *file) {
    topic about;
    TK_TRY(make_topic(&about, slot));
    const tk_written_slot *written = find_written(tk_saves_of(sim)->state, slot);
    if (written) *file = (takt_bytes){written->file, written->size};
    takt_bytes answer = written ? (takt_bytes){0} : takt_extension_ask(sim, about.text);
    if (!answer.size) return TAKT_OK;
    *file = (takt_bytes){answer.data + 1, answer.size - 1};
    if (answer.data[0] == TK_SAVE_HELD) return TAKT_OK;
    return takt_error_set(TAKT_ERROR_FORMAT, "the save \"%s\" %.*s", slot, (int)file->size, file->data);
}

takt_result takt_save_read_packed(takt_sim *sim, const char *slot, takt_packed_save *save) {
    takt_bytes bytes = {0};
    *save = (takt_packed_save){0};
    if (!sim->is_drawing) tk_saves_of(sim)->state->is_version_used = true; // drawing keeps nothing that it reads
    TK_TRY(find_file(sim, slot, &bytes));
    if (!bytes.data) return TAKT_OK;
    tk_save_file file = tk_save_file_parse(bytes);
    if (file.fault) return takt_error_set(TAKT_ERROR_FORMAT, "the save \"%s\" %s", slot, file.fault);
    if (file.save.version > takt_save_version(sim))
        return takt_error_set(
            TAKT_ERROR_FORMAT,
            "the save \"%s\" is from a newer version of the game (%d, and this is %d); update the game", slot,
            file.save.version, takt_save_version(sim));
    *save = file.save;
    return TAKT_OK;
}

// Copies each name with its zero, so that the list outlives the tick's answers.
static bool gather_names(takt_sim *sim, const tk_save_state *state, tk_text *names) {
    takt_bytes held = takt_extension_ask(sim, TK_SAVE_LIST_QUESTION);
    bool fits = true;
    for (size_t at = 0, size; at < held.size && !held.data[held.size - 1]; at += size) {
        size = strlen(held.data + at) + 1;
        if (!find_written(state, held.data + at)) fits = fits && tk_text_append(names, held.data + at, size);
    }
    for (int32_t i = 0; i < state->written.count; i++) {
        const tk_written_slot *slot = &state->written.items[i];
        if (slot->file) fits = fits && tk_text_append(names, slot->name, strlen(slot->name) + 1);
    }
    return fits;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

takt_file_list takt_save_list(takt_sim *sim) {
    tk_saves *saves = tk_saves_of(sim);
    tk_text *bytes = &saves->name_bytes;
    bytes->count = saves->names.count = 0;
    bool fits = gather_names(sim, saves->state, bytes) && tk_array_reserve(NULL, &saves->names, 1);
    for (int32_t at = 0; fits && at < bytes->count; at += (int32_t)strlen(bytes->items + at) + 1)
        fits = tk_array_push(NULL, &saves->names, bytes->items + at);
    if (fits && tk_sort(saves->names.items, saves->names.count, sizeof *saves->names.items, compare_names))
        return (takt_file_list){saves->names.items, saves->names.count};
    tk_out_of_memory();
    return (takt_file_list){0};
}

static void on_message(takt_sim *sim, void *data, takt_message message) {
    (void)data;
    const char *slot = message.bytes.data;
    size_t size = message.bytes.size;
    if (strcmp(message.topic, TK_SAVE_FAILED_TOPIC) != 0 || !size || slot[size - 1] || strlen(slot) + 1 == size) return;
    TK_CALL_HOOKS(sim, on_save_failed, sim, slot, slot + strlen(slot) + 1)
}

static void drop_values(takt_sim *sim, void *data) {
    (void)sim;
    tk_saves *saves = data;
    if (saves->values) tk_heap_destroy(saves->values);
    saves->values = NULL;
}

static uint64_t hash(takt_sim *sim, void *data) {
    (void)sim;
    const tk_save_state *state = ((const tk_saves *)data)->state;
    uint64_t sum = (uint64_t)state->version;
    for (int32_t i = 0; i < state->written.count; i++) sum = tk_hash_u64(sum, state->written.items[i].hash);
    return sum;
}

static void describe(takt_sim *sim, void *data, takt_leaf_fn visit, void *context) {
    (void)sim;
    const tk_save_state *state = ((const tk_saves *)data)->state;
    tk_leaves out = {visit, context};
    tk_leaf_integer(&out, "the version of the saves", state->version);
    for (int32_t i = 0; i < state->written.count; i++) {
        const tk_written_slot *slot = &state->written.items[i];
        tk_leaves_at(&out, "written save %d, %s", i + 1, tk_quote(slot->name, strlen(slot->name)).text);
        tk_leaf_digest(&out, "", slot->hash);
    }
}

static void destroy(void *data) {
    tk_saves *saves = data;
    drop_values(NULL, saves);
    tk_array_free(NULL, &saves->table);
    tk_array_free(NULL, &saves->names);
    tk_array_free(NULL, &saves->name_bytes);
    free(saves);
}

static takt_result add_module(takt_sim *sim) {
    tk_save_state *state = tk_alloc_zeroed(sim->heap, sizeof *state);
    tk_saves *saves = state ? calloc(1, sizeof *saves) : NULL;
    if (!saves) return tk_out_of_memory();
    state->version = 1;
    saves->state = state;
    takt_result result = takt_extension_add(sim, TAKT_DESC(takt_extension_desc, .name = extension_name, .data = saves,
                                                           .on_tick_begin = drop_values, .on_message = on_message,
                                                           .hash = hash, .describe = describe, .destroy = destroy));
    if (result != TAKT_OK) free(saves);
    return result;
}

void tk_save_plugin(takt_sim *sim) {
    if (add_module(sim) != TAKT_OK) takt_fail(sim, "%s", takt_error_message());
}
