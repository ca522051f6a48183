#include "content/save_file.h"

#include "base/hash.h"

static const char magic[] = "TAKTSAVE";

enum {
    FORMAT = 1,
    FORMAT_AT = sizeof magic - 1,
    VERSION_AT = FORMAT_AT + 1,
    SIZE_AT = VERSION_AT + 4,
    TABLE_AT = SIZE_AT + 4,
    HASH_SIZE = 8,
};

static tk_save_file refused(const char *fault) {
    return (tk_save_file){.fault = fault};
}

tk_save_file tk_save_file_parse(takt_bytes bytes) {
    const char *file = bytes.data;
    if (!bytes.size) return refused("is cut short");
    if (memcmp(file, magic, bytes.size < FORMAT_AT ? bytes.size : FORMAT_AT) != 0)
        return refused("was altered, or is not a save of Takt's");
    if (bytes.size > FORMAT_AT && (uint8_t)file[FORMAT_AT] > FORMAT)
        return (tk_save_file){.fault = "is from a newer version of Takt; update the game", .is_newer = true};
    if (bytes.size < TABLE_AT + HASH_SIZE) return refused("is cut short");

    uint64_t size = tk_load_fixed(file + SIZE_AT, 4), version = tk_load_fixed(file + VERSION_AT, 4);
    size_t hash_at = bytes.size - HASH_SIZE;
    if (TABLE_AT + size > hash_at) return refused("is cut short");
    if (tk_hash_bytes(0, file, hash_at) != tk_load_fixed(file + hash_at, HASH_SIZE))
        return refused("was altered or damaged: its checksum is wrong");
    takt_bytes table = {file + TABLE_AT, (size_t)size};
    if (file[FORMAT_AT] != FORMAT || TABLE_AT + size != hash_at || version < 1 || version > INT32_MAX ||
        !tk_packed_is_table(table))
        return refused("was altered: it holds what Takt never writes");
    return (tk_save_file){{table, (int32_t)version}};
}

size_t tk_save_file_size(takt_packed_save save) {
    return TABLE_AT + save.table.size + HASH_SIZE;
}

void tk_save_file_encode(char *file, takt_packed_save save) {
    size_t hash_at = TABLE_AT + save.table.size;
    memcpy(file, magic, FORMAT_AT); // NOLINT(bugprone-not-null-terminated-result): bytes
    file[FORMAT_AT] = FORMAT;
    tk_store_fixed(file + VERSION_AT, 4, (uint64_t)save.version);
    tk_store_fixed(file + SIZE_AT, 4, save.table.size);
    memcpy(file + TABLE_AT, save.table.data, save.table.size);
    tk_store_fixed(file + hash_at, HASH_SIZE, tk_hash_bytes(0, file, hash_at));
}
