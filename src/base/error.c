#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    MESSAGE_SIZE = 4096
};

static _Thread_local struct {
    takt_result code;
    char message[MESSAGE_SIZE];
    // The first failure whose message nobody has asked for. Those after it are mostly its consequences.
    tk_unheeded unheeded;
    char unheeded_message[MESSAGE_SIZE];
} last_error;

static void keep_as_unheeded(tk_unheeded weight) {
    if (last_error.unheeded >= weight) return;
    last_error.unheeded = weight;
    memcpy(last_error.unheeded_message, last_error.message, strlen(last_error.message) + 1);
}

void tk_error_must_be_heeded(void) {
    keep_as_unheeded(TK_UNHEEDED_FATAL);
}

tk_unheeded tk_error_take_unheeded(const char **message) {
    tk_unheeded weight = last_error.unheeded;
    last_error.unheeded = TK_UNHEEDED_NONE;
    *message = last_error.unheeded_message;
    return weight;
}

// Heeding a later failure does not excuse an earlier one.
static void heed(void) {
    if (last_error.unheeded && !strcmp(last_error.message, last_error.unheeded_message))
        last_error.unheeded = TK_UNHEEDED_NONE;
}

const char *takt_error_message(void) {
    heed();
    return last_error.message;
}

takt_result takt_error_code(void) {
    return last_error.code;
}

void takt_error_clear(void) {
    heed();
    last_error.code = TAKT_OK;
    last_error.message[0] = 0;
}

takt_result takt_error_set(takt_result code, const char *format, ...) {
    char message[MESSAGE_SIZE]; // the arguments may point at the old message
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    memcpy(last_error.message, message, strlen(message) + 1);
    last_error.code = code;
    keep_as_unheeded(TK_UNHEEDED_WARNING);
    return code;
}

takt_result tk_out_of_memory(void) {
    return takt_error_set(TAKT_ERROR_LIMIT, "out of memory; look for something that is made and never destroyed");
}

void tk_read_desc(void *copy, size_t size, const void *desc) {
    memset(copy, 0, size);
    if (!desc) return;
    uint32_t given;
    memcpy(&given, desc, sizeof given);
    memcpy(copy, desc, given && given < size ? given : size);
}
