#include "junit.h"

#include "base/error.h"
#include "platform/destination.h"
#include "platform/files.h"

// The length of the character at `text` if it is UTF-8 that XML allows, or 0.
static size_t character_length(const unsigned char *text, size_t size) {
    static const uint32_t lowest[] = {0, 0, 0x80, 0x800, 0x10000};
    if (text[0] < 0x80) return text[0] >= ' ' || text[0] == '\n' || text[0] == '\t';
    size_t length = text[0] < 0xc0 || text[0] >= 0xf8 ? 0 : text[0] < 0xe0 ? 2 : text[0] < 0xf0 ? 3 : 4;
    if (!length || length > size) return 0;
    uint32_t code = text[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80) return 0;
        code = code << 6 | (text[i] & 0x3fU);
    }
    bool is_barred = (code >= 0xd800 && code <= 0xdfff) || code == 0xfffe || code == 0xffff || code > 0x10ffff;
    return code < lowest[length] || is_barred ? 0 : length;
}

// Bytes that XML cannot hold are spelled as \xNN.
static bool append_escaped(tk_text *xml, const char *text, size_t size) {
    bool ok = true;
    for (size_t at = 0; ok && at < size;) {
        size_t length = character_length((const unsigned char *)text + at, size - at);
        if (!length)
            ok = tk_text_format(xml, "\\x%02X", (unsigned char)text[at]);
        else if (strchr("<>&\"", text[at]))
            ok = tk_text_format(xml, "&#%d;", text[at]);
        else
            ok = tk_text_append(xml, text + at, length);
        at += length ? length : 1;
    }
    return ok;
}

static bool append_attribute(tk_text *xml, const char *name, const char *text) {
    return tk_text_format(xml, " %s=\"", name) && append_escaped(xml, text, strcspn(text, "\n")) &&
           tk_text_format(xml, "\"");
}

static bool append_text(tk_text *xml, const tk_text *text) {
    return append_escaped(xml, text->items, (size_t)text->count);
}

static bool append_case(tk_text *xml, const tk_test_case *test) {
    bool ok = tk_text_format(xml, "    <testcase") && append_attribute(xml, "name", test->name) &&
              append_attribute(xml, "classname", test->file) && append_attribute(xml, "file", test->file) &&
              tk_text_format(xml, " time=\"%.3f\">\n", test->seconds);
    if (ok && test->failure.count)
        ok = tk_text_format(xml, "      <failure") && append_attribute(xml, "message", test->failure.items) &&
             tk_text_format(xml, ">") && append_text(xml, &test->failure) && append_text(xml, &test->notes) &&
             tk_text_format(xml, "</failure>\n");
    if (ok && test->output.count)
        ok = tk_text_format(xml, "      <system-out>") && append_text(xml, &test->output) &&
             tk_text_format(xml, "</system-out>\n");
    return ok && tk_text_format(xml, "    </testcase>\n");
}

static bool append_totals(tk_text *xml, const tk_test_case *cases, int32_t count) {
    int32_t failed = 0;
    double seconds = 0;
    for (int32_t i = 0; i < count; i++) {
        failed += cases[i].failure.count > 0;
        seconds += cases[i].seconds;
    }
    return tk_text_format(xml, " tests=\"%d\" failures=\"%d\" errors=\"0\" time=\"%.3f\">\n", count, failed, seconds);
}

static bool append_suite(tk_text *xml, const tk_test_case *cases, int32_t count) {
    bool ok = tk_text_format(xml, "  <testsuite") && append_attribute(xml, "name", cases[0].file) &&
              append_totals(xml, cases, count);
    for (int32_t i = 0; ok && i < count; i++) ok = append_case(xml, &cases[i]);
    return ok && tk_text_format(xml, "  </testsuite>\n");
}

// The root element decides, since a script may well mention one.
static bool is_report(const char *text, size_t size) {
    (void)size;
    if (strncmp(text, "\xEF\xBB\xBF", 3) == 0) text += 3;
    const char *declaration_end = strncmp(text, "<?xml", 5) == 0 ? strstr(text, "?>") : NULL;
    if (declaration_end) text = declaration_end + 2;
    return strncmp(text + strspn(text, " \t\r\n"), "<testsuite", strlen("<testsuite")) == 0;
}

takt_result tk_junit_check_path(const char *path) {
    return tk_destination_check(path, "a JUnit report", is_report);
}

takt_result tk_junit_write(const char *path, const tk_test_case *cases, int32_t count) {
    tk_text xml = {0};
    bool ok = tk_text_format(&xml, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites") &&
              append_totals(&xml, cases, count);
    for (int32_t first = 0, end = 0; ok && first < count; first = end) {
        while (end < count && strcmp(cases[end].file, cases[first].file) == 0) end++;
        ok = append_suite(&xml, cases + first, end - first);
    }
    ok = ok && tk_text_format(&xml, "</testsuites>\n");
    takt_result result = ok ? tk_file_write(path, xml.items, (size_t)xml.count) : tk_out_of_memory();
    tk_array_free(NULL, &xml);
    return result;
}
