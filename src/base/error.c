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
} last_error;

const char *takt_error_message(void) {
    return last_error.message;
}

takt_result takt_error_code(void) {
    return last_error.code;
}

void takt_error_clear(void) {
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
