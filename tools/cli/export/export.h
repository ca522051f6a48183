// What `takt export` hands to a target. A target only names the files that it consists of; the command writes them,
// as a zip or a folder, and sees to it that nobody else's files are harmed.
#pragma once

#include <takt/app.h>
#include <takt/data.h>

#include "compiler.h"
#include "content/image.h"
#include "content/zip.h"
#include "platform/files.h"

/// The cartridge's name beside a player.
#define TK_EXPORT_CARTRIDGE "game.takt"

/// Owns its paths and bytes.
typedef TK_ARRAY(tk_zip_file) tk_export_files;

typedef struct tk_export {
    const char *folder; // the game's
    const char *target; // such as "linux"

    // From game.toml, or the defaults. They are the user's text, so escape them for wherever they go.
    const char *name, *title, *id;
    const char *version; // "" if there is none
    char file_name[128]; // the name, made safe for a file on any system; it has no ending
    int32_t window_width, window_height;
    takt_bytes icon_file; // a PNG or JPEG; `data` is NULL if the game has none
    tk_page icon;         // its pixels

    tk_sources sources;    // the C files, from the game's folder; none for a game in Lua
    tk_os_path player;     // the target's folder of share/takt/players
    tk_os_path scratch;    // the full path of a folder for the compiler's products, once it has run
    tk_export_files game;  // what goes into the cartridge
    tk_export_files files; // what the target consists of so far

    int32_t game_file_count; // without its compiled code

    takt_app *app; // holds the texts above
    takt_data *toml;
    tk_sources code; // the C files and headers
} tk_export;

/// Fills `job->files` with all that a target consists of. Free the job in either case.
takt_result tk_export_gather(tk_export *job, const char *folder, const char *target);
void tk_export_free(tk_export *job);

/// Adds a copy of the bytes under a path with forward slashes.
takt_result tk_export_add(tk_export *job, const char *path, const void *bytes, size_t size, bool executable);

/// Appends a file of the player's folder, such as "index.html".
takt_result tk_export_read_player(const tk_export *job, const char *name, tk_text *bytes);

/// Adds a file of the player's folder as `path`.
takt_result tk_export_add_player(tk_export *job, const char *name, const char *path, bool executable);

/// Adds the game as TK_EXPORT_CARTRIDGE, and the player's licenses under licenses/.
takt_result tk_export_add_game(tk_export *job);

/// Compiles the game's C files with the player, by the player's sdk/link, into a file of `job->scratch`.
/// `extra` are further words for the compiler, ending with NULL; it may be NULL.
takt_result tk_export_link(tk_export *job, const char *product, const char *const *extra);

/// Appends a file that tk_export_link has made.
takt_result tk_export_read_product(const tk_export *job, const char *name, tk_text *bytes);

/// Appends the player's program `name`: the ready one for a game in Lua, and a new one for a game in C.
takt_result tk_export_program(tk_export *job, const char *name, tk_text *bytes);

// The targets. Each has a row in the table of targets.c.
takt_result tk_export_cartridge(tk_export *job);
takt_result tk_export_linux(tk_export *job);
takt_result tk_export_windows(tk_export *job);
takt_result tk_export_web(tk_export *job);
