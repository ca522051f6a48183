#include "content/cartridge_file.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/hash.h"
#include "content/path.h"
#include "content/utf8.h"

enum {
    FORMAT = 1,
    MAX_MANIFEST_BYTES = 16 << 20,
    HASH_DIGITS = 16,
};

static const char *const code_names[] = {
    [TK_CODE_LUA] = "lua", [TK_CODE_LIBRARY] = "c", [TK_CODE_LINKED] = "c-in-player"};

bool tk_is_native_code(takt_bytes bytes) {
    tk_span span = {(const uint8_t *)bytes.data, (uint32_t)bytes.size};
    static const uint32_t marks[] = {0x7F454C46, 0x0061736D, 0xCFFAEDFE, 0xCEFAEDFE, 0xCAFEBABE};
    for (int i = 0; i < TK_COUNT(marks); i++)
        if (tk_span_u32(span, 0) == marks[i]) return true;
    return tk_span_matches(span, 0, "MZ") && span.size >= 64 &&
           tk_span_u32(span, tk_span_little(span, 60, 4)) == 0x50450000;
}

static bool write_string(tk_text *json, const char *before, const char *text) {
    bool written = tk_text_format(json, "%s\"", before);
    for (const char *at = text, *end = text + strlen(text); written && at < end;) {
        const char *start = at;
        int32_t code = tk_utf8_read(&at, end); // a folder's name may be in another encoding
        if (code < ' ' || code == '"' || code == '\\')
            written = tk_text_format(json, "\\u%04x", code < 0 ? 0xFFFD : code);
        else
            written = tk_text_append(json, start, (size_t)(at - start));
    }
    return written && tk_text_format(json, "\"");
}

static bool write_hashes(tk_text *json, const char *key, const tk_zip_file *files, int32_t count) {
    bool written = tk_text_format(json, ",\n  \"%s\": {", key);
    for (int32_t i = 0; written && i < count; i++)
        written = write_string(json, i ? ",\n    " : "\n    ", files[i].path) &&
                  tk_text_format(json, ": \"%016" PRIx64 "\"", tk_hash_xxh3(files[i].bytes.data, files[i].bytes.size));
    return written && tk_text_format(json, "%s}", count ? "\n  " : "");
}

static bool write_head(tk_text *json, const tk_manifest *manifest) {
    return tk_text_format(json, "{\n  \"format\": %d,\n  \"engine\": \"" TAKT_VERSION "\"", FORMAT) &&
           write_string(json, ",\n  \"name\": ", manifest->name) && write_string(json, ",\n  \"id\": ", manifest->id) &&
           write_string(json, ",\n  \"version\": ", manifest->version) &&
           write_string(json, ",\n  \"code\": ", code_names[manifest->code]) &&
           write_string(json, ",\n  \"hash\": ", "xxh3-64");
}

static takt_result check_manifest_size(size_t size) {
    if (size <= MAX_MANIFEST_BYTES) return TAKT_OK;
    return takt_error_set(TAKT_ERROR_LIMIT, "the manifest is larger than the limit of %d MB", MAX_MANIFEST_BYTES >> 20);
}

takt_result tk_cartridge_file_write(const tk_manifest *manifest, const tk_zip_file *files, int32_t count,
                                    const tk_zip_file *sources, int32_t source_count, tk_text *zip) {
    tk_zip_file *all = calloc((size_t)count + 1, sizeof *all);
    if (!all) return tk_out_of_memory();
    for (int32_t i = 0; i < count; i++) all[i] = files[i];
    tk_text json = {0};
    takt_result result = tk_zip_sort(all, count);
    if (result == TAKT_OK && !(write_head(&json, manifest) && write_hashes(&json, "files", all, count) &&
                               write_hashes(&json, "sources", sources, source_count) && tk_text_format(&json, "\n}\n")))
        result = tk_out_of_memory();
    all[count] = (tk_zip_file){TK_CARTRIDGE_MANIFEST, {json.items, (size_t)json.count}};
    if (result == TAKT_OK) result = check_manifest_size((size_t)json.count);
    if (result == TAKT_OK) result = tk_zip_write(all, count + 1, zip);
    tk_array_free(NULL, &json);
    free(all);
    return result;
}

static const char *text_of(const tk_cartridge_file *file, const char *key) {
    return takt_data_string(takt_data_get(file->root, key), NULL);
}

static bool parse_hash(const takt_data *value, uint64_t *hash) {
    static const char digits[] = "0123456789abcdef";
    const char *text = takt_data_string(value, NULL);
    *hash = 0;
    if (!text || strlen(text) != HASH_DIGITS || strspn(text, digits) != HASH_DIGITS) return false;
    for (; *text; text++) *hash = *hash << 4 | (uint64_t)(strchr(digits, *text) - digits);
    return true;
}

// "1.20.3" as one number that sorts as versions do.
static uint64_t version_number(const char *text) {
    uint64_t number = 0;
    for (int part = 0; part < 3; part++) {
        uint64_t value = 0;
        for (; *text >= '0' && *text <= '9'; text++)
            if (value < 100000) value = value * 10 + (uint64_t)(*text - '0');
        number = number << 20 | value;
        text += *text == '.';
    }
    return number;
}

static takt_result parse_manifest(tk_cartridge_file *file) {
    const tk_zip_entry *entry = tk_zip_find(&file->zip, TK_CARTRIDGE_MANIFEST);
    if (!entry) return takt_error_set(TAKT_ERROR_FORMAT, "it has no " TK_CARTRIDGE_MANIFEST);
    TK_TRY(check_manifest_size(entry->size));
    char *text = tk_zip_unpack(&file->zip, entry);
    if (text) file->root = takt_data_parse_json(text, entry->size, TK_CARTRIDGE_MANIFEST);
    free(text);
    return file->root ? TAKT_OK : takt_error_code();
}

static takt_result read_manifest(tk_cartridge_file *file) {
    int64_t format = takt_data_integer(takt_data_get(file->root, "format"), 0);
    const char *engine = text_of(file, "engine"), *code = text_of(file, "code");
    if (format > FORMAT || (engine && version_number(engine) > version_number(TAKT_VERSION)))
        return takt_error_set(TAKT_ERROR_STATE, "it was made by a newer Takt than this one, which is " TAKT_VERSION);
    tk_manifest *manifest = &file->manifest;
    *manifest = (tk_manifest){text_of(file, "name"), text_of(file, "id"), text_of(file, "version")};
    int kind = 0;
    while (code && kind < TK_COUNT(code_names) && strcmp(code, code_names[kind]) != 0) kind++;
    if (format != FORMAT || !engine || !code || kind == TK_COUNT(code_names) || !manifest->name || !manifest->id ||
        !manifest->version || takt_data_get_kind(takt_data_get(file->root, "files")) != TAKT_DATA_TABLE)
        return takt_error_set(TAKT_ERROR_FORMAT, "its manifest lacks a key, or has a wrong value");
    manifest->code = (tk_code_kind)kind;
    if (manifest->code != TK_CODE_LIBRARY || strcmp(engine, TAKT_VERSION) == 0) return TAKT_OK;
    return takt_error_set(TAKT_ERROR_FORMAT, "its C code was built for another Takt than " TAKT_VERSION);
}

static takt_result check_file(const tk_cartridge_file *file, const takt_data *row) {
    size_t length = 0;
    const char *path = takt_data_key(row, &length);
    TK_TRY(tk_zip_check_path(path, NULL));
    const tk_zip_entry *entry = strlen(path) == length ? tk_zip_find(&file->zip, path) : NULL;
    if (!entry) return takt_error_set(TAKT_ERROR_FORMAT, "it was altered: \"%.200s\" is missing", path);
    char *bytes = tk_zip_unpack(&file->zip, entry);
    if (!bytes) return takt_error_code();
    uint64_t hash;
    bool matches = parse_hash(row, &hash) && hash == tk_hash_xxh3(bytes, entry->size);
    bool is_native = tk_is_native_code((takt_bytes){bytes, entry->size});
    free(bytes);
    if (!matches) return takt_error_set(TAKT_ERROR_FORMAT, "it was altered: \"%.200s\" has another hash", path);
    bool is_library = strcmp(path, TK_CARTRIDGE_NATIVE) == 0;
    if (is_library ? file->manifest.code == TK_CODE_LIBRARY : !is_native) return TAKT_OK;
    return takt_error_set(TAKT_ERROR_FORMAT, "\"%.200s\" is native code, which it may not carry", path);
}

static takt_result check_files(const tk_cartridge_file *file) {
    const takt_data *rows = takt_data_get(file->root, "files");
    // With the manifest, which cannot hold its own hash.
    if (takt_data_count(rows) + 1 < file->zip.entries.count)
        return takt_error_set(TAKT_ERROR_FORMAT, "it was altered: it has files that its manifest does not name");
    for (int32_t i = 0; i < takt_data_count(rows); i++) TK_TRY(check_file(file, takt_data_at(rows, i)));
    if (file->manifest.code != TK_CODE_LIBRARY || tk_zip_find(&file->zip, TK_CARTRIDGE_NATIVE)) return TAKT_OK;
    return takt_error_set(TAKT_ERROR_FORMAT, "it was altered: its C code is missing");
}

static takt_result check_sources(const tk_cartridge_file *file) {
    const takt_data *rows = takt_data_get(file->root, "sources");
    TK_TRY(tk_zip_check_count(takt_data_count(rows)));
    for (int32_t i = 0; i < takt_data_count(rows); i++) {
        const char *path = takt_data_key(takt_data_at(rows, i), NULL);
        TK_TRY(tk_zip_check_path(path ? path : "", NULL));
    }
    return TAKT_OK;
}

static takt_result refuse(const char *name) {
    bool is_newer = takt_error_code() == TAKT_ERROR_STATE;
    return takt_error_set(is_newer ? TAKT_ERROR_FORMAT : takt_error_code(), "%s: the cartridge is refused: %s; %s",
                          name, takt_error_message(),
                          is_newer ? "update Takt" : "download it again, or make it with `takt export`");
}

// The seal comes last, since every other fault has a more telling message.
takt_result tk_cartridge_file_verify(const tk_cartridge_file *file, const char *name) {
    if (check_files(file) != TAKT_OK || check_sources(file) != TAKT_OK) return refuse(name);
    if (!file->zip.has_comment || tk_zip_is_sealed(file->zip.bytes)) return TAKT_OK;
    takt_error_set(TAKT_ERROR_FORMAT, "it was altered: the hash in its comment does not match");
    return refuse(name);
}

tk_cartridge_file *tk_cartridge_file_open(tk_text *bytes, const char *name) {
    tk_cartridge_file *file = calloc(1, sizeof *file);
    if (!file) {
        tk_array_free(NULL, bytes);
        tk_out_of_memory();
        return NULL;
    }
    file->bytes = *bytes;
    *bytes = (tk_text){0};
    tk_span span = {(const uint8_t *)file->bytes.items, (uint32_t)file->bytes.count};
    if (tk_zip_open(&file->zip, span) == TAKT_OK && parse_manifest(file) == TAKT_OK && read_manifest(file) == TAKT_OK)
        return file;
    tk_cartridge_file_close(file);
    refuse(name);
    return NULL;
}

void tk_cartridge_file_close(tk_cartridge_file *file) {
    if (!file) return;
    takt_data_destroy(file->root);
    tk_zip_close(&file->zip);
    tk_array_free(NULL, &file->bytes);
    free(file);
}

takt_result tk_cartridge_file_read(const tk_cartridge_file *file, const char *path, void **bytes, size_t *size) {
    const tk_zip_entry *entry = tk_zip_find(&file->zip, path);
    if (!entry) return takt_error_set(TAKT_ERROR_NOT_FOUND, "the game has no file \"%s\"", path);
    *size = entry->size;
    *bytes = tk_zip_unpack(&file->zip, entry);
    return *bytes ? TAKT_OK : takt_error_code();
}

void tk_cartridge_file_list(const tk_cartridge_file *file, const char *folder, takt_file_visit visit, void *context) {
    size_t prefix = strlen(folder);
    tk_path name = {""};
    for (int32_t i = tk_zip_seek(&file->zip, folder); i < file->zip.entries.count; i++) {
        const char *path = file->zip.entries.items[i].path;
        if (prefix && (strncmp(path, folder, prefix) != 0 || path[prefix] != '/')) break;
        const char *rest = prefix ? path + prefix + 1 : path;
        size_t length = strcspn(rest, "/");
        if (strncmp(rest, name.text, length) == 0 && !name.text[length]) continue;
        snprintf(name.text, sizeof name.text, "%.*s", (int)length, rest);
        if (prefix || strcmp(name.text, ".takt") != 0) visit(context, name.text, rest[length] == '/');
    }
}

const char *tk_cartridge_file_source(const tk_cartridge_file *file, int32_t index, uint64_t *hash) {
    const takt_data *row = takt_data_at(takt_data_get(file->root, "sources"), index);
    if (!row || !parse_hash(row, hash)) return NULL;
    *hash = tk_hash_u64(0, *hash);
    return takt_data_key(row, NULL);
}
