// The modules that every simulation has.
#include <takt/sim.h>

#include "modules/assets/assets.h"
#include "modules/draw/draw.h"
#include "modules/save/save.h"
#include "modules/scene_file/scene_file.h"
#include "modules/transform/transform.h"
#include "sim/sim.h"

// World matrices come last, so that they take in what the others do at the end of a tick.
static const takt_plugin plugins[] = {tk_transform_plugin,  tk_assets_plugin, tk_draw_plugin,
                                      tk_scene_file_plugin, tk_save_plugin,   tk_world_matrix_plugin};

takt_sim *takt_sim_create(const takt_sim_desc *desc) {
    takt_sim *sim = tk_sim_create(desc);
    for (int32_t i = 0; sim && i < TK_COUNT(plugins); i++) {
        if (takt_sim_add_plugin(sim, plugins[i]) == TAKT_OK) continue;
        takt_sim_destroy(sim);
        return NULL;
    }
    if (!sim) return NULL;
    sim->engine_components = sim->ecs->tables.count;
    sim->engine_resources = sim->state->resources.count;
    return sim;
}
