// The table of targets.
#pragma once

#include "export/export.h"

typedef enum tk_export_form {
    TK_FORM_FILE,   // its one file, as it is
    TK_FORM_FOLDER, // or a zip, where --out ends with .zip
    TK_FORM_ZIP,
} tk_export_form;

typedef struct tk_export_target {
    const char *name;
    takt_result (*gather)(tk_export *job);
    tk_export_form form;
    const char *player; // the file that shows that its player is there, if it has one
} tk_export_target;

/// NULL, with the error set, if there is none of that name.
const tk_export_target *tk_export_find_target(const char *name);
