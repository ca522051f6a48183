// The plugin, and the settings that belong to no entity.

#include <stdlib.h>
#include <takt/game.h>

#include "modules/assets/assets.h"
#include "modules/draw/module.h"
#include "sim/sim.h"

enum {
    MAX_Y_SORTED_LAYERS = 64
};

static const char extension_name[] = "draw";

tk_draw *tk_draw_of(takt_sim *sim) {
    return takt_extension_data(sim, extension_name);
}

tk_drawables tk_draw_components(takt_sim *sim) {
    return tk_draw_of(sim)->components;
}

// A camera that moves under a resting pointer moves it in the world. That follows from state, so it takes no input.
static void aim_resting_pointers(takt_sim *sim, void *data) {
    (void)data;
    for (int32_t i = 0; i < TAKT_MAX_PLAYERS; i++) {
        tk_player *player = &sim->state->players[i];
        if (i > 0 && !player->has_pointer) continue;
        takt_views views;
        takt_views_get(sim, (int32_t)player->view_size.x, (int32_t)player->view_size.y, &views);
        player->pointer_world = takt_views_to_world(&views, i + 1, player->pointer);
    }
}

static void end_tick(takt_sim *sim, void *data) {
    tk_cameras_update(sim, data, false);
}

static void end_edit(takt_sim *sim, void *data) {
    tk_cameras_update(sim, data, true);
}

static void destroy(void *data) {
    tk_draw *draw = data;
    tk_array_free(NULL, &draw->recording.commands);
    tk_array_free(NULL, &draw->recording.points);
    tk_array_free(NULL, &draw->recording.texts);
    free(draw);
}

static bool register_ordered(takt_sim *sim, const takt_type *type, takt_component *component) {
    *component = takt_component_register(sim, type);
    if (component->id) tk_table_add_order(tk_ecs_table(takt_extension_ecs(sim), *component));
    return component->id;
}

static takt_result install(takt_sim *sim) {
    tk_draw *draw = calloc(1, sizeof *draw);
    if (!draw) return tk_out_of_memory();
    if (takt_extension_add(sim, TAKT_DESC(takt_extension_desc, .name = extension_name, .data = draw,
                                          .on_tick_begin = aim_resting_pointers, .on_tick_end = end_tick,
                                          .on_edit_end = end_edit, .destroy = destroy)) != TAKT_OK) {
        free(draw);
        return takt_error_code();
    }
    draw->ecs = takt_extension_ecs(sim);
    draw->content = tk_assets_content(sim);
    draw->settings = takt_resource_register(sim, &tk_draw_settings_type);
    if (!draw->settings || !register_ordered(sim, TAKT_TYPE(takt_sprite), &draw->components.sprite) ||
        !register_ordered(sim, TAKT_TYPE(takt_shape), &draw->components.shape) ||
        !register_ordered(sim, TAKT_TYPE(takt_text), &draw->components.text) ||
        !register_ordered(sim, TAKT_TYPE(takt_camera2d), &draw->camera))
        return takt_error_code();
    tk_ecs_table(draw->ecs, draw->camera)->side_size = sizeof(tk_camera_side);
    return TAKT_OK;
}

void tk_draw_plugin(takt_sim *sim) {
    if (install(sim) != TAKT_OK) takt_fail(sim, "%s", takt_error_message());
}

takt_color takt_background(takt_sim *sim) {
    return tk_draw_of(sim)->settings->background;
}

takt_result takt_set_background(takt_sim *sim, takt_color color) {
    TK_TRY(tk_check_color("the background", color));
    tk_draw_settings *settings = takt_resource_edit(sim, tk_draw_settings_type.name);
    if (!settings) return takt_error_code();
    settings->background = color;
    return TAKT_OK;
}

takt_result takt_set_y_sort(takt_sim *sim, int32_t layer, bool on) {
    TK_TRY(tk_check_layer(layer));
    tk_draw_settings *settings = takt_resource_edit(sim, tk_draw_settings_type.name);
    if (!settings) return takt_error_code();
    takt_list *sorted = &settings->y_sorted;
    const int32_t *layers = sorted->items;
    for (int32_t i = 0; i < sorted->count; i++) {
        if (layers[i] == layer) return on ? TAKT_OK : takt_list_remove(sim, sorted, TAKT_TYPE(int32_t), i);
    }
    if (!on) return TAKT_OK;
    if (sorted->count >= MAX_Y_SORTED_LAYERS)
        return takt_error_set(TAKT_ERROR_LIMIT, "at most %d layers can be sorted by y", MAX_Y_SORTED_LAYERS);
    return takt_list_push(sim, sorted, TAKT_TYPE(int32_t), &layer);
}
