// Storage as items of localStorage, which answers at once and changes an item in one step.
#include "platform/storage.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "platform/web/browser.h"

void tk_storage_open(tk_storage *storage, const char *game) {
    snprintf(storage->place.text, sizeof storage->place.text, "takt/%s", game);
}

static tk_os_path key_of(const tk_storage *storage, const char *name) {
    tk_os_path key;
    snprintf(key.text, sizeof key.text, "%.255s/%s", storage->place.text, name);
    return key;
}

bool tk_storage_has(const tk_storage *storage, const char *name) {
    return tk_browser_storage_get(key_of(storage, name).text, NULL, 0) >= 0;
}

takt_result tk_storage_read(const tk_storage *storage, const char *name, size_t limit, tk_text *bytes) {
    tk_os_path key = key_of(storage, name);
    int32_t size = tk_browser_storage_get(key.text, NULL, 0);
    if (size < 0) return takt_error_set(TAKT_ERROR_NOT_FOUND, "%s: the browser has no such item", key.text);
    if ((size_t)size > limit)
        return takt_error_set(TAKT_ERROR_LIMIT, "%s: it is larger than the limit of %zu MB", key.text, limit >> 20);
    if (!tk_array_reserve(NULL, bytes, (int64_t)bytes->count + size + 1)) return tk_out_of_memory();
    if (tk_browser_storage_get(key.text, bytes->items + bytes->count, (size_t)size) != size)
        return takt_error_set(TAKT_ERROR_SYSTEM, "%s: another tab is changing it", key.text);
    bytes->count += size;
    bytes->items[bytes->count] = 0;
    return TAKT_OK;
}

takt_result tk_storage_write(const tk_storage *storage, const char *name, takt_bytes bytes) {
    char *cause = tk_browser_storage_set(key_of(storage, name).text, bytes.data, bytes.size);
    takt_result result = cause ? takt_error_set(TAKT_ERROR_SYSTEM, "%s", cause) : TAKT_OK;
    free(cause);
    return result;
}

takt_result tk_storage_rename(const tk_storage *storage, const char *name, const char *new_name) {
    if (!tk_storage_has(storage, name)) return TAKT_OK;
    if (new_name) {
        tk_text bytes = {0};
        takt_result result = tk_storage_read(storage, name, INT32_MAX, &bytes);
        if (result == TAKT_OK)
            result = tk_storage_write(storage, new_name, (takt_bytes){bytes.items, (size_t)bytes.count});
        tk_array_free(NULL, &bytes);
        TK_TRY(result);
    }
    return tk_storage_write(storage, name, (takt_bytes){0});
}

takt_result tk_storage_list(const tk_storage *storage, tk_folder_visitor visit, void *context) {
    char *names = tk_browser_storage_list(key_of(storage, "").text);
    if (!names) return tk_out_of_memory();
    takt_result result = TAKT_OK;
    for (char *name = names, *end; result == TAKT_OK && (end = strchr(name, '\n')); name = end + 1) {
        *end = 0;
        result = visit(context, name, TK_FILE_PLAIN);
    }
    free(names);
    return result;
}
