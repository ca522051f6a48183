#include "trace.h"

#include "base/error.h"
#include "platform/clock.h"
#include "platform/destination.h"
#include "platform/files.h"

static const char beginning[] = "{\"displayTimeUnit\":\"ms\",\"traceEvents\":[";
static const char ending[] = "\n]}\n";

static bool is_trace(const char *bytes, size_t size) {
    return size >= strlen(beginning) && memcmp(bytes, beginning, strlen(beginning)) == 0;
}

takt_result tk_trace_check_path(const char *path) {
    return tk_destination_check(path, "a trace", is_trace);
}

void tk_trace_start(tk_trace *trace) {
    *trace = (tk_trace){.began = tk_clock_now(), .is_on = true};
    trace->is_full = !tk_text_format(&trace->json,
                                     "%s\n"
                                     "{\"ph\":\"M\",\"pid\":1,\"tid\":1,\"name\":\"thread_name\","
                                     "\"args\":{\"name\":\"game\"}}",
                                     beginning);
}

// The bytes of the well-formed UTF-8 character at `text`, or 0.
static size_t character_size(const unsigned char *text) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    if (*text < 0x80) return 1;
    if (*text < 0xC0 || *text > 0xF4) return 0;
    size_t size = 2 + (size_t)(*text >= 0xE0) + (size_t)(*text >= 0xF0);
    uint32_t code = *text & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        if ((text[i] & 0xC0) != 0x80) return 0;
        code = code << 6 | (text[i] & 0x3FU);
    }
    return code < least[size] || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000) ? 0 : size;
}

static bool append_escaped(tk_text *json, const char *name) {
    bool ok = true;
    for (const unsigned char *at = (const unsigned char *)name; ok && *at;) {
        size_t size = character_size(at);
        if (!size || *at < ' ' || *at == '"' || *at == '\\')
            ok = tk_text_format(json, "\\u%04x", size ? *at : 0xFFFDU);
        else
            ok = tk_text_append(json, (const char *)at, size);
        at += size ? size : 1;
    }
    return ok;
}

// Microseconds are written from integers, so that no locale gives them a comma.
void tk_trace_add(tk_trace *trace, tk_trace_span span) {
    static const char *const categories[] = {"frame", "tick", "draw", "phase", "system", "behavior", "hook"};
    if (!trace->is_on || trace->is_full || span.began < trace->began) return;
    tk_text *json = &trace->json;
    int32_t whole = json->count;
    long long start = span.began - trace->began, length = span.ended - span.began;
    bool ok = tk_text_format(json,
                             ",\n{\"ph\":\"X\",\"pid\":1,\"tid\":1,\"ts\":%lld.%03lld,\"dur\":%lld.%03lld,"
                             "\"cat\":\"%s\",\"name\":\"",
                             start / 1000, start % 1000, length / 1000, length % 1000, categories[span.kind]) &&
              append_escaped(json, span.name) &&
              (span.kind == TAKT_SPAN_TICK ? tk_text_format(json, "\",\"args\":{\"tick\":%lld}}", (long long)span.tick)
                                           : tk_text_format(json, "\"}"));
    trace->is_full = !ok || json->count > (TK_MAX_TRACE_MB << 20) - (int32_t)sizeof ending;
    if (trace->is_full) json->count = whole;
}

takt_result tk_trace_finish(tk_trace *trace, const char *path) {
    tk_text *json = &trace->json;
    trace->is_on = false;
    takt_result result = json->count && tk_text_append(json, ending, strlen(ending))
                             ? tk_file_write(path, json->items, (size_t)json->count)
                             : tk_out_of_memory();
    tk_array_free(NULL, json);
    return result;
}
