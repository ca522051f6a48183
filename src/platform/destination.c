#include "platform/destination.h"

#include "base/error.h"
#include "platform/files.h"

enum {
    MAX_OLD_BYTES = 1 << 30
};

takt_result tk_destination_check(const char *path, const char *kind,
                                 bool (*recognizes)(const char *bytes, size_t size)) {
    tk_os_path folder;
    tk_os_path_folder(&folder, path);
    if (tk_file_kind_of(folder.text) != TK_FILE_FOLDER)
        return takt_error_set(TAKT_ERROR_NOT_FOUND, "%s: cannot write it: there is no folder \"%s\"", path,
                              folder.text);
    tk_file_kind found = tk_file_kind_of(path);
    if (found == TK_FILE_MISSING) return TAKT_OK;
    if (found == TK_FILE_FOLDER)
        return takt_error_set(TAKT_ERROR_ARGUMENT, "%s: this is a folder; give a file's name", path);
    tk_text old = {0};
    bool is_same_kind = found == TK_FILE_PLAIN && tk_file_read(path, MAX_OLD_BYTES, &old) == TAKT_OK &&
                        (old.count == 0 || recognizes(old.items, (size_t)old.count));
    tk_array_free(NULL, &old);
    if (is_same_kind) return TAKT_OK;
    return takt_error_set(TAKT_ERROR_ARGUMENT, "%s: this exists and is not %s; give another name", path, kind);
}

static bool is_png(const char *bytes, size_t size) {
    static const char signature[] = "\x89PNG\r\n\x1a\n";
    return size >= strlen(signature) && memcmp(bytes, signature, strlen(signature)) == 0;
}

takt_result tk_destination_check_png(const char *path) {
    return tk_destination_check(path, "a PNG image", is_png);
}
