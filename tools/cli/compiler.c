// Beside each product lies a stamp: a hash of the command and of the bytes of every input. Dates are not used, since
// they miss an edit within one tick of the file system's clock, and a checkout of an older version.
#include "compiler.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/error.h"
#include "base/hash.h"
#include "editor_files.h"
#include "platform/clock.h"
#include "platform/files.h"
#include "platform/launch.h"
#include "platform/process.h"

#define OBJECTS ".takt/objects"

#ifdef _WIN32
#define DEFAULT_COMPILER "gcc"
#else
#define DEFAULT_COMPILER "cc"
#endif

// Hidden symbols keep a game's `step` or `index` from resolving to the C library's.
static const char *const compile_flags[] = {
    "-std=gnu17",
    "-O2",
    "-g",
    "-ffp-contract=off",
    "-fPIC",
    "-fvisibility=hidden",
    "-Wall",
    "-Werror=implicit-function-declaration",
    "-I.takt/include",
    "-I.",
    "-MMD",
    "-MT",
    "object",
    "-c",
};

typedef struct short_path {
    char text[96];
} short_path;

// Paths count from the game's folder, where the compiler runs, so that its messages start as a script's do.
typedef struct build {
    const char *folder;
    tk_text *messages;
    bool is_to_ship;
    tk_os_path compiler;            // $CC, cut into words
    TK_ARRAY(const char *) command; // those words, then what one step adds
    int32_t compiler_words;
    uint64_t command_hash;
    TK_ARRAY(short_path) objects;
    tk_text file, rule; // buffers
} build;

static bool read_file(const char *folder, const char *name, tk_text *text) {
    tk_os_path path;
    text->count = 0;
    return tk_os_path_join(&path, tk_os_path_is_full(name) ? "." : folder, name) == TAKT_OK &&
           tk_file_read(path.text, TK_MAX_SOURCE_BYTES, text) == TAKT_OK;
}

// $CC may be "ccache gcc" or "gcc -m64", or one path with spaces in it.
static takt_result choose_compiler(build *job) {
    const char *compiler = tk_process_variable("CC");
    if (!compiler || !compiler[strspn(compiler, " \t")]) compiler = DEFAULT_COMPILER;
    bool is_path = tk_os_path_name(compiler) != compiler && tk_file_kind_of(compiler) == TK_FILE_PLAIN;
    tk_os_path here = {"."};
    if (is_path && !tk_os_path_is_full(compiler)) TK_TRY(tk_os_path_resolve(&here, "."));
    TK_TRY(tk_os_path_join(&job->compiler, here.text, compiler));
    job->command_hash = tk_hash_text(job->compiler.text);
    for (int32_t i = 0; i < TK_COUNT(compile_flags); i++)
        job->command_hash = tk_hash_u64(job->command_hash, tk_hash_text(compile_flags[i]));

    const char *blanks = is_path ? "" : " \t";
    for (char *word = job->compiler.text; *(word += strspn(word, blanks));) {
        if (!tk_array_push(NULL, &job->command, word)) return tk_out_of_memory();
        word += strcspn(word, blanks);
        if (*word) *word++ = 0;
    }
    job->compiler_words = job->command.count;
    return TAKT_OK;
}

static takt_result add_words(build *job, const char *const *words, int32_t count) {
    for (int32_t i = 0; i < count; i++)
        if (!tk_array_push(NULL, &job->command, words[i])) return tk_out_of_memory();
    return TAKT_OK;
}

static short_path with_suffix(const char *name, const char *suffix) {
    short_path path;
    snprintf(path.text, sizeof path.text, "%.60s%.20s", name, suffix);
    return path;
}

// Two runs of one game may build at once, so a product gets its name only when it is whole.
static short_path draft_of(const char *name) {
    char suffix[20];
    snprintf(suffix, sizeof suffix, ".%d.tmp", (int)tk_process_id());
    return with_suffix(name, suffix);
}

static takt_result settle_draft(build *job, const char *name, bool keep) {
    tk_os_path draft, final;
    TK_TRY(tk_os_path_join(&draft, job->folder, draft_of(name).text));
    TK_TRY(tk_os_path_join(&final, job->folder, name));
    if (keep) return tk_file_move(draft.text, final.text);
    tk_file_remove(draft.text);
    return TAKT_OK;
}

// Runs the command so far, to make `product`. Its stamp goes first, so that no crash leaves a stamp that lies.
static takt_result run_compiler(build *job, const char *product, bool *succeeded) {
    tk_os_path stamp;
    TK_TRY(tk_os_path_join(&stamp, job->folder, with_suffix(product, ".stamp").text));
    tk_file_remove(stamp.text);
    short_path draft = draft_of(product);
    TK_TRY(add_words(job, (const char *[]){"-o", draft.text, NULL}, 3));
    takt_result result = tk_process_run(job->folder, job->command.items, job->messages, succeeded);
    job->command.count = job->compiler_words;
    if (result == TAKT_OK) return settle_draft(job, product, *succeeded);
    return takt_error_set(result, "%s; a game in C needs a C compiler: " TK_COMPILER_ADVICE ", or set CC",
                          takt_error_message());
}

static bool is_current(build *job, const char *product, uint64_t stamp) {
    tk_os_path path;
    return tk_os_path_join(&path, job->folder, product) == TAKT_OK && tk_file_kind_of(path.text) == TK_FILE_PLAIN &&
           tk_has_bytes(job->folder, with_suffix(product, ".stamp").text, &stamp, sizeof stamp);
}

static takt_result write_stamp(build *job, const char *product, uint64_t stamp) {
    tk_os_path path;
    TK_TRY(tk_os_path_join(&path, job->folder, with_suffix(product, ".stamp").text));
    return tk_file_write(path.text, &stamp, sizeof stamp);
}

static bool is_blank(char letter) {
    return letter == ' ' || letter == '\n' || letter == '\r';
}

// Cuts the next name out of a rule for make, in place and without its escapes. NULL at the end.
static char *next_dependency(char **cursor) {
    char *from = *cursor;
    while (is_blank(*from) || (from[0] == '\\' && (from[1] == '\n' || from[1] == '\r'))) from++;
    if (!*from) return NULL;
    char *name = from, *to = from;
    while (*from && !is_blank(*from)) {
        if ((from[0] == '\\' && (from[1] == ' ' || from[1] == '#')) || (from[0] == '$' && from[1] == '$')) from++;
        *to++ = *from++;
    }
    *cursor = *from ? from + 1 : from;
    *to = 0;
    return name;
}

// Hashes the command and every file that the compiler read for an object. False if one of them cannot be read.
static bool hash_inputs(build *job, const char *dependencies, uint64_t *hash) {
    *hash = job->command_hash;
    if (!read_file(job->folder, dependencies, &job->rule)) return false;
    char *cursor = job->rule.items;
    if (!next_dependency(&cursor)) return false; // the rule's target
    for (const char *name; (name = next_dependency(&cursor));) {
        if (!read_file(job->folder, name, &job->file)) return false;
        *hash = tk_hash_bytes(tk_hash_u64(*hash, tk_hash_text(name)), job->file.items, (size_t)job->file.count);
    }
    return true;
}

static takt_result compile(build *job, const char *source, const char *object, uint64_t *stamp) {
    short_path dependencies = with_suffix(object, ".d"), draft = draft_of(dependencies.text);
    bool knows_inputs = hash_inputs(job, dependencies.text, stamp);
    if (knows_inputs && is_current(job, object, *stamp)) return TAKT_OK;

    fprintf(stderr, "compiling %s\n", source);
    tk_os_path safe; // so that no file's name is taken for an option
    TK_TRY(tk_os_path_join(&safe, source[0] == '-' || source[0] == '@' ? "./" : ".", source));
    TK_TRY(add_words(job, compile_flags, TK_COUNT(compile_flags)));
    TK_TRY(add_words(job, (const char *[]){safe.text, "-MF", draft.text}, 3));
    bool succeeded = false;
    TK_TRY(run_compiler(job, object, &succeeded));
    uint64_t after;
    bool was_edited_meanwhile = knows_inputs && (!hash_inputs(job, dependencies.text, &after) || after != *stamp);
    TK_TRY(settle_draft(job, dependencies.text, succeeded));
    if (!succeeded) return takt_error_set(TAKT_ERROR_GAME, "%s does not compile; the errors are above", source);
    if (!was_edited_meanwhile && hash_inputs(job, dependencies.text, stamp)) return write_stamp(job, object, *stamp);
    *stamp = tk_clock_entropy(); // nothing vouches for it, so it is compiled and linked each time
    return TAKT_OK;
}

#ifdef _WIN32
// A library must name the file that its imports come from. The linker reads them from a copy of this program, if that
// is marked as a DLL.
static takt_result add_engine(build *job) {
    enum {
        HEADER_PLACE = 60,
        DLL_BYTE = 23,
        DLL_BIT = 0x20
    };
    static const char copy[] = OBJECTS "/engine.dll";
    tk_os_path path;
    TK_TRY(tk_launch_program(&path));
    if (!read_file(".", path.text, &job->file)) return takt_error_code();
    uint32_t header;
    memcpy(&header, job->file.items + HEADER_PLACE, sizeof header);
    job->file.items[header + DLL_BYTE] |= DLL_BIT;
    TK_TRY(tk_os_path_join(&path, job->folder, copy));
    if (!tk_has_bytes(job->folder, copy, job->file.items, (size_t)job->file.count))
        TK_TRY(tk_file_write(path.text, job->file.items, (size_t)job->file.count));
    return add_words(job, (const char *[]){copy, "-static"}, 2);
}
#endif

static takt_result link_objects(build *job, uint64_t stamp) {
    const char *library = job->is_to_ship ? TK_SHIPPED_LIBRARY : TK_CARTRIDGE_LIBRARY;
    if (is_current(job, library, stamp)) return TAKT_OK;
    for (int32_t i = 0; i < job->objects.count; i++)
        TK_TRY(add_words(job, (const char *[]){job->objects.items[i].text}, 1));
    TK_TRY(add_words(job, (const char *[]){"-shared", "-lm"}, 2));
#ifdef __APPLE__ // where a library must say that its imports come from the program
    TK_TRY(add_words(job, (const char *[]){"-undefined", "dynamic_lookup"}, 2));
#endif
#ifdef _WIN32
    TK_TRY(add_engine(job));
#endif
    if (job->is_to_ship) TK_TRY(add_words(job, (const char *[]){"-Wl,-S"}, 1));
    bool succeeded = false;
    TK_TRY(run_compiler(job, library, &succeeded));
    if (!succeeded) return takt_error_set(TAKT_ERROR_GAME, "the game's C files do not link; the errors are above");
    return write_stamp(job, library, stamp);
}

static takt_result run_build(build *job, const tk_sources *sources) {
    tk_os_path objects;
    TK_TRY(tk_os_path_join(&objects, job->folder, OBJECTS));
    TK_TRY(tk_folder_create(objects.text));
    TK_TRY(tk_write_c_headers(job->folder));
    TK_TRY(choose_compiler(job));
    uint64_t all = 0;
    for (int32_t i = 0; i < sources->count; i++) {
        short_path object;
        snprintf(object.text, sizeof object.text, OBJECTS "/%016" PRIx64 ".o", tk_hash_text(sources->items[i]));
        if (!tk_array_push(NULL, &job->objects, object)) return tk_out_of_memory();
        uint64_t stamp;
        TK_TRY(compile(job, sources->items[i], object.text, &stamp));
        all = tk_hash_u64(all, stamp);
    }
    return link_objects(job, all);
}

static takt_result build_library(const char *folder, const tk_sources *sources, tk_text *messages, bool is_to_ship) {
    build job = {.folder = folder, .messages = messages, .is_to_ship = is_to_ship};
    takt_result result = run_build(&job, sources);
    tk_array_free(NULL, &job.command);
    tk_array_free(NULL, &job.objects);
    tk_array_free(NULL, &job.file);
    tk_array_free(NULL, &job.rule);
    if (result == TAKT_OK) takt_error_clear(); // of the stamps that were not there
    return result;
}

takt_result tk_compiler_build(const char *folder, const tk_sources *sources, tk_text *messages) {
    return build_library(folder, sources, messages, false);
}

takt_result tk_compiler_build_to_ship(const char *folder, const tk_sources *sources) {
    return build_library(folder, sources, NULL, true);
}

void tk_sources_free(tk_sources *sources) {
    for (int32_t i = 0; i < sources->count; i++) tk_free_text(NULL, sources->items[i]);
    tk_array_free(NULL, sources);
}
