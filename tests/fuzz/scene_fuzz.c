// Whatever loads must save, and that text must load and save unchanged.
#include <stdlib.h>
#include <string.h>
#include <takt/content.h>
#include <takt/scene_file.h>
#include <takt/sim.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static const char wheel[] = "{\"takt_scene\": 1, \"entities\": [{\"id\": \"tire\", \"components\": {\"shape\": {}}},"
                            "{\"id\": \"hub\", \"parent\": \"tire\", \"components\": {\"text\": {}, \"odd\": 1}},"
                            "{\"id\": \"cap\", \"parent\": \"tire\"}]}";

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const takt_memory_file files[] = {{"a.json", size ? (const void *)bytes : "", size}, {"wheel.json", wheel}};
    takt_content *content = takt_content_create_from_memory(files, 2);
    takt_sim *sim = takt_sim_create(TAKT_DESC(takt_sim_desc, .content = content));
    if (takt_scene_file_load(sim, "a.json", NULL, NULL) == TAKT_OK) {
        takt_sim *again = takt_sim_create(TAKT_DESC(takt_sim_desc, .content = content));
        takt_bytes text = takt_scene_file_encode(sim, NULL);
        if (!text.data || takt_scene_file_decode(again, text, NULL, NULL) != TAKT_OK) abort();
        if (strcmp(takt_scene_file_encode(again, NULL).data, text.data) != 0) abort();
        takt_sim_destroy(again);
        takt_spawn(sim, "a.json", NULL);
    }
    takt_sim_destroy(sim);
    takt_content_destroy(content);
    return 0;
}
