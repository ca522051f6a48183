// The target `web`: a page with the player and the cartridge beside it, for any static server.
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "export/export.h"

static bool append_as_html(tk_text *html, const char *text) {
    bool fits = true;
    for (; *text && fits; text++)
        fits = strchr("<>&\"'", *text) ? tk_text_format(html, "&#%d;", *text) : tk_text_append(html, text, 1);
    return fits;
}

// In one pass, so that a title cannot hold a blank to fill.
static bool fill_blanks(tk_text *html, const char *form, const char *const (*blanks)[2]) {
    bool fits = true;
    while (*form && fits) {
        const char *const(*blank)[2] = blanks;
        while ((*blank)[0] && strncmp(form, (*blank)[0], strlen((*blank)[0])) != 0) blank++;
        fits = (*blank)[0] ? append_as_html(html, (*blank)[1]) : tk_text_append(html, form, 1);
        form += (*blank)[0] ? strlen((*blank)[0]) : 1;
    }
    return fits;
}

// What the page fetches behind its progress bar.
static size_t count_download(const tk_export *job) {
    size_t total = 0;
    for (int32_t i = 0; i < job->files.count; i++) {
        const tk_zip_file *file = &job->files.items[i];
        if (strcmp(file->path, "player.wasm") == 0 || strcmp(file->path, TK_EXPORT_CARTRIDGE) == 0)
            total += file->bytes.size;
    }
    return total;
}

static takt_result add_text(tk_export *job, const char *path, tk_text *text, takt_result so_far) {
    if (so_far == TAKT_OK) so_far = tk_export_add(job, path, text->items, (size_t)text->count, false);
    tk_array_free(NULL, text);
    return so_far;
}

static takt_result add_page(tk_export *job) {
    const char *icon = "data:,"; // spares the server a request for an icon that is not there
    if (job->icon_file.data) {
        icon = job->icon_file.data[1] == 'P' ? "icon.png" : "icon.jpg";
        TK_TRY(tk_export_add(job, icon, job->icon_file.data, job->icon_file.size, false));
    }
    char bytes[24];
    snprintf(bytes, sizeof bytes, "%zu", count_download(job));
    const char *const blanks[][2] = {{"{{title}}", job->title}, {"{{bytes}}", bytes}, {"{{icon}}", icon}, {NULL}};
    tk_text form = {0}, html = {0};
    takt_result result = tk_export_read_player(job, "index.html", &form);
    if (result == TAKT_OK && !fill_blanks(&html, form.items, blanks)) result = tk_out_of_memory();
    tk_array_free(NULL, &form);
    return add_text(job, "index.html", &html, result);
}

// A static server may list no folder, so the page links to one file in place of licenses/.
static takt_result join_licenses(tk_export *job) {
    tk_text all = {0};
    bool fits = true;
    for (int32_t i = job->files.count; i--;) {
        tk_zip_file *file = &job->files.items[i];
        if (strncmp(file->path, "licenses/", strlen("licenses/")) != 0) continue;
        const char *name = tk_os_path_name(file->path);
        fits = fits && tk_text_format(&all, "==== %.*s ====\n\n%.*s\n\n", (int)strcspn(name, "."), name,
                                      (int)file->bytes.size, file->bytes.data);
        free((void *)file->path);
        free((void *)file->bytes.data);
        tk_array_remove(&job->files, i, 1);
    }
    return add_text(job, "licenses.txt", &all, fits ? TAKT_OK : tk_out_of_memory());
}

static takt_result add_program(tk_export *job) {
    tk_text script = {0}, code = {0};
    TK_TRY(add_text(job, "player.js", &script, tk_export_program(job, "player.js", &script)));
    if (!job->sources.count) return tk_export_add_player(job, "player.wasm", "player.wasm", false);
    return add_text(job, "player.wasm", &code, tk_export_read_product(job, "player.wasm", &code));
}

takt_result tk_export_web(tk_export *job) {
    static const char *const unchanged[] = {"page.css", "page.js", "devices.js"};
    TK_TRY(add_program(job));
    for (int i = 0; i < TK_COUNT(unchanged); i++) TK_TRY(tk_export_add_player(job, unchanged[i], unchanged[i], false));
    TK_TRY(tk_export_add_game(job));
    TK_TRY(join_licenses(job));
    return add_page(job);
}
