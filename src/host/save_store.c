#include "host/save_store.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/hash.h"
#include "content/save_file.h"
#include "modules/save/save.h"

#define CURRENT ".save"
#define PREVIOUS ".previous"

enum {
    MAX_SLUG = 64
};

typedef struct name {
    char text[3 * TK_SAVE_MAX_NAME + 32];
} name;

// One of a slot's two copies, as storage has it.
typedef struct copy {
    name name;
    bool exists, is_unreadable;
    tk_text bytes;
    tk_save_file file;
    char fault[512]; // of one that cannot be read
} copy;

// What means the same in a file's name on every system, whether it minds case or not.
static bool is_plain(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || letter == '-' || letter == '_';
}

// Windows keeps these for devices, whatever extension follows.
static bool is_device(const char *text) {
    size_t length = strlen(text);
    bool is_port = length == 4 && text[3] >= '0' && text[3] <= '9';
    if (is_port) return strncmp(text, "com", 3) == 0 || strncmp(text, "lpt", 3) == 0;
    return !strcmp(text, "con") || !strcmp(text, "prn") || !strcmp(text, "aux") || !strcmp(text, "nul");
}

// An id that is not plain becomes something like it, with a hash to keep it apart from others.
void tk_save_store_open(tk_storage *storage, const char *game_id) {
    char slug[MAX_SLUG + 16] = "";
    size_t length = 0;
    for (const char *at = game_id; *at && length < MAX_SLUG; at++) {
        char lower = (char)(*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at);
        if (is_plain(lower) || (length && slug[length - 1] != '-'))
            slug[length++] = (char)(is_plain(lower) ? lower : '-');
    }
    if (!length || strcmp(slug, game_id) != 0 || is_device(slug))
        snprintf(slug + length, sizeof slug - length, "+%08x", (unsigned)(tk_hash_text(game_id) >> 32));
    tk_storage_open(storage, slug);
}

static name name_of(const char *slot, const char *suffix) {
    name made;
    char *to = made.text;
    for (int i = 0; slot[i] && i < TK_SAVE_MAX_NAME; i++) {
        bool is_kept = is_plain(slot[i]) && (i || !is_device(slot));
        to += snprintf(to, 4, is_kept ? "%c" : "%%%02x", (unsigned char)slot[i]);
    }
    snprintf(to, sizeof made.text - (size_t)(to - made.text), "%s", suffix);
    return made;
}

static takt_result add_slot(void *answer, const char *file, tk_file_kind kind) {
    char slot[TK_SAVE_MAX_NAME + 1] = "";
    size_t length = 0;
    for (const char *at = file; *at && *at != '.' && length < TK_SAVE_MAX_NAME; at++) {
        bool is_escape = at[0] == '%' && at[1] && at[2];
        slot[length++] = (char)(is_escape ? strtol((char[]){at[1], at[2], 0}, NULL, 16) : *at);
        if (is_escape) at += 2;
    }
    if (kind != TK_FILE_PLAIN || !slot[0]) return TAKT_OK;
    if (strcmp(file, name_of(slot, CURRENT).text) != 0 && strcmp(file, name_of(slot, PREVIOUS).text) != 0)
        return TAKT_OK;
    const tk_text *names = answer;
    for (int32_t at = 0; at < names->count; at += (int32_t)strlen(names->items + at) + 1)
        if (strcmp(names->items + at, slot) == 0) return TAKT_OK;
    return tk_text_append(answer, slot, length + 1) ? TAKT_OK : tk_out_of_memory();
}

void tk_save_store_list(const tk_storage *storage, tk_text *answer) {
    if (tk_storage_list(storage, add_slot, answer) == TAKT_OK) return;
    fprintf(stderr, "warning: %s\n", takt_error_message());
    takt_error_clear();
}

static takt_bytes bytes_of(const copy *found) {
    return (takt_bytes){found->bytes.items, (size_t)found->bytes.count};
}

static void load(copy *found, const tk_storage *storage, const char *slot, const char *suffix) {
    *found = (copy){name_of(slot, suffix), .file.fault = "is missing"};
    found->exists = tk_storage_has(storage, found->name.text);
    if (!found->exists) return;
    found->is_unreadable = tk_storage_read(storage, found->name.text, TK_SAVE_MAX_FILE, &found->bytes) != TAKT_OK;
    if (!found->is_unreadable) {
        found->file = tk_save_file_parse(bytes_of(found));
        return;
    }
    snprintf(found->fault, sizeof found->fault, "cannot be read: %s", takt_error_message());
    found->file.fault = found->fault;
    takt_error_clear();
}

// A copy that may be whole, though this run cannot tell, must neither give way to an older one nor be replaced.
static bool is_lost(const copy *found) {
    return found->file.fault && !found->file.is_newer && !found->is_unreadable;
}

typedef struct copies {
    copy current, previous;
    const copy *best; // NULL if the slot is empty
} copies;

static void load_copies(copies *both, const tk_storage *storage, const char *slot) {
    load(&both->current, storage, slot, CURRENT);
    both->previous = (copy){0};
    if (is_lost(&both->current)) load(&both->previous, storage, slot, PREVIOUS);
    both->best = both->current.exists ? &both->current : NULL;
    if (both->previous.exists && (!both->best || !is_lost(&both->previous))) both->best = &both->previous;
}

static void free_copies(copies *both) {
    tk_array_free(NULL, &both->current.bytes);
    tk_array_free(NULL, &both->previous.bytes);
}

bool tk_save_store_read(const tk_storage *storage, const char *slot, int32_t game_version, tk_text *answer) {
    copies both;
    load_copies(&both, storage, slot);
    const copy *best = both.best;
    if (best && both.current.file.fault)
        fprintf(stderr, "%s/%s: warning: the save %s%s\n", storage->place.text, both.current.name.text,
                both.current.file.fault, best->file.fault ? "" : "; using the previous copy");
    if (best && !best->file.fault && best->file.save.version > game_version)
        fprintf(stderr,
                "%s/%s: warning: the save is from a newer version of the game (%d, and this is %d), and is not read\n",
                storage->place.text, best->name.text, best->file.save.version, game_version);
    if (best && best->file.fault)
        tk_text_format(answer, "%c%s", TK_SAVE_REFUSED, best->file.fault);
    else if (best && tk_text_format(answer, "%c", TK_SAVE_HELD))
        tk_text_append(answer, best->bytes.items, (size_t)best->bytes.count);
    free_copies(&both);
    return best;
}

static takt_result set_aside(const tk_storage *storage, const char *slot, const copy *found) {
    if (!found->exists || !is_lost(found)) return TAKT_OK;
    char suffix[32];
    uint64_t hash = tk_hash_bytes(0, found->bytes.items, (size_t)found->bytes.count);
    snprintf(suffix, sizeof suffix, ".%08x.damaged", (unsigned)(hash >> 32));
    return tk_storage_rename(storage, found->name.text, name_of(slot, suffix).text);
}

static takt_result check_replaceable(const tk_storage *storage, const copy *best, takt_bytes file) {
    if (!best || is_lost(best)) return TAKT_OK;
    const char *fault = best->file.fault;
    if (!fault && best->file.save.version > tk_save_file_parse(file).save.version)
        fault = "is from a newer version of the game";
    if (!fault) return TAKT_OK;
    return takt_error_set(TAKT_ERROR_STATE, "%s/%s is left as it is, since it %s", storage->place.text, best->name.text,
                          fault);
}

// The current copy is copied and not moved, so that it is there at every moment.
static takt_result replace(const tk_storage *storage, const char *slot, const copies *both, takt_bytes file) {
    const copy *current = &both->current;
    TK_TRY(check_replaceable(storage, both->best, file));
    TK_TRY(set_aside(storage, slot, current));
    TK_TRY(set_aside(storage, slot, &both->previous));
    if (!current->file.fault) {
        takt_bytes old = bytes_of(current);
        if (old.size == file.size && memcmp(old.data, file.data, old.size) == 0) return TAKT_OK;
        TK_TRY(tk_storage_write(storage, name_of(slot, PREVIOUS).text, old));
    }
    return tk_storage_write(storage, current->name.text, file);
}

takt_result tk_save_store_write(const tk_storage *storage, const char *slot, takt_bytes file) {
    if (!file.size) {
        TK_TRY(tk_storage_rename(storage, name_of(slot, PREVIOUS).text, NULL));
        return tk_storage_rename(storage, name_of(slot, CURRENT).text, NULL);
    }
    copies both;
    load_copies(&both, storage, slot);
    takt_result result = replace(storage, slot, &both, file);
    free_copies(&both);
    return result;
}
