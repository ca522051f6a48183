// The target "linux": the player under the game's name, beside the cartridge.
#include "export/export.h"

takt_result tk_export_linux(tk_export *job) {
    tk_text program = {0};
    takt_result result = tk_export_program(job, "player", &program);
    if (result == TAKT_OK) result = tk_export_add(job, job->file_name, program.items, (size_t)program.count, true);
    tk_array_free(NULL, &program);
    return result == TAKT_OK ? tk_export_add_game(job) : result;
}
