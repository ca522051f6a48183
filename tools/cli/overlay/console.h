// The Lua console: a line to edit, its history, and what earlier lines gave.
#pragma once

#include <takt/timeline.h>

#include "base/text.h"
#include "paint.h"

typedef struct tk_console_row {
    const char *text;
    takt_color color;
} tk_console_row;

typedef struct tk_console {
    takt_app *app;
    char line[1000];
    size_t cursor;                  // in bytes, between characters
    TK_ARRAY(const char *) history; // oldest first
    int32_t recalled;               // how far back in the history the line is from; 0 is a new one
    char draft[1000];               // the new one meanwhile
    TK_ARRAY(tk_console_row) rows;
    int32_t scrolled; // rows below the last in sight
} tk_console;

void tk_console_type(tk_console *console, const char *text);
void tk_console_key(tk_console *console, const char *key, bool control);
void tk_console_scroll(tk_console *console, int32_t rows);

/// At the bottom of `room`. Gives the box that it took.
tk_box tk_console_draw(const tk_console *console, const tk_paint *paint, tk_box room);
void tk_console_free(tk_console *console);
