// Immediate drawing: the hooks' calls are copied into a list outside state, which the renderer reads.

#include <takt/math.h>
#include <takt/sim.h>

#include "modules/draw/module.h"

enum {
    MAX_COMMANDS = 1000 * 1000,
    MAX_POOL_ITEMS = 16 * 1024 * 1024, // for the points, and for the bytes of text
};

static void open_recording(tk_recording *recording, int32_t width, int32_t height) {
    recording->commands.count = recording->points.count = recording->texts.count = 0;
    recording->surface_size = (takt_vec2){(float)width, (float)height};
    recording->wants_default = false;
    recording->is_open = true;
}

static void close_recording(tk_recording *recording, takt_picture *picture) {
    int32_t point = 0, byte = 0;
    for (int32_t i = 0; i < recording->commands.count; i++) {
        takt_draw_command *command = &recording->commands.items[i];
        if (command->kind == TAKT_COMMAND_SHAPE && command->as.shape.points.count) {
            command->as.shape.points.items = &recording->points.items[point];
            point += command->as.shape.points.count;
        } else if (command->kind == TAKT_COMMAND_TEXT) {
            command->as.text.text.text = &recording->texts.items[byte];
            byte += command->as.text.text.length + 1;
        }
    }
    recording->is_open = false;
    picture->commands = recording->commands.items;
    picture->command_count = recording->commands.count;
}

takt_result tk_draw_record_canvas(takt_sim *sim, takt_picture *picture) {
    tk_draw *draw = tk_draw_of(sim);
    tk_recording *recording = &draw->recording;
    open_recording(recording, picture->screen.canvas_width, picture->screen.canvas_height);
    recording->canvas_size = recording->surface_size;

    bool is_custom = takt_sim_has_render_hook(sim, TAKT_HOOK_CUSTOM_RENDER);
    takt_result result = is_custom ? takt_sim_call_render_hook(sim, TAKT_HOOK_CUSTOM_RENDER) : TAKT_OK;
    picture->entities = !is_custom || recording->wants_default;
    if (result == TAKT_OK && picture->entities) result = takt_sim_call_render_hook(sim, TAKT_HOOK_RENDER);

    close_recording(recording, picture);
    picture->background = draw->settings->background;
    picture->y_sorted = draw->settings->y_sorted.items;
    picture->y_sorted_count = draw->settings->y_sorted.count;
    return result;
}

takt_result tk_draw_record_ui(takt_sim *sim, takt_picture *picture) {
    tk_recording *recording = &tk_draw_of(sim)->recording;
    open_recording(recording, picture->screen.window_width, picture->screen.window_height);
    takt_result result = takt_sim_call_render_hook(sim, TAKT_HOOK_UI);
    close_recording(recording, picture);
    picture->entities = false;
    picture->y_sorted_count = 0;
    return result;
}

static takt_result check_open(const tk_recording *recording) {
    if (recording->is_open) return TAKT_OK;
    return takt_error_set(TAKT_ERROR_STATE, "immediate drawing works only in on_render, custom_render and on_ui; "
                                            "elsewhere, make a sprite, shape or text entity");
}

static takt_result record(tk_recording *recording, takt_draw_command *command, const takt_transform2d *pose) {
    int32_t points = command->kind == TAKT_COMMAND_SHAPE ? command->as.shape.points.count : 0;
    int32_t bytes = command->kind == TAKT_COMMAND_TEXT ? command->as.text.text.length + 1 : 0;
    if (recording->commands.count >= MAX_COMMANDS || points > MAX_POOL_ITEMS - recording->points.count ||
        bytes > MAX_POOL_ITEMS - recording->texts.count)
        return takt_error_set(TAKT_ERROR_LIMIT, "one frame can draw at most %d things, with %d points or bytes of text",
                              MAX_COMMANDS, MAX_POOL_ITEMS);

    command->transform = takt_affine_compose(pose->position, pose->rotation, pose->scale);
    if (!tk_array_reserve(NULL, &recording->points, recording->points.count + points) ||
        !tk_array_reserve(NULL, &recording->texts, recording->texts.count + bytes) ||
        !tk_array_push(NULL, &recording->commands, *command))
        return tk_out_of_memory();
    if (points)
        memcpy(&recording->points.items[recording->points.count], command->as.shape.points.items,
               (size_t)points * sizeof(takt_vec2));
    if (bytes)
        memcpy(&recording->texts.items[recording->texts.count], takt_string_text(command->as.text.text), (size_t)bytes);
    recording->points.count += points;
    recording->texts.count += bytes;
    return TAKT_OK;
}

takt_result takt_draw_sprite(takt_sim *sim, const takt_sprite_desc *desc) {
    tk_draw *draw = tk_draw_of(sim);
    takt_draw_command command = {.kind = TAKT_COMMAND_SPRITE};
    takt_transform2d pose;
    TK_TRY(check_open(&draw->recording));
    TK_TRY(tk_read_sprite(draw, desc, &command.as.sprite, &pose));
    return record(&draw->recording, &command, &pose);
}

takt_result takt_draw_shape(takt_sim *sim, const takt_shape_desc *desc) {
    tk_draw *draw = tk_draw_of(sim);
    takt_draw_command command = {.kind = TAKT_COMMAND_SHAPE};
    takt_transform2d pose;
    TK_TRY(check_open(&draw->recording));
    TK_TRY(tk_read_shape(desc, &command.as.shape, &pose));
    return record(&draw->recording, &command, &pose);
}

takt_result takt_draw_text(takt_sim *sim, const takt_text_desc *desc) {
    tk_draw *draw = tk_draw_of(sim);
    takt_draw_command command = {.kind = TAKT_COMMAND_TEXT};
    takt_transform2d pose;
    TK_TRY(check_open(&draw->recording));
    TK_TRY(tk_read_text(draw, desc, &command.as.text, &pose));
    return record(&draw->recording, &command, &pose);
}

static takt_color exact(takt_color color) {
    color.a = TAKT_EXACT(color.a);
    return color;
}

takt_result takt_draw_circle(takt_sim *sim, float x, float y, float radius, takt_color color) {
    return takt_draw_shape(sim, TAKT_DESC(takt_shape_desc, .circle = radius, .x = x, .y = y, .fill = exact(color)));
}

takt_result takt_draw_rect(takt_sim *sim, float x, float y, float width, float height, takt_color color) {
    return takt_draw_shape(sim,
                           TAKT_DESC(takt_shape_desc, .rect = {width, height}, .x = x, .y = y, .fill = exact(color)));
}

takt_result takt_draw_line(takt_sim *sim, float x1, float y1, float x2, float y2, float width, takt_color color) {
    const takt_vec2 ends[] = {{x1, y1}, {x2, y2}};
    return takt_draw_shape(sim, TAKT_DESC(takt_shape_desc, .line = ends, .line_count = 2, .outline = exact(color),
                                          .outline_width = TAKT_EXACT(width)));
}

takt_result takt_draw_default(takt_sim *sim) {
    tk_recording *recording = &tk_draw_of(sim)->recording;
    TK_TRY(check_open(recording));
    recording->wants_default = true;
    return TAKT_OK;
}

takt_vec2 takt_draw_size(takt_sim *sim) {
    const tk_recording *recording = &tk_draw_of(sim)->recording;
    return check_open(recording) == TAKT_OK ? recording->surface_size : (takt_vec2){0};
}
