// The player as NAME.exe, with the game's icon, title and version among its resources.
#include <stdio.h>
#include <stdlib.h>
#include <takt/content.h>

#include "base/error.h"
#include "content/utf8.h"
#include "export/export.h"
#include "export/icon.h"
#include "export/pe.h"

extern const unsigned char tk_windows_manifest[];
extern const size_t tk_windows_manifest_size;

static const int32_t icon_sides[] = {16, 24, 32, 48, 64, 256};

enum {
    ICONS = TK_COUNT(icon_sides),
    MAX_TEXT_BYTES = 1000, // a block's size has 16 bits
};

enum {
    TYPE_ICON = 3,
    TYPE_ICON_GROUP = 14,
    TYPE_VERSION = 16,
    TYPE_MANIFEST = 24,
};

static void write_icon(tk_pe_bytes *to, int32_t side, const tk_page *picture) {
    uint8_t *pixels = malloc((size_t)side * (size_t)side * 4);
    if (pixels) tk_icon_draw(pixels, side, picture);
    size_t size = 0;
    void *png = pixels ? takt_png_encode(pixels, side, side, &size) : NULL;
    to->failed = !png;
    tk_pe_append(to, png, size);
    free(png);
    free(pixels);
}

static void write_icon_group(tk_pe_bytes *to, const tk_pe_resource *icons) {
    tk_pe_put(to, 1 << 16, 4); // icons, and not cursors
    tk_pe_put(to, ICONS, 2);
    for (int i = 0; i < ICONS; i++) {
        tk_pe_put(to, (uint32_t)icon_sides[i] % 256 * 0x101, 4); // the width and the height
        tk_pe_put(to, 1 | 32 << 16, 4);                          // planes, and bits a pixel
        tk_pe_put(to, (uint32_t)icons[i].bytes.text.count, 4);
        tk_pe_put(to, icons[i].id, 2);
    }
}

// With a zero at the end.
static void write_utf16(tk_pe_bytes *to, const char *text) {
    for (const char *at = text, *end = text + strlen(text); at < end && at - text < MAX_TEXT_BYTES;) {
        int32_t code = tk_utf8_read(&at, end);
        uint32_t letter = code < 0 ? 0xfffd : (uint32_t)code;
        if (letter > 0xffff) tk_pe_put(to, 0xd800 + ((letter - 0x10000) >> 10), 2);
        tk_pe_put(to, letter > 0xffff ? 0xdc00 + (letter & 0x3ff) : letter, 2);
    }
    tk_pe_put(to, 0, 2);
}

// A version resource is nested blocks, each with its size, the size of its value, whether that is text, and a key.
static uint32_t open_block(tk_pe_bytes *to, const char *key, uint32_t binary_size) {
    tk_pe_align(to, 4);
    uint32_t start = (uint32_t)to->text.count;
    tk_pe_put(to, binary_size << 16, 4);
    tk_pe_put(to, !binary_size, 2);
    write_utf16(to, key);
    tk_pe_align(to, 4);
    return start;
}

static void close_block(tk_pe_bytes *to, uint32_t start) {
    tk_pe_set(to, start, (uint32_t)to->text.count - start, 2);
}

static void write_string(tk_pe_bytes *to, const char *key, const char *value) {
    uint32_t block = open_block(to, key, 0), before = (uint32_t)to->text.count;
    write_utf16(to, value);
    tk_pe_set(to, block + 2, ((uint32_t)to->text.count - before) / 2, 2);
    close_block(to, block);
}

// "v1.2.3-beta" is 1, 2, 3 and 0, with 16 bits each.
static uint64_t version_number(const char *text) {
    uint64_t number = 0;
    text += strcspn(text, "0123456789");
    for (int shift = 48; shift >= 0; shift -= 16) {
        char *end;
        unsigned long long part = strtoull(text, &end, 10);
        number |= (part < UINT16_MAX ? part : UINT16_MAX) << shift;
        if (*end != '.') break;
        text = end + 1;
    }
    return number;
}

static void write_version(tk_pe_bytes *to, const tk_export *job, const char *file) {
    uint64_t number = version_number(job->version);
    uint32_t high = (uint32_t)(number >> 32), low = (uint32_t)number;
    // The signature, the format, the file's and the product's version, no flags, and an application for Windows NT.
    const uint32_t fixed[13] = {0xfeef04bd, 0x10000, high, low, high, low, 0x3f, 0, 0x40004, 1};
    uint32_t root = open_block(to, "VS_VERSION_INFO", sizeof fixed);
    for (int i = 0; i < TK_COUNT(fixed); i++) tk_pe_put(to, fixed[i], 4);

    uint32_t strings = open_block(to, "StringFileInfo", 0), english = open_block(to, "040904b0", 0);
    write_string(to, "FileDescription", job->title);
    write_string(to, "ProductName", job->title);
    write_string(to, "FileVersion", job->version);
    write_string(to, "ProductVersion", job->version);
    write_string(to, "OriginalFilename", file);
    close_block(to, english);
    close_block(to, strings);

    uint32_t variables = open_block(to, "VarFileInfo", 0), languages = open_block(to, "Translation", 4);
    tk_pe_put(to, 0x04b00409, 4);
    close_block(to, languages);
    close_block(to, variables);
    close_block(to, root);
}

static takt_result brand(const tk_export *job, tk_pe_bytes *program, const char *file) {
    tk_pe_resource resources[] = {[ICONS] = {TYPE_ICON_GROUP, 1}, {TYPE_VERSION, 1}, {TYPE_MANIFEST, 1}};
    for (int i = 0; i < ICONS; i++) {
        resources[i] = (tk_pe_resource){TYPE_ICON, (uint16_t)(i + 1)};
        write_icon(&resources[i].bytes, icon_sides[i], &job->icon);
    }
    write_icon_group(&resources[ICONS].bytes, resources);
    write_version(&resources[ICONS + 1].bytes, job, file);
    tk_pe_append(&resources[ICONS + 2].bytes, tk_windows_manifest, tk_windows_manifest_size);
    tk_os_path player;
    takt_result result = tk_os_path_join(&player, job->player.text, "player.exe");
    if (result == TAKT_OK) result = tk_pe_brand(program, player.text, resources, TK_COUNT(resources));
    for (int i = 0; i < TK_COUNT(resources); i++) tk_array_free(NULL, &resources[i].bytes.text);
    return result;
}

takt_result tk_export_windows(tk_export *job) {
    char file[sizeof job->file_name + sizeof ".exe"];
    snprintf(file, sizeof file, "%s.exe", job->file_name);
    tk_pe_bytes program = {0};
    takt_result result = tk_export_program(job, "player.exe", &program.text);
    if (result == TAKT_OK) result = brand(job, &program, file);
    if (result == TAKT_OK) result = tk_export_add(job, file, program.text.items, (size_t)program.text.count, true);
    tk_array_free(NULL, &program.text);
    return result == TAKT_OK ? tk_export_add_game(job) : result;
}
