#include "export/pattern.h"

#include <string.h>

#include "content/path.h"

// All the places in the path that the pattern so far can have reached, so that nothing is ever tried twice.
typedef struct reach {
    const char *path;
    size_t length;
    bool at[TK_PATH_SIZE];
} reach;

static void take_byte(reach *self, char byte) {
    for (size_t i = self->length; i > 0; i--)
        self->at[i] = self->at[i - 1] && (byte == '?' ? self->path[i - 1] != '/' : self->path[i - 1] == byte);
    self->at[0] = false;
}

static void take_run(reach *self, bool crosses_folders) {
    for (size_t i = 0; i < self->length; i++)
        self->at[i + 1] |= self->at[i] && (crosses_folders || self->path[i] != '/');
}

static void take_folders(reach *self) {
    bool has_begun = false;
    for (size_t i = 0; i < self->length; i++) {
        has_begun |= self->at[i];
        self->at[i + 1] |= has_begun && self->path[i] == '/';
    }
}

bool tk_pattern_fits(const char *pattern, const char *path, bool is_folder) {
    const char *end = pattern + strlen(pattern);
    if (end > pattern && end[-1] == '/' && !is_folder) return false;
    if (end > pattern && end[-1] == '/') end--;
    if (!memchr(pattern, '/', (size_t)(end - pattern))) path = tk_path_name(path);
    pattern += strncmp(pattern, "./", 2) == 0 ? 2 : pattern[0] == '/';
    reach self = {path, strlen(path), {true}};
    for (const char *at = pattern; at < end;) {
        size_t stars = strspn(at, "*");
        bool are_folders = stars > 1 && at + stars < end && at[stars] == '/';
        if (are_folders)
            take_folders(&self);
        else if (stars)
            take_run(&self, stars > 1);
        else
            take_byte(&self, *at);
        at += stars ? stars + are_folders : 1;
    }
    return self.at[self.length];
}
