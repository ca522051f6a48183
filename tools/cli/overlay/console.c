#include "console.h"

#include <stdio.h>
#include <takt/math.h>

#define PROMPT_HEIGHT 30.0F

enum {
    MAX_ROWS = 1000,
    MAX_ROW_SIZE = 500,
    MAX_HISTORY = 200,
    PAGE = 10,
};

static bool continues_character(char byte) {
    return (byte & 0xC0) == 0x80;
}

static void add_rows(tk_console *console, const char *prefix, const char *text, takt_color color) {
    while (*text) {
        size_t length = strcspn(text, "\n");
        char row[MAX_ROW_SIZE];
        snprintf(row, sizeof row, "%s%.*s", prefix, length < sizeof row ? (int)length : MAX_ROW_SIZE, text);
        for (char *tab = row; (tab = strchr(tab, '\t'));) *tab = ' ';
        if (console->rows.count == MAX_ROWS) {
            tk_free_text(NULL, console->rows.items[0].text);
            tk_array_remove(&console->rows, 0, 1);
        }
        const char *copy = tk_copy_text(NULL, row);
        if (copy && !tk_array_push(NULL, &console->rows, (tk_console_row){copy, color})) tk_free_text(NULL, copy);
        text += length + (text[length] == '\n');
    }
}

static void remember_line(tk_console *console) {
    int32_t count = console->history.count;
    if (count && !strcmp(console->history.items[count - 1], console->line)) return;
    if (count == MAX_HISTORY) {
        tk_free_text(NULL, console->history.items[0]);
        tk_array_remove(&console->history, 0, 1);
    }
    const char *copy = tk_copy_text(NULL, console->line);
    if (copy && !tk_array_push(NULL, &console->history, copy)) tk_free_text(NULL, copy);
}

static void remark(tk_console *console, const char *text) {
    puts(text);
    add_rows(console, "", text, TK_AMBER);
}

// The terminal gets it all too, where it can be copied.
static void submit(tk_console *console) {
    if (!console->line[0]) return;
    remember_line(console);
    takt_evaluation result = takt_app_evaluate(console->app, console->line);
    printf("> %s\n%s%s", console->line, result.text, *result.text ? "\n" : "");
    add_rows(console, "›  ", console->line, TK_DIM);
    add_rows(console, "", result.text, result.outcome == TAKT_EVALUATION_FAILED ? TK_RED : TK_INK);
    if (result.outcome == TAKT_EVALUATION_CHANGED)
        remark(console, "The game has changed; its timeline starts anew here.");
    if (result.outcome == TAKT_EVALUATION_UNDONE)
        remark(console, "That was undone: a replay or a failed game cannot be changed.");
    fflush(stdout);
    console->line[0] = 0;
    console->cursor = 0;
    console->recalled = console->scrolled = 0;
}

static void recall(tk_console *console, int32_t back) {
    if (back < 0 || back > console->history.count) return;
    if (!console->recalled) memcpy(console->draft, console->line, sizeof console->draft);
    console->recalled = back;
    const char *line = back ? console->history.items[console->history.count - back] : console->draft;
    console->cursor = strlen(line);
    memcpy(console->line, line, console->cursor + 1);
}

void tk_console_type(tk_console *console, const char *text) {
    size_t size = strlen(text);
    char *at = console->line + console->cursor;
    if (strlen(console->line) + size >= sizeof console->line) return;
    memmove(at + size, at, strlen(at) + 1);
    for (size_t i = 0; i < size; i++) at[i] = text[i];
    console->cursor += size;
}

static bool is_in_word(char byte) {
    return !strchr(" .,:;=+-*/()[]{}\"'", byte);
}

// The place one character, or one word, from the cursor.
static size_t before_cursor(const tk_console *console, bool word) {
    const char *line = console->line;
    size_t at = console->cursor - (console->cursor > 0);
    while (at > 0 && (continues_character(line[at]) || (word && is_in_word(line[at - 1])))) at--;
    return at;
}

static size_t after_cursor(const tk_console *console, bool word) {
    const char *line = console->line;
    size_t at = console->cursor + (line[console->cursor] != 0);
    while (continues_character(line[at]) || (word && is_in_word(line[at]))) at++;
    return at;
}

static void erase(tk_console *console, size_t from, size_t to) {
    memmove(console->line + from, console->line + to, strlen(console->line + to) + 1);
    console->cursor = from;
}

void tk_console_scroll(tk_console *console, int32_t rows) {
    console->scrolled += rows;
    if (console->scrolled >= console->rows.count) console->scrolled = console->rows.count - 1;
    if (console->scrolled < 0) console->scrolled = 0;
}

void tk_console_key(tk_console *console, const char *key, bool control) {
    if (!strcmp(key, "Enter") || !strcmp(key, "NumpadEnter")) submit(console);
    if (!strcmp(key, "Backspace")) erase(console, before_cursor(console, control), console->cursor);
    if (!strcmp(key, "Delete")) erase(console, console->cursor, after_cursor(console, control));
    if (!strcmp(key, "ArrowLeft")) console->cursor = before_cursor(console, control);
    if (!strcmp(key, "ArrowRight")) console->cursor = after_cursor(console, control);
    if (!strcmp(key, "Home")) console->cursor = 0;
    if (!strcmp(key, "End")) console->cursor = strlen(console->line);
    if (!strcmp(key, "ArrowUp")) recall(console, console->recalled + 1);
    if (!strcmp(key, "ArrowDown")) recall(console, console->recalled - 1);
    if (!strcmp(key, "PageUp")) tk_console_scroll(console, PAGE);
    if (!strcmp(key, "PageDown")) tk_console_scroll(console, -PAGE);
}

// A long line loses its start, so that the cursor stays in sight.
static void draw_prompt(const tk_console *console, const tk_paint *paint, tk_label label) {
    tk_write(paint, (tk_label){label.x, label.y, 0, TK_MINT, TAKT_ALIGN_LEFT}, "›");
    label.x += 12;
    label.room -= 12;
    char before[sizeof console->line + 1];
    snprintf(before, sizeof before, "%.*s|", (int)console->cursor, console->line); // the bar makes end spaces count
    size_t start = 0;
    while (start < console->cursor &&
           (continues_character(before[start]) || tk_measure(paint, before + start, 0).x > label.room - 40))
        start++;
    float cursor = tk_measure(paint, before + start, 0).x - tk_measure(paint, "|", 0).x;
    label.color = console->line[0] ? TK_INK : tk_faded(TK_DIM, 0.7F);
    tk_write(paint, label, "%s", console->line[0] ? console->line + start : " Lua, such as takt.entities()[1]");
    tk_fill(paint, (tk_box){label.x + cursor, label.y - 7, 1.5F, 14}, 0, TK_MINT);
}

tk_box tk_console_draw(const tk_console *console, const tk_paint *paint, tk_box room) {
    float left = room.x + TK_PADDING, width = room.width - TK_PADDING * 2;
    float bottom = room.y + room.height - PROMPT_HEIGHT, height = 0;
    int32_t end = console->rows.count - console->scrolled, first = end;
    for (; first > 0; first--) {
        float more = tk_measure(paint, console->rows.items[first - 1].text, width).y;
        if (height + more > room.height - PROMPT_HEIGHT - 14) break;
        height += more;
    }
    float y = bottom - height - 6, top = first < end ? y - 8 : bottom;
    tk_box box = {room.x, top, room.width, room.y + room.height - top};
    tk_fill_panel(paint, box);
    for (int32_t i = first; i < end; i++) {
        tk_write_block(paint, (tk_box){left, y, width}, console->rows.items[i].color, console->rows.items[i].text);
        y += tk_measure(paint, console->rows.items[i].text, width).y;
    }
    if (first < end)
        tk_fill(paint, (tk_box){room.x, bottom, room.width, 1}, 0, console->scrolled ? TK_AMBER : TK_FAINT);
    draw_prompt(console, paint, (tk_label){left, bottom + PROMPT_HEIGHT / 2, width, TK_INK, TAKT_ALIGN_LEFT});
    return box;
}

void tk_console_free(tk_console *console) {
    for (int32_t i = 0; i < console->rows.count; i++) tk_free_text(NULL, console->rows.items[i].text);
    for (int32_t i = 0; i < console->history.count; i++) tk_free_text(NULL, console->history.items[i]);
    tk_array_free(NULL, &console->rows);
    tk_array_free(NULL, &console->history);
}
