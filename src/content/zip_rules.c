// What a zip may hold, and the seal by which Takt knows its own.
#include <inttypes.h>
#include <stdio.h>

#include "base/error.h"
#include "base/hash.h"
#include "content/path.h"
#include "content/utf8.h"
#include "content/zip.h"

void tk_zip_seal(tk_span before, char seal[TK_ZIP_SEAL_SIZE + 1]) {
    snprintf(seal, TK_ZIP_SEAL_SIZE + 1, "takt %016" PRIx64, tk_hash_xxh3(before.bytes, before.size));
}

bool tk_zip_is_sealed(tk_span zip) {
    if (zip.size < TK_ZIP_END_SIZE + TK_ZIP_SEAL_SIZE) return false;
    uint32_t at = zip.size - TK_ZIP_SEAL_SIZE;
    char seal[TK_ZIP_SEAL_SIZE + 1];
    tk_zip_seal(tk_span_part(zip, 0, at), seal);
    return tk_span_matches(zip, at, seal);
}

// A byte's place in the order: the end, the slash, and then the rest with ASCII and Latin-1 letters in lowercase.
static int rank(const char *path, size_t at) {
    int byte = (uint8_t)path[at];
    bool is_accented_capital = at && (uint8_t)path[at - 1] == 0xC3 && byte >= 0x80 && byte <= 0x9E && byte != 0x97;
    if ((byte >= 'A' && byte <= 'Z') || is_accented_capital) byte += 0x20;
    return byte == 0 ? 0 : byte == '/' ? 1 : byte + 1;
}

static size_t common_length(const char *a, const char *b) {
    size_t at = 0;
    while (a[at] && rank(a, at) == rank(b, at)) at++;
    return at;
}

int tk_zip_compare_paths(const char *a, const char *b) {
    size_t at = common_length(a, b);
    return rank(a, at) - rank(b, at);
}

static const char *path_fault(const char *path) {
    size_t length = strlen(path);
    for (const char *at = path; *at;) {
        int32_t code = tk_utf8_read(&at, path + length);
        if (code < ' ' || code == 0x7F) return "is not plain UTF-8 text";
    }
    if (path[0] == '/' || (path[0] && path[1] == ':')) return "is an absolute path";
    if (strchr(path, '\\')) return "has a backslash";
    if (length >= TK_PATH_SIZE) return "is longer than the limit of 1023 bytes";
    tk_path clean;
    if (tk_path_clean(path, length, &clean)) return "points outside the game";
    return length && strcmp(clean.text, path) == 0 ? NULL : "has a part that is empty, \".\" or \"..\"";
}

static const char *clash(const char *path, const char *previous) {
    size_t shared = common_length(path, previous);
    bool both_end_a_part = rank(path, shared) <= 1 && rank(previous, shared) <= 1;
    while (!both_end_a_part && shared && path[shared - 1] != '/') shared--;
    if (memcmp(path, previous, shared) != 0) return "differs only in letter case from";
    return both_end_a_part ? "is in a folder with the name of the file" : NULL;
}

// Control characters must not reach a terminal.
static void make_printable(char shown[200], const char *path) {
    snprintf(shown, 200, "%s", path);
    for (char *at = shown; *at; at++)
        if ((uint8_t)*at < ' ' || *at == 0x7F) *at = '?';
}

takt_result tk_zip_check_path(const char *path, const char *previous) {
    const char *fault = path_fault(path);
    if (fault) {
        char shown[200];
        make_printable(shown, path);
        return takt_error_set(TAKT_ERROR_FORMAT, "the name \"%s\" %s", shown, fault);
    }
    if (previous && strcmp(path, previous) == 0)
        return takt_error_set(TAKT_ERROR_FORMAT, "the name \"%.200s\" is there twice", path);
    fault = previous ? clash(path, previous) : NULL;
    if (!fault) return TAKT_OK;
    return takt_error_set(TAKT_ERROR_FORMAT, "the name \"%.200s\" %s \"%.200s\"", path, fault, previous);
}

takt_result tk_zip_check_size(const char *path, uint64_t size, uint64_t *total) {
    if (size > TK_ZIP_MAX_FILE_BYTES)
        return takt_error_set(TAKT_ERROR_LIMIT, "\"%.200s\" unpacks to more than the limit of %d MB a file", path,
                              TK_ZIP_MAX_FILE_BYTES >> 20);
    *total += size;
    if (*total <= TK_ZIP_MAX_BYTES) return TAKT_OK;
    return takt_error_set(TAKT_ERROR_LIMIT, "the files unpack to more than the limit of %d MB in all",
                          TK_ZIP_MAX_BYTES >> 20);
}

takt_result tk_zip_check_count(int64_t count) {
    if (count <= TK_ZIP_MAX_FILES) return TAKT_OK;
    return takt_error_set(TAKT_ERROR_LIMIT, "there are more files than the limit of %d", TK_ZIP_MAX_FILES);
}
