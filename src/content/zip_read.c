// Reading a zip. The directory is checked whole before any file is unpacked.
#include <stdlib.h>

#include "base/error.h"
#include "content/deflate.h"
#include "content/zip.h"

enum {
    ENCRYPTED = 1,
    MODE_KIND = 0170000,
    MODE_LINK = 0120000,
};

static takt_result damaged(const char *part) {
    return takt_error_set(TAKT_ERROR_FORMAT, "it is damaged: %s", part);
}

static takt_result find_end(tk_span bytes, uint32_t *end) {
    for (uint32_t comment = 0; comment <= UINT16_MAX && comment + TK_ZIP_END_SIZE <= bytes.size; comment++) {
        *end = bytes.size - TK_ZIP_END_SIZE - comment;
        if (tk_span_matches(bytes, *end, "PK\5\6") && tk_span_little(bytes, *end + 20, 2) == comment) return TAKT_OK;
    }
    if (!tk_span_matches(bytes, 0, "PK")) return takt_error_set(TAKT_ERROR_FORMAT, "it is not a zip file");
    return damaged("it is cut short, or its end was changed");
}

// Other programs go by the name before the data, so it must be the same. No two files may share bytes.
static takt_result locate(tk_span files, tk_span record, tk_zip_entry *entry, uint32_t *used) {
    uint32_t at = tk_span_little(record, 42, 4), length = tk_span_little(record, 28, 2);
    tk_span local = tk_span_from(files, at);
    uint64_t header = (uint64_t)TK_ZIP_LOCAL_SIZE + length + tk_span_little(local, 28, 2);
    if (at < *used || !tk_span_matches(local, 0, "PK\3\4") || !tk_span_holds(local, header, entry->packed_size) ||
        tk_span_little(local, 26, 2) != length ||
        memcmp(local.bytes + TK_ZIP_LOCAL_SIZE, record.bytes + TK_ZIP_CENTRAL_SIZE, length) != 0)
        return damaged("its directory does not match its files");
    entry->offset = at + (uint32_t)header;
    *used = entry->offset + entry->packed_size;
    return TAKT_OK;
}

static takt_result check_kind(tk_span record, const tk_zip_entry *entry) {
    const char *fault = NULL;
    if ((tk_span_little(record, 40, 2) & MODE_KIND) == MODE_LINK) fault = "is a link";
    if (tk_span_little(record, 8, 2) & ENCRYPTED) fault = "is encrypted";
    if (!entry->deflated && (tk_span_little(record, 10, 2) || entry->size != entry->packed_size))
        fault = "is neither stored nor deflated";
    return fault ? takt_error_set(TAKT_ERROR_FORMAT, "\"%.200s\" %s", entry->path, fault) : TAKT_OK;
}

// `record` holds the whole name.
static takt_result read_entry(tk_zip *zip, tk_span files, tk_span record, uint32_t *used, uint64_t *total) {
    uint32_t length = tk_span_little(record, 28, 2);
    tk_zip_entry entry = {.path = calloc(1, length + 1),
                          .deflated = tk_span_little(record, 10, 2) == TK_ZIP_DEFLATED,
                          .crc = tk_span_little(record, 16, 4),
                          .packed_size = tk_span_little(record, 20, 4),
                          .size = tk_span_little(record, 24, 4)};
    if (!entry.path) return tk_out_of_memory();
    memcpy(entry.path, record.bytes + TK_ZIP_CENTRAL_SIZE, length);
    takt_result result = strlen(entry.path) == length ? TAKT_OK : damaged("a name has a zero in it");
    bool is_folder = length > 1 && entry.path[length - 1] == '/' && !entry.size;
    if (is_folder) entry.path[length - 1] = 0;
    if (result == TAKT_OK) result = tk_zip_check_path(entry.path, NULL);
    if (result == TAKT_OK) result = tk_zip_check_size(entry.path, entry.size, total);
    if (result == TAKT_OK) result = check_kind(record, &entry);
    if (result == TAKT_OK) result = locate(files, record, &entry, used);
    if (result == TAKT_OK && !is_folder)
        zip->entries.items[zip->entries.count++] = entry;
    else
        free(entry.path);
    return result;
}

static takt_result read_directory(tk_zip *zip, uint32_t end) {
    uint32_t count = tk_span_little(zip->bytes, end + 10, 2), start = tk_span_little(zip->bytes, end + 16, 4), used = 0;
    TK_TRY(tk_zip_check_count(count));
    if ((uint64_t)start + tk_span_little(zip->bytes, end + 12, 4) != end)
        return damaged("its directory is out of place");
    if (!tk_array_reserve(NULL, &zip->entries, (int32_t)count)) return tk_out_of_memory();
    tk_span files = tk_span_part(zip->bytes, 0, start), rest = tk_span_part(zip->bytes, start, end - start);
    uint64_t total = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t size = TK_ZIP_CENTRAL_SIZE + tk_span_little(rest, 28, 2) + tk_span_little(rest, 30, 2) +
                        tk_span_little(rest, 32, 2);
        if (!tk_span_matches(rest, 0, "PK\1\2") || size > rest.size) return damaged("its directory is broken");
        TK_TRY(read_entry(zip, files, rest, &used, &total));
        rest = tk_span_from(rest, size);
    }
    return rest.size ? damaged("its directory has more files than it says") : TAKT_OK;
}

static int compare_entries(const void *a, const void *b) {
    return tk_zip_compare_paths(((const tk_zip_entry *)a)->path, ((const tk_zip_entry *)b)->path);
}

takt_result tk_zip_open(tk_zip *zip, tk_span bytes) {
    *zip = (tk_zip){bytes};
    uint32_t end = 0;
    TK_TRY(find_end(bytes, &end));
    zip->has_comment = end + TK_ZIP_END_SIZE < bytes.size;
    TK_TRY(read_directory(zip, end));
    tk_zip_entry *entries = zip->entries.items;
    if (!tk_sort(entries, zip->entries.count, sizeof *entries, compare_entries)) return tk_out_of_memory();
    for (int32_t i = 1; i < zip->entries.count; i++) TK_TRY(tk_zip_check_path(entries[i].path, entries[i - 1].path));
    return TAKT_OK;
}

void tk_zip_close(tk_zip *zip) {
    for (int32_t i = 0; i < zip->entries.count; i++) free(zip->entries.items[i].path);
    tk_array_free(NULL, &zip->entries);
}

int32_t tk_zip_seek(const tk_zip *zip, const char *path) {
    int32_t low = 0, high = zip->entries.count;
    while (low < high) {
        int32_t middle = (low + high) / 2;
        if (tk_zip_compare_paths(zip->entries.items[middle].path, path) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const tk_zip_entry *tk_zip_find(const tk_zip *zip, const char *path) {
    int32_t at = tk_zip_seek(zip, path);
    return at < zip->entries.count && strcmp(zip->entries.items[at].path, path) == 0 ? &zip->entries.items[at] : NULL;
}

char *tk_zip_unpack(const tk_zip *zip, const tk_zip_entry *entry) {
    char *bytes = malloc(entry->size + 1);
    if (!bytes) {
        tk_out_of_memory();
        return NULL;
    }
    tk_span packed = {zip->bytes.bytes + entry->offset, entry->packed_size}; // the directory follows, as slack
    if (!entry->deflated) memcpy(bytes, packed.bytes, packed.size);
    bytes[entry->size] = 0;
    if ((!entry->deflated || tk_inflate(packed, bytes, entry->size)) &&
        tk_crc32((tk_span){(const uint8_t *)bytes, entry->size}) == entry->crc)
        return bytes;
    free(bytes);
    takt_error_set(TAKT_ERROR_FORMAT, "it is damaged: \"%.200s\" does not unpack to its size and checksum",
                   entry->path);
    return NULL;
}
