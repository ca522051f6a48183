#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "platform/files.h"
#include "platform/launch.h"
#include "takt_game.h"

takt_result takt_game_folder(char *path, size_t size) {
    tk_os_path program, beside;
    TK_TRY(tk_launch_program(&program));
    tk_os_path_folder(&beside, program.text);
    const char *name = tk_os_path_name(program.text), *suffix = strrchr(name, '.');
    int length = (int)(suffix && strcmp(suffix, ".exe") == 0 ? (size_t)(suffix - name) : strlen(name));
    if ((size_t)snprintf(path, size, "%s/games/%.*s", beside.text, length, name) >= size)
        return takt_error_set(TAKT_ERROR_LIMIT, "%s: the path of its files is longer than %zu bytes", program.text,
                              size);
    if (tk_file_kind_of(path) == TK_FILE_FOLDER) return TAKT_OK;
    return takt_error_set(TAKT_ERROR_NOT_FOUND, "%s is missing; keep the folder games beside the program", path);
}
