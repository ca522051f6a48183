// The resources go into a new last section, so that nothing in the program has to move.
#include "export/pe.h"

#include "base/error.h"

// Places in the headers, from the signature "PE".
enum {
    SECTION_COUNT = 6,
    OPTIONAL_HEADER_SIZE = 20,
    OPTIONAL_HEADER = 24,
    SECTION_ALIGNMENT = OPTIONAL_HEADER + 32,
    FILE_ALIGNMENT = OPTIONAL_HEADER + 36,
    IMAGE_SIZE = OPTIONAL_HEADER + 56,
    HEADERS_SIZE = OPTIONAL_HEADER + 60,
    CHECKSUM = OPTIONAL_HEADER + 64,
    SUBSYSTEM = OPTIONAL_HEADER + 68,
    RESOURCE_TABLE = OPTIONAL_HEADER + 128,
};

enum {
    SIGNATURE_PLACE = 60,
    SIGNATURE = 'P' | 'E' << 8,
    MAGIC_OF_64_BITS = 0x20b,
    SECTION_HEADER_SIZE = 40,
    MAX_ALIGNMENT = 1 << 16,
    READABLE_DATA = 0x40000040,
    WINDOWED = 2,
    ENGLISH = 0x409,
    DIRECTORY_SIZE = 16,
    ENTRY_SIZE = 8,
    LEAF_SIZE = 16,
};

void tk_pe_append(tk_pe_bytes *to, const void *bytes, size_t size) {
    to->failed = to->failed || !tk_text_append(&to->text, bytes, size);
}

void tk_pe_put(tk_pe_bytes *to, uint32_t value, int size) {
    const uint8_t bytes[] = {(uint8_t)value, (uint8_t)(value >> 8), (uint8_t)(value >> 16), (uint8_t)(value >> 24)};
    tk_pe_append(to, bytes, (size_t)size);
}

void tk_pe_set(tk_pe_bytes *to, uint32_t at, uint32_t value, int size) {
    for (int i = 0; i < size && !to->failed; i++) to->text.items[at + (uint32_t)i] = (char)(value >> 8 * i);
}

void tk_pe_align(tk_pe_bytes *to, uint32_t multiple) {
    while (!to->failed && (uint32_t)to->text.count % multiple) tk_pe_put(to, 0, 1);
}

// Zero past the end.
static uint32_t get(const tk_pe_bytes *from, uint64_t at, int size) {
    uint32_t value = 0;
    for (int i = 0; i < size && at + (uint64_t)i < (uint64_t)from->text.count; i++)
        value |= (uint32_t)(uint8_t)from->text.items[at + (uint64_t)i] << 8 * i;
    return value;
}

static uint32_t end_of(const tk_pe_bytes *bytes) {
    return (uint32_t)bytes->text.count;
}

static uint32_t round_up(uint32_t size, uint32_t multiple) {
    return (size + multiple - 1) / multiple * multiple;
}

// Appends a directory with empty entries, and gives the place of the first.
static uint32_t add_directory(tk_pe_bytes *section, int32_t entries) {
    uint32_t start = end_of(section);
    for (int32_t i = 0; i < DIRECTORY_SIZE + entries * ENTRY_SIZE; i++) tk_pe_put(section, 0, 1);
    tk_pe_set(section, start + DIRECTORY_SIZE - 2, (uint32_t)entries, 2);
    return start + DIRECTORY_SIZE;
}

// Points an entry at what is appended next, and gives the entry after it.
static uint32_t fill_entry(tk_pe_bytes *section, uint32_t entry, uint32_t id, bool is_directory) {
    tk_pe_set(section, entry, id, 4);
    tk_pe_set(section, entry + 4, end_of(section) | (uint32_t)is_directory << 31, 4);
    return entry + ENTRY_SIZE;
}

// A tree of types, ids and languages, whose leaves give addresses in the loaded program.
static void write_tree(tk_pe_bytes *section, uint32_t address, const tk_pe_resource *resources, int32_t count) {
    int32_t types = 0;
    for (int32_t i = 0; i < count; i++) types += i == 0 || resources[i].type != resources[i - 1].type;
    uint32_t type_entry = add_directory(section, types);
    for (int32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && resources[end].type == resources[first].type) end++;
        type_entry = fill_entry(section, type_entry, resources[first].type, true);
        uint32_t id_entry = add_directory(section, end - first);
        for (const tk_pe_resource *resource = resources + first; resource < resources + end; resource++) {
            id_entry = fill_entry(section, id_entry, resource->id, true);
            fill_entry(section, add_directory(section, 1), ENGLISH, false);
            const uint32_t leaf[] = {address + end_of(section) + LEAF_SIZE, end_of(&resource->bytes), 0, 0};
            for (int i = 0; i < TK_COUNT(leaf); i++) tk_pe_put(section, leaf[i], 4);
            section->failed |= resource->bytes.failed;
            tk_pe_append(section, resource->bytes.text.items, end_of(&resource->bytes));
            tk_pe_align(section, 8);
        }
    }
}

static bool is_alignment(uint32_t value) {
    return value && value <= MAX_ALIGNMENT;
}

// The place for one more section's header, or 0 if this is no program or has no room.
static uint32_t free_header(const tk_pe_bytes *program, uint64_t pe) {
    uint64_t place = pe + OPTIONAL_HEADER + get(program, pe + OPTIONAL_HEADER_SIZE, 2) +
                     (uint64_t)SECTION_HEADER_SIZE * get(program, pe + SECTION_COUNT, 2);
    uint64_t last = place - SECTION_HEADER_SIZE, limit = get(program, pe + HEADERS_SIZE, 4);
    bool is_sound = get(program, pe, 4) == SIGNATURE && get(program, pe + OPTIONAL_HEADER, 2) == MAGIC_OF_64_BITS &&
                    is_alignment(get(program, pe + FILE_ALIGNMENT, 4)) &&
                    is_alignment(get(program, pe + SECTION_ALIGNMENT, 4)) && place > pe + RESOURCE_TABLE + 8 &&
                    (uint64_t)get(program, last + 16, 4) + get(program, last + 20, 4) <= end_of(program);
    return is_sound && place + SECTION_HEADER_SIZE <= limit && limit <= end_of(program) ? (uint32_t)place : 0;
}

static uint32_t checksum(const tk_pe_bytes *program) {
    uint32_t sum = 0;
    for (uint32_t at = 0; at < end_of(program); at += 2) {
        sum += get(program, at, 2);
        sum = (sum & 0xffff) + (sum >> 16);
    }
    return sum + end_of(program);
}

takt_result tk_pe_brand(tk_pe_bytes *program, const char *path, const tk_pe_resource *resources, int32_t count) {
    uint32_t pe = get(program, SIGNATURE_PLACE, 4), header = free_header(program, pe);
    if (!header)
        return takt_error_set(TAKT_ERROR_FORMAT,
                              "%s is damaged or is no program for 64-bit Windows; install Takt again", path);
    uint32_t page = get(program, pe + SECTION_ALIGNMENT, 4), block = get(program, pe + FILE_ALIGNMENT, 4);
    uint32_t address = round_up(get(program, pe + IMAGE_SIZE, 4), page);
    tk_pe_bytes section = {0};
    write_tree(&section, address, resources, count);
    uint32_t size = end_of(&section);

    tk_pe_align(program, block);
    const uint32_t fields[] = {size, address, round_up(size, block), end_of(program), 0, 0, 0, READABLE_DATA};
    memcpy(program->text.items + header, ".rsrc\0\0", 8);
    for (int i = 0; i < TK_COUNT(fields); i++) tk_pe_set(program, header + 8 + 4 * (uint32_t)i, fields[i], 4);
    program->failed |= section.failed;
    tk_pe_append(program, section.text.items, size);
    tk_pe_align(program, block);
    tk_array_free(NULL, &section.text);

    tk_pe_set(program, pe + SECTION_COUNT, get(program, pe + SECTION_COUNT, 2) + 1, 2);
    tk_pe_set(program, pe + IMAGE_SIZE, address + round_up(size, page), 4);
    tk_pe_set(program, pe + RESOURCE_TABLE, address, 4);
    tk_pe_set(program, pe + RESOURCE_TABLE + 4, size, 4);
    tk_pe_set(program, pe + SUBSYSTEM, WINDOWED, 2);
    tk_pe_set(program, pe + CHECKSUM, 0, 4);
    tk_pe_set(program, pe + CHECKSUM, checksum(program), 4);
    return program->failed ? tk_out_of_memory() : TAKT_OK;
}
