// What library.js does for the files of this folder.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// In the order of `eventKinds` in library.js.
typedef enum tk_browser_event_kind {
    TK_BROWSER_NO_EVENT,
    TK_BROWSER_KEY,
    TK_BROWSER_BUTTON,
    TK_BROWSER_POINTER,
    TK_BROWSER_WHEEL,
    TK_BROWSER_FINGER,
    TK_BROWSER_FINGER_MOVED,
    TK_BROWSER_BLUR,
    TK_BROWSER_HIDDEN,
    TK_BROWSER_SHOWN,
} tk_browser_event_kind;

/// Takes the page's next event. `numbers` get its x and y, whether something went down, and which button or finger.
tk_browser_event_kind tk_browser_poll(float numbers[4], char *code, size_t code_size);

/// Gives the canvas as many pixels as it covers, and tells its width, its height and its pixels to a CSS pixel.
void tk_browser_measure(float numbers[3]);

void tk_browser_language(char *tag, size_t size);
int32_t tk_browser_utc_offset(void);

// localStorage. Those that change it give NULL, or a cause for the caller to free.

/// The bytes under a key, or -1 if there are none or storage is blocked. Copies them if they fit.
int32_t tk_browser_storage_get(const char *key, char *bytes, size_t size);
/// With NULL bytes, removes the key.
char *tk_browser_storage_set(const char *key, const char *bytes, size_t size);
/// What follows `prefix` in the keys that have it, in order and each with a newline. The caller frees it.
char *tk_browser_storage_list(const char *prefix);
