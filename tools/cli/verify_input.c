// A seeded player for a game that it knows nothing of, but for the names of keys in its files. Unlike watching what the
// game polls, that also finds the keys that it compares in on_key_down.
#include <stdlib.h>

#include "base/error.h"
#include "base/hash.h"
#include "cartridge.h"
#include "verify.h"

enum {
    KEY_COUNT = 512,
    MAX_DEPTH = 6,
    MAX_FOLDERS = 2000,
    MAX_FILE_BYTES = 4 << 20, // a larger file is passed over
    LONGEST_HOLD = 45,        // ticks
};

typedef struct player {
    bool is_named[KEY_COUNT];
    int32_t named[KEY_COUNT], named_count;
    int64_t release_at[KEY_COUNT]; // 0 while the key is up
    uint64_t random;
    tk_text script;
    bool is_cut_short;
} player;

typedef struct search {
    player *player;
    const char *folder;
    int32_t depth, *folders_left;
} search;

static void note_quoted_keys(player *self, const tk_text *text) {
    for (const char *at = text->items; at && (at = strpbrk(at, "\"'")); at++) {
        char name[32] = "";
        size_t length = strcspn(at + 1, "\"'\n");
        if (length >= sizeof name || at[1] < 'A' || at[1] > 'Z') continue;
        self->is_named[takt_key_find(memcpy(name, at + 1, length))] = true;
    }
}

static bool may_name_keys(const char *name) {
    static const char *const endings[] = {".lua", ".c", ".h", ".toml", ".json"};
    for (int i = 0; i < TK_COUNT(endings); i++)
        if (tk_os_path_ends_with(name, endings[i])) return true;
    return false;
}

// What cannot be read names no keys.
static takt_result search_entry(void *context, const char *name, tk_file_kind kind) {
    const search *outer = context;
    tk_os_path path;
    if (name[0] == '.' || tk_os_path_join(&path, outer->folder, name) != TAKT_OK) return TAKT_OK;
    if (kind == TK_FILE_FOLDER && outer->depth < MAX_DEPTH && --*outer->folders_left > 0)
        tk_folder_list(path.text, search_entry,
                       &(search){outer->player, path.text, outer->depth + 1, outer->folders_left});
    if (kind != TK_FILE_PLAIN || !may_name_keys(name)) return TAKT_OK;
    tk_text text = {0};
    if (tk_file_read(path.text, MAX_FILE_BYTES, &text) == TAKT_OK) note_quoted_keys(outer->player, &text);
    tk_array_free(NULL, &text);
    return TAKT_OK;
}

static void search_cartridge(player *self, const char *path) {
    tk_cartridge_file *file = tk_cartridge_read_file(path);
    for (int32_t i = 0; file && i < file->zip.entries.count; i++) {
        const tk_zip_entry *entry = &file->zip.entries.items[i];
        if (entry->path[0] == '.' || entry->size > MAX_FILE_BYTES || !may_name_keys(entry->path)) continue;
        char *text = tk_zip_unpack(&file->zip, entry);
        note_quoted_keys(self, &(tk_text){text});
        free(text);
    }
    tk_cartridge_file_close(file);
}

static void find_keys(player *self, const char *folder) {
    int32_t folders_left = MAX_FOLDERS;
    if (tk_file_kind_of(folder) == TK_FILE_FOLDER)
        tk_folder_list(folder, search_entry, &(search){self, folder, 0, &folders_left});
    else
        search_cartridge(self, folder);
    self->is_named[takt_key_find("MouseLeft")] = true; // on_pointer needs no name
    for (int32_t key = 1; key < KEY_COUNT; key++)
        if (self->is_named[key]) self->named[self->named_count++] = key;
}

static int32_t below(player *self, int32_t count) {
    self->random = tk_hash_u64(self->random, 1);
    return (int32_t)((self->random >> 16) % (uint64_t)(count > 0 ? count : 1));
}

static void write_event(player *self, int64_t tick, const char *verb, const char *key) {
    self->is_cut_short |= !tk_text_format(&self->script, "%lld %s %s\n", (long long)tick, verb, key);
}

static void write_point(player *self, int64_t tick, const char *verb, int32_t x, int32_t y) {
    self->is_cut_short |= !tk_text_format(&self->script, "%lld %s %d %d\n", (long long)tick, verb, x, y);
}

static bool usually_pauses(int32_t key) {
    return key == takt_key_find("Escape") || key == takt_key_find("KeyP") || key == takt_key_find("Pause");
}

// Gives a number that names no key if the player passes.
static int32_t choose_key(player *self) {
    if (below(self, 8) == 0) return below(self, KEY_COUNT); // a game may put a name together, as "Digit" .. n
    int32_t key = self->named[below(self, self->named_count)];
    return usually_pauses(key) && below(self, 4) ? 0 : key;
}

static void play_tick(player *self, int64_t tick, takt_vec2 view) {
    for (int32_t key = 1; key < KEY_COUNT; key++) {
        if (self->release_at[key] != tick) continue;
        write_event(self, tick, "up", takt_key_name(key));
        self->release_at[key] = 0;
    }
    if (below(self, 10) == 0) {
        int32_t x = below(self, (int32_t)view.x);
        write_point(self, tick, "pointer", x, below(self, (int32_t)view.y));
    }
    if (below(self, 90) == 0) write_point(self, tick, "wheel", 0, below(self, 2) ? 1 : -1);
    if (below(self, 900) == 0) write_event(self, tick, "blur", "");

    int32_t key = below(self, 3) == 0 ? choose_key(self) : 0;
    if (!takt_key_name(key) || self->release_at[key]) return;
    write_event(self, tick, "down", takt_key_name(key));
    self->release_at[key] = tick + 1 + below(self, below(self, 2) ? 3 : LONGEST_HOLD);
}

takt_result tk_verify_generate_input(const char *path, const char *folder, int64_t seed, int64_t ticks,
                                     takt_vec2 view) {
    player self = {.random = (uint64_t)seed};
    find_keys(&self, folder);
    self.is_cut_short = !tk_text_format(&self.script, "# Generated by takt verify --seed %lld\n", (long long)seed);
    for (int64_t tick = 1; tick <= ticks; tick++) play_tick(&self, tick, view);
    takt_result result =
        self.is_cut_short ? tk_out_of_memory() : tk_file_write(path, self.script.items, (size_t)self.script.count);
    tk_array_free(NULL, &self.script);
    return result;
}
