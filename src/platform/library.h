// Shared libraries, which find the engine's `takt_` symbols in the program that loads them.
#pragma once

typedef struct tk_library tk_library;
typedef void (*tk_function)(void);

/// Resolves every symbol at once. The path must hold a `/`. NULL on failure.
tk_library *tk_library_open(const char *path);

/// NULL if there is none.
tk_function tk_library_function(tk_library *library, const char *name);

/// NULL is ignored.
void tk_library_close(tk_library *library);
