// A simulation's life, its extensions, and what it tells the host.
#include "sim/sim.h"

#include <stdlib.h>
#include <takt/component.h>

#include "ecs/value.h"

enum {
    MAX_OUTPUT = 64 << 20
};

static const takt_field launch_fields[] = {{"seed", TAKT_TYPE(int64_t)}, {"arguments", TAKT_TYPE(takt_strings)}};
const takt_type takt_type_takt_launch_options = {
    "launch_options",        TAKT_KIND_RECORD, sizeof(takt_launch_options), _Alignof(takt_launch_options),
    TK_COUNT(launch_fields), launch_fields};

static takt_result read_settings(takt_sim_desc *desc, const takt_sim_desc *given) {
    tk_read_desc(desc, sizeof *desc, given);
    if (!desc->tick_rate) desc->tick_rate = 60;
    if (!desc->view_width) desc->view_width = 1280;
    if (!desc->view_height) desc->view_height = 720;
    if (!desc->memory_limit_mb) desc->memory_limit_mb = 1024;
    if (desc->tick_rate < 1 || desc->tick_rate > 1000)
        return takt_error_set(TAKT_ERROR_ARGUMENT, "tick_rate is %d; use 1 to 1000", desc->tick_rate);
    if ((uint32_t)desc->view_width > TK_MAX_VIEW_SIDE || (uint32_t)desc->view_height > TK_MAX_VIEW_SIDE)
        return takt_error_set(TAKT_ERROR_ARGUMENT, "a side of the view must be from 1 to %d", TK_MAX_VIEW_SIDE);
    if (desc->memory_limit_mb < 1 || desc->memory_limit_mb > 4095)
        return takt_error_set(TAKT_ERROR_ARGUMENT, "memory_limit_mb is %d; use 1 to 4095", desc->memory_limit_mb);
    if (desc->argument_count < 0 || (desc->argument_count && !desc->arguments))
        return takt_error_set(TAKT_ERROR_ARGUMENT, "argument_count does not match the arguments");
    return TAKT_OK;
}

static takt_result create_state(takt_sim *sim, const takt_sim_desc *desc) {
    sim->heap = sim->heaps[sim->heap_count++] = tk_heap_create((size_t)desc->memory_limit_mb << 20);
    if (!sim->heap) return tk_out_of_memory();
    sim->ecs = tk_ecs_create(sim->heap);
    tk_state *state = sim->state = tk_alloc_zeroed(sim->heap, sizeof *state);
    if (!sim->ecs || !state) return tk_out_of_memory();
    state->tick_rate = desc->tick_rate;
    state->time_scale = 1;
    state->tick_seconds = 1.0 / desc->tick_rate;
    tk_random_seed(state->random, (uint64_t)desc->seed);
    for (int i = 0; i < TAKT_MAX_PLAYERS; i++)
        state->players[i].view_size = (takt_vec2){(float)desc->view_width, (float)desc->view_height};
    return tk_owner_create(sim, &sim->owner_slot);
}

static takt_result store_launch_options(takt_sim *sim, const takt_sim_desc *desc) {
    takt_launch_options *options = TAKT_REGISTER_RESOURCE(sim, takt_launch_options);
    if (!options) return takt_error_code();
    options->seed = desc->seed;
    for (int32_t i = 0; i < desc->argument_count; i++) {
        takt_string argument = takt_string_borrow(desc->arguments[i]);
        TK_TRY(takt_list_push(sim, &options->arguments, TAKT_TYPE(takt_string), &argument));
    }
    return TAKT_OK;
}

takt_sim *tk_sim_create(const takt_sim_desc *given) {
    takt_sim_desc desc;
    if (read_settings(&desc, given) != TAKT_OK) return NULL;
    takt_sim *sim = calloc(1, sizeof *sim);
    if (!sim) {
        tk_out_of_memory();
        return NULL;
    }
    sim->content = desc.content;
    sim->host = desc.host;
    sim->ask = desc.ask;
    sim->alpha = 1;
    tk_random_seed(sim->drawing_random, ~(uint64_t)desc.seed);
    if (create_state(sim, &desc) == TAKT_OK && store_launch_options(sim, &desc) == TAKT_OK) return sim;
    takt_sim_destroy(sim);
    return NULL;
}

void takt_sim_destroy(takt_sim *sim) {
    if (!sim) return;
    while (sim->reload) tk_reload_close(sim);
    for (int32_t i = sim->extension_count; i--;)
        if (sim->extensions[i].destroy) sim->extensions[i].destroy(sim->extensions[i].data);
    for (int32_t i = 0; i < sim->heap_count; i++) tk_heap_destroy(sim->heaps[i]);
    for (int32_t i = 0; i < sim->decoys.count; i++) free(sim->decoys.items[i]);
    tk_array_free(NULL, &sim->decoys);
    tk_array_free(NULL, &sim->code);
    tk_array_free(NULL, &sim->output);
    tk_array_free(NULL, &sim->failure);
    tk_array_free(NULL, &sim->outbox);
    tk_array_free(NULL, &sim->heard);
    free(sim);
}

takt_content *takt_sim_content(takt_sim *sim) {
    return sim->content;
}

size_t takt_sim_memory(takt_sim *sim) {
    size_t bytes = 0;
    for (int32_t i = 0; i < sim->heap_count; i++) bytes += tk_heap_allocated(sim->heaps[i]);
    return bytes;
}

takt_result tk_sim_refuse_write(void) {
    return takt_error_set(TAKT_ERROR_STATE, "the game cannot change while it is drawn; do this in on_update");
}

void tk_sim_misuse(takt_sim *sim) {
    if (!sim->catches_misuse) takt_fail(sim, "%s", takt_error_message());
}

takt_result tk_sim_outcome(takt_sim *sim) {
    // Byte counts differ between platforms, so a game that went on without its memory would not repeat.
    if (tk_heap_ran_out(sim->heap))
        takt_fail(sim,
                  "the game ran out of memory (its limit is %zu MB); look for something that is made and never "
                  "destroyed",
                  tk_heap_limit(sim->heap) >> 20);
    return sim->has_failed ? takt_error_set(TAKT_ERROR_GAME, "%s", takt_sim_failure(sim)) : TAKT_OK;
}

void takt_fail(takt_sim *sim, const char *format, ...) {
    if (sim->has_failed) return;
    sim->has_failed = true;
    sim->failure.count = 0;
    va_list arguments;
    va_start(arguments, format);
    tk_text_format_list(&sim->failure, format, arguments);
    va_end(arguments);
}

const char *takt_sim_failure(takt_sim *sim) {
    if (!sim->has_failed) return NULL;
    return sim->failure.count ? sim->failure.items : "the game failed";
}

void takt_print(takt_sim *sim, const char *format, ...) {
    if (sim->output.count > MAX_OUTPUT) {
        takt_error_set(TAKT_ERROR_LIMIT, "the game printed more than %d MB in one tick", MAX_OUTPUT >> 20);
        tk_sim_misuse(sim);
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    if (tk_text_format_list(&sim->output, format, arguments)) tk_text_append(&sim->output, "\n", 1);
    va_end(arguments);
}

const char *takt_sim_take_output(takt_sim *sim, size_t *length) {
    int32_t count = sim->output.count;
    if (length) *length = (size_t)count;
    sim->output.count = 0;
    return count ? sim->output.items : "";
}

void takt_quit(takt_sim *sim) {
    sim->wants_quit = true;
}

bool takt_sim_wants_quit(takt_sim *sim) {
    return sim->wants_quit;
}

void takt_sim_interrupt(takt_sim *sim) {
    // The watchdog may call while a plugin is still adding extensions.
    int32_t count = __atomic_load_n(&sim->extension_count, __ATOMIC_ACQUIRE);
    for (int32_t i = 0; i < count; i++)
        if (sim->extensions[i].on_interrupt) sim->extensions[i].on_interrupt(sim->extensions[i].data);
}

static takt_result check_room(const takt_sim *sim, const char *noun, int32_t count, int32_t limit) {
    if (sim->has_snapshots) return takt_error_set(TAKT_ERROR_STATE, "add %s before the first snapshot", noun);
    return count < limit ? TAKT_OK : takt_error_set(TAKT_ERROR_LIMIT, "a simulation has at most %d %s", limit, noun);
}

static takt_extension_desc *find_extension(takt_sim *sim, const char *name) {
    for (int32_t i = 0; i < sim->extension_count; i++)
        if (sim->extensions[i].name == name) return &sim->extensions[i];
    for (int32_t i = 0; name && i < sim->extension_count; i++)
        if (!strcmp(sim->extensions[i].name, name)) return &sim->extensions[i];
    return NULL;
}

takt_result takt_extension_add(takt_sim *sim, const takt_extension_desc *given) {
    takt_extension_desc desc;
    tk_read_desc(&desc, sizeof desc, given);
    TK_TRY(check_room(sim, "extensions", sim->extension_count, TK_MAX_EXTENSIONS));
    if (!desc.name) return takt_error_set(TAKT_ERROR_ARGUMENT, "an extension needs a name");
    if (find_extension(sim, desc.name))
        return takt_error_set(TAKT_ERROR_ARGUMENT, "the extension \"%s\" was added already", desc.name);
    sim->extensions[sim->extension_count] = desc;
    __atomic_store_n(&sim->extension_count, sim->extension_count + 1, __ATOMIC_RELEASE);
    return TAKT_OK;
}

void *takt_extension_data(takt_sim *sim, const char *name) {
    const takt_extension_desc *extension = find_extension(sim, name);
    return extension ? extension->data : NULL;
}

takt_heap *takt_extension_add_heap(takt_sim *sim) {
    if (check_room(sim, "heaps", sim->heap_count, TK_MAX_HEAPS) != TAKT_OK) return NULL;
    takt_heap *heap = tk_heap_create(tk_heap_limit(sim->heap));
    if (heap)
        sim->heaps[sim->heap_count++] = heap;
    else
        tk_out_of_memory();
    return heap;
}

takt_ecs *takt_extension_ecs(takt_sim *sim) {
    return sim->ecs;
}

bool takt_extension_drawing(takt_sim *sim) {
    return sim->is_drawing;
}

bool takt_extension_catch_misuse(takt_sim *sim, bool on) {
    bool before = sim->catches_misuse;
    sim->catches_misuse = on;
    return before;
}
