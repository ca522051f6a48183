// The plugin, its warnings, and the component that ties entities to their files.
#include <stdio.h>
#include <stdlib.h>

#include "modules/scene_file/module.h"

enum {
    MAX_WARNING_BYTES = 1 << 14, // of one call
    MAX_SHOWN_WARNINGS = 64,
};

static const char extension_name[] = "takt.scene_file";

tk_scene_files *tk_scene_files_of(takt_sim *sim) {
    return takt_extension_data(sim, extension_name);
}

tk_scene_files *tk_scene_files_begin(takt_sim *sim) {
    tk_scene_files *files = tk_scene_files_of(sim);
    files->operation++;
    files->warnings.count = 0;
    return files;
}

const char *takt_scene_file_warnings(takt_sim *sim) {
    const tk_text *warnings = &tk_scene_files_of(sim)->warnings;
    return warnings->count ? warnings->items : "";
}

void tk_scene_warn(takt_sim *sim, const char *format, ...) {
    tk_scene_files *files = tk_scene_files_of(sim);
    if (files->warnings.count > MAX_WARNING_BYTES) return;
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    if (strstr(takt_scene_file_warnings(sim), line)) return;
    tk_text_format(&files->warnings, "%s\n", line);

    tk_map *shown = &files->shown_warnings;
    if (sim->is_drawing || shown->count == MAX_SHOWN_WARNINGS || tk_map_get(shown, tk_hash_text(line))) return;
    if (tk_map_put(NULL, shown, tk_hash_text(line), 1))
        takt_extension_send(sim, (takt_message){"warning", {line, strlen(line)}});
}

const char *tk_place_spell(const tk_place *place, tk_place_text *text) {
    text->text[0] = 0;
    if (!place) return text->text;
    size_t length = strlen(tk_place_spell(place->outer, text)), room = sizeof text->text - length;
    if (place->name)
        snprintf(text->text + length, room, "%s%s", length ? "." : "", place->name);
    else
        snprintf(text->text + length, room, "[%d]", place->index);
    return text->text;
}

static takt_component find_origin(const takt_sim *sim) {
    takt_component component = tk_component_named(sim, TAKT_TYPE(scene_origin)->name);
    const takt_type *type = component.id ? tk_ecs_table(sim->ecs, component)->type : NULL;
    bool is_ours = type && type->size == sizeof(scene_origin) && type->count == TAKT_TYPE(scene_origin)->count &&
                   !strcmp(type->fields[type->count - 1].type->name, TAKT_TYPE(tk_unknowns)->name);
    return is_ours ? component : (takt_component){0};
}

takt_component tk_origin_register(takt_sim *sim) {
    takt_component component = find_origin(sim);
    return component.id ? component : TAKT_REGISTER(sim, scene_origin);
}

const scene_origin *tk_origin_of(const takt_sim *sim, takt_entity entity) {
    takt_component component = find_origin(sim);
    return component.id ? tk_table_data(tk_ecs_table(sim->ecs, component), tk_entity_index(entity)) : NULL;
}

takt_entity takt_spawn_part(takt_sim *sim, takt_entity instance, const char *id) {
    const scene_origin *top = tk_sim_check_exists(sim, instance) == TAKT_OK ? tk_origin_of(sim, instance) : NULL;
    if (!top || !id) return (takt_entity){0};
    // The parts of a nested instance belong to the outermost one, under its own id and a slash.
    takt_entity outermost = top->instance.id ? top->instance : instance;
    size_t skipped = top->instance.id ? (size_t)top->id.length : 0;
    uint32_t root = tk_entity_index(instance);
    for (uint32_t link = root + 1; link; link = tk_ecs_next_in_subtree(sim->ecs, root, link - 1, true)) {
        takt_entity entity = tk_ecs_entity_at(sim->ecs, link - 1);
        const scene_origin *origin = tk_origin_of(sim, entity);
        if (!origin || origin->instance.id != outermost.id || !tk_ecs_alive(sim->ecs, entity)) continue;
        const char *whole = takt_string_text(origin->id);
        if (skipped && (strncmp(whole, top->id.text, skipped) != 0 || whole[skipped] != '/')) continue;
        if (!strcmp(whole + skipped + (skipped > 0), id)) return entity;
    }
    return (takt_entity){0};
}

static void destroy(void *data) {
    tk_scene_files *files = data;
    for (int32_t i = 0; i < files->sources.count; i++) tk_source_free(files->sources.items[i]);
    tk_array_free(NULL, &files->sources);
    tk_array_free(NULL, &files->text);
    tk_array_free(NULL, &files->warnings);
    tk_map_free(NULL, &files->source_by_path);
    tk_map_free(NULL, &files->shown_warnings);
    tk_heap_image_free(&files->empty);
    if (files->scratch) tk_heap_destroy(files->scratch);
    free(files);
}

// Only the outline, since the components in the file may be registered later.
static takt_result check_on_definition(takt_sim *sim, const char *path) {
    return tk_source_open(sim, path) ? TAKT_OK : takt_error_code();
}

static takt_result load_on_entry(takt_sim *sim, const char *path) {
    return takt_scene_file_load(sim, path, NULL, NULL);
}

void tk_scene_file_plugin(takt_sim *sim) {
    tk_scene_files *files = calloc(1, sizeof *files);
    takt_extension_desc desc = {sizeof desc, .name = extension_name, .data = files, .destroy = destroy};
    sim->check_scene_file = check_on_definition;
    sim->load_scene_file = load_on_entry;
    if ((files ? takt_extension_add(sim, &desc) : tk_out_of_memory()) == TAKT_OK) return;
    free(files);
    takt_fail(sim, "%s", takt_error_message());
}
