// The one call of the scene file module that touches the operating system.
#include <takt/scene_file.h>

#include "platform/files.h"

takt_result takt_scene_file_save(takt_sim *sim, const char *path, const takt_scene_write_desc *desc) {
    if (!path || !*path) return takt_error_set(TAKT_ERROR_ARGUMENT, "takt_scene_file_save needs a path");
    takt_bytes text = takt_scene_file_encode(sim, desc);
    return text.data ? tk_file_write(path, text.data, text.size) : takt_error_code();
}
