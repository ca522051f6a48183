// A tick's input. All of it is applied before any hook hears of it, so it reads alike throughout the tick.
#include <math.h>

#include "base/input_kinds.h"
#include "sim/sim.h"

static bool holds(const tk_key_set *set, int32_t key) {
    return set->words[key / 64] >> (key % 64) & 1;
}

static void flip(tk_key_set *set, int32_t key) {
    set->words[key / 64] ^= UINT64_C(1) << (key % 64);
}

static bool is_side(float pixels) {
    return pixels >= 0 && pixels <= TK_MAX_VIEW_SIDE;
}

takt_result tk_input_check(const takt_tick_input *input) {
    if (input->event_count < 0 || (input->event_count && !input->events))
        return takt_error_set(TAKT_ERROR_ARGUMENT, "event_count does not match the events");
    for (int32_t i = 0; i < input->message_count; i++)
        if (!input->messages || !input->messages[i].topic || !input->messages[i].bytes.data)
            return takt_error_set(TAKT_ERROR_ARGUMENT, "message %d needs a topic and bytes", i + 1);
    for (int32_t i = 0; i < input->event_count; i++) {
        const takt_input_event *event = &input->events[i];
        const char *fault = NULL;
        if (event->kind < TAKT_INPUT_DOWN || event->kind > TAKT_INPUT_LIFT)
            fault = "kind";
        else if (event->player < 0 || event->player > TAKT_MAX_PLAYERS)
            fault = "player";
        else if (event->kind <= TAKT_INPUT_UP && !takt_key_name(event->key))
            fault = "key";
        else if (tk_input_is_finger(event->kind) && (event->key < 1 || event->key > TAKT_MAX_FINGERS))
            fault = "finger";
        else if (!isfinite(event->position.x + event->position.y + event->world.x + event->world.y))
            fault = "position";
        else if (event->kind == TAKT_INPUT_VIEW_SIZE && !(is_side(event->position.x) && is_side(event->position.y)))
            fault = "size";
        if (fault) return takt_error_set(TAKT_ERROR_ARGUMENT, "input event %d has an impossible %s", i + 1, fault);
    }
    return TAKT_OK;
}

static bool apply_key(tk_player *player, takt_input_event *event) {
    bool is_down = event->kind == TAKT_INPUT_DOWN;
    if (holds(&player->held, event->key) == is_down) return false;
    flip(&player->held, event->key);
    tk_key_set *edges = is_down ? &player->pressed : &player->released;
    if (!holds(edges, event->key)) flip(edges, event->key);
    event->position = player->pointer;
    event->world = player->pointer_world;
    return true;
}

static void apply_pointer(tk_player *player, const takt_input_event *event) {
    if (player->has_pointer) { // its first position is no movement
        player->pointer_delta.x += event->position.x - player->pointer.x;
        player->pointer_delta.y += event->position.y - player->pointer.y;
    }
    player->has_pointer = true;
    player->pointer = event->position;
    player->pointer_world = event->world;
}

// Gives whether hooks should hear of the event.
static bool apply(tk_player *player, takt_input_event *event) {
    switch (event->kind) {
    case TAKT_INPUT_DOWN:
    case TAKT_INPUT_UP: return apply_key(player, event);
    case TAKT_INPUT_POINTER: apply_pointer(player, event); return true;
    case TAKT_INPUT_TOUCH:
    case TAKT_INPUT_DRAG:
    case TAKT_INPUT_LIFT: return true;
    case TAKT_INPUT_VIEW_SIZE: player->view_size = event->position; return false;
    case TAKT_INPUT_WHEEL:
        player->wheel.x += event->position.x;
        player->wheel.y += event->position.y;
        return true;
    case TAKT_INPUT_RESET:
        for (int i = 0; i < TK_COUNT(player->held.words); i++) player->released.words[i] |= player->held.words[i];
        player->held = (tk_key_set){0};
        return true;
    }
    return false;
}

static takt_pointer_event pointer_event_of(const takt_sim *sim, const takt_input_event *event) {
    takt_pointer_event pointer = {
        .player = event->player, .x = event->position.x, .y = event->position.y, .world = event->world};
    if (event->kind == TAKT_INPUT_WHEEL) {
        const tk_player *player = &sim->state->players[event->player - 1];
        pointer.kind = TAKT_POINTER_WHEEL;
        pointer.wheel = event->position;
        pointer.x = player->pointer.x;
        pointer.y = player->pointer.y;
        pointer.world = player->pointer_world;
    } else if (tk_input_is_finger(event->kind)) {
        pointer.id = event->key;
        if (event->kind != TAKT_INPUT_DRAG)
            pointer.kind = event->kind == TAKT_INPUT_TOUCH ? TAKT_POINTER_DOWN : TAKT_POINTER_UP;
    } else if (event->kind != TAKT_INPUT_POINTER) {
        pointer.kind = event->kind == TAKT_INPUT_DOWN ? TAKT_POINTER_DOWN : TAKT_POINTER_UP;
        pointer.button = takt_key_name(event->key);
    }
    return pointer;
}

static void tell_hooks(takt_sim *sim, const takt_input_event *event) {
    if (event->kind == TAKT_INPUT_RESET) {
        TK_CALL_HOOKS(sim, on_input_reset, sim, event->player)
    } else if (event->kind == TAKT_INPUT_DOWN && event->key < TK_FIRST_BUTTON) {
        TK_CALL_HOOKS(sim, on_key_down, sim, takt_key_name(event->key), event->player)
    } else if (event->kind == TAKT_INPUT_UP && event->key < TK_FIRST_BUTTON) {
        TK_CALL_HOOKS(sim, on_key_up, sim, takt_key_name(event->key), event->player)
    } else {
        takt_pointer_event pointer = pointer_event_of(sim, event);
        TK_CALL_HOOKS(sim, on_pointer, sim, &pointer)
    }
}

static void take_event(takt_sim *sim, takt_input_event event) {
    if (!event.player) event.player = 1;
    if (apply(&sim->state->players[event.player - 1], &event) && !tk_array_push(NULL, &sim->heard, event))
        takt_fail(sim, "out of memory for a tick's input");
}

void tk_input_apply(takt_sim *sim, const takt_tick_input *input) {
    sim->heard.count = 0;
    for (int i = 0; i < TAKT_MAX_PLAYERS; i++) {
        tk_player *player = &sim->state->players[i];
        player->pressed = player->released = (tk_key_set){0};
        player->pointer_delta = player->wheel = (takt_vec2){0};
        if (player->wants_reset) take_event(sim, (takt_input_event){TAKT_INPUT_RESET, i + 1});
        player->wants_reset = false;
    }
    for (int32_t i = 0; i < input->event_count; i++) take_event(sim, input->events[i]);
    for (int32_t i = 0; i < sim->heard.count; i++) tell_hooks(sim, &sim->heard.items[i]);
}

static const tk_player nobody;

static const tk_player *player_of(takt_sim *sim, int32_t player) {
    if (player >= 1 && player <= TAKT_MAX_PLAYERS) return &sim->state->players[player - 1];
    takt_error_set(TAKT_ERROR_ARGUMENT, "there is no player %d; players count from 1 to %d", player, TAKT_MAX_PLAYERS);
    tk_sim_misuse(sim);
    return &nobody;
}

takt_result takt_input_reset(takt_sim *sim, int32_t player) {
    TK_TRY(tk_sim_writable(sim));
    if (player_of(sim, player) == &nobody) return TAKT_ERROR_ARGUMENT;
    sim->state->players[player - 1].wants_reset = true;
    return TAKT_OK;
}

static bool holds_named(takt_sim *sim, const tk_key_set *set, const char *name) {
    int32_t key = takt_key_find(name);
    if (!key) tk_sim_misuse(sim);
    return holds(set, key);
}

bool takt_input_down(takt_sim *sim, int32_t player, const char *name) {
    return holds_named(sim, &player_of(sim, player)->held, name);
}

bool takt_input_pressed(takt_sim *sim, int32_t player, const char *name) {
    return holds_named(sim, &player_of(sim, player)->pressed, name);
}

bool takt_input_released(takt_sim *sim, int32_t player, const char *name) {
    return holds_named(sim, &player_of(sim, player)->released, name);
}

takt_vec2 takt_input_pointer(takt_sim *sim, int32_t player) {
    return player_of(sim, player)->pointer;
}

takt_vec2 takt_input_pointer_world(takt_sim *sim, int32_t player) {
    return player_of(sim, player)->pointer_world;
}

takt_vec2 takt_input_pointer_delta(takt_sim *sim, int32_t player) {
    return player_of(sim, player)->pointer_delta;
}

takt_vec2 takt_input_wheel(takt_sim *sim, int32_t player) {
    return player_of(sim, player)->wheel;
}

takt_vec2 takt_input_view_size(takt_sim *sim, int32_t player) {
    return player_of(sim, player)->view_size;
}
