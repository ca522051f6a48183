#include "work_folder.h"

#include "base/error.h"
#include "platform/user.h"

takt_result tk_game_work_folder(const char *game, tk_os_path *folder) {
    tk_os_path data;
    if (tk_file_kind_of(game) != TK_FILE_FOLDER) game = tk_user_data_folder(&data) ? data.text : ".";
    TK_TRY(tk_os_path_join(folder, game, ".takt"));
    return tk_folder_create(folder->text);
}
