// Prints the state hash of a busy C game now and then.
#include <inttypes.h>
#include <stdio.h>

#include "swarm.h"

int main(void) {
    takt_sim *sim = takt_sim_create(TAKT_DESC(takt_sim_desc, .seed = 7));
    takt_result result = sim ? takt_sim_add_plugin(sim, swarm_plugin) : TAKT_ERROR_LIMIT;
    for (int tick = 1; tick <= 1000 && result == TAKT_OK; tick++) {
        result = takt_sim_tick(sim, NULL);
        if (tick % 100 == 0) printf("%d %d %016" PRIx64 "\n", tick, takt_entity_count(sim), takt_sim_hash(sim));
    }
    if (result != TAKT_OK) fprintf(stderr, "%s\n", takt_error_message());
    takt_sim_destroy(sim);
    return result != TAKT_OK;
}
