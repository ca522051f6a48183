#include "export/targets.h"

#include <stdio.h>

#include "base/error.h"
#include "base/suggest.h"

static const tk_export_target targets[] = {
    {"cartridge", tk_export_cartridge, TK_FORM_FILE},
    {"linux", tk_export_linux, TK_FORM_FOLDER, "player"},
    {"windows", tk_export_windows, TK_FORM_ZIP, "player.exe"},
    {"web", tk_export_web, TK_FORM_ZIP, "player.wasm"},
};

const tk_export_target *tk_export_find_target(const char *name) {
    tk_suggestion near = {.wanted = name};
    char known[128] = "";
    for (int i = 0; i < TK_COUNT(targets); i++) {
        if (strcmp(targets[i].name, name) == 0) return &targets[i];
        tk_suggest(&near, targets[i].name);
        size_t used = strlen(known);
        snprintf(known + used, sizeof known - used, "%s%s", used ? ", " : "; the targets are ", targets[i].name);
    }
    takt_error_set(TAKT_ERROR_ARGUMENT, "there is no target \"%s\"%s", name, near.hint[0] ? near.hint : known);
    return NULL;
}
