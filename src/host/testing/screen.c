#include "host/testing/screen.h"

#include <stdio.h>
#include <stdlib.h>
#include <takt/content.h>

#include "base/error.h"
#include "content/image.h"
#include "platform/files.h"

enum {
    CHANNELS = 4,
    MAX_REFERENCE_BYTES = 256 << 20,
};

typedef struct comparison {
    tk_screen_check check;
    tk_os_path reference_path, actual_path, difference_path;
    tk_page actual, reference, difference;
    int64_t wrong; // pixels
} comparison;

static uint8_t *pixel_at(const tk_page *image, int32_t x, int32_t y) {
    return image->pixels + ((size_t)y * (size_t)image->width + (size_t)x) * CHANNELS;
}

static takt_result allocate(tk_page *image, int32_t width, int32_t height) {
    *image = (tk_page){.pixels = malloc((size_t)width * (size_t)height * CHANNELS), .width = width, .height = height};
    return image->pixels ? TAKT_OK : tk_out_of_memory();
}

static takt_result capture_area(takt_app *app, tk_screen_check area, tk_page *image) {
    takt_capture canvas = takt_app_capture(app);
    if (!canvas.pixels) return takt_error_code();
    if (!area.width) area = (tk_screen_check){.width = canvas.width, .height = canvas.height};
    if (area.width > canvas.width - area.x || area.height > canvas.height - area.y)
        return takt_error_set(TAKT_ERROR_ARGUMENT, "the area { %d, %d, %d, %d } reaches outside the canvas of %d by %d",
                              area.x, area.y, area.width, area.height, canvas.width, canvas.height);
    TK_TRY(allocate(image, area.width, area.height));
    const tk_page whole = {.pixels = (uint8_t *)canvas.pixels, .width = canvas.width};
    for (int32_t y = 0; y < area.height; y++)
        memcpy(pixel_at(image, 0, y), pixel_at(&whole, area.x, area.y + y), (size_t)area.width * CHANNELS);
    return TAKT_OK;
}

static takt_result read_png(const char *path, tk_page *image) {
    tk_text file = {0};
    takt_result result = tk_file_read(path, MAX_REFERENCE_BYTES, &file);
    if (result == TAKT_OK) result = tk_image_decode((takt_bytes){file.items, (size_t)file.count}, path, image);
    tk_array_free(NULL, &file);
    return result;
}

static takt_result write_png(const char *path, const tk_page *image) {
    tk_os_path folder;
    tk_os_path_folder(&folder, path);
    TK_TRY(tk_folder_create(folder.text));
    size_t size;
    void *png = takt_png_encode(image->pixels, image->width, image->height, &size);
    takt_result result = png ? tk_file_write(path, png, size) : takt_error_code();
    free(png);
    return result;
}

// Drivers round colors differently, and disagree on how much of a pixel an edge covers. So a pixel fits if each of its
// channels lies about within the range that the other image has around that place.
static bool fits(const uint8_t *pixel, const tk_page *other, int32_t x, int32_t y, const tk_screen_check *check) {
    for (int channel = 0; channel < CHANNELS; channel++) {
        bool has_darker = false, has_lighter = false;
        for (int32_t row = y - check->shift; row <= y + check->shift; row++) {
            for (int32_t column = x - check->shift; column <= x + check->shift; column++) {
                if (row < 0 || column < 0 || row >= other->height || column >= other->width) continue;
                int lead = pixel[channel] - pixel_at(other, column, row)[channel];
                has_darker = has_darker || lead >= -check->color;
                has_lighter = has_lighter || lead <= check->color;
            }
        }
        if (!has_darker || !has_lighter) return false;
    }
    return true;
}

// The difference image is the reference in pale gray, with the wrong pixels in red.
static takt_result mark_differences(comparison *c) {
    TK_TRY(allocate(&c->difference, c->actual.width, c->actual.height));
    for (int32_t y = 0; y < c->actual.height; y++) {
        for (int32_t x = 0; x < c->actual.width; x++) {
            const uint8_t *actual = pixel_at(&c->actual, x, y), *wanted = pixel_at(&c->reference, x, y);
            bool is_right = memcmp(actual, wanted, CHANNELS) == 0 ||
                            (fits(actual, &c->reference, x, y, &c->check) && fits(wanted, &c->actual, x, y, &c->check));
            uint8_t gray = (uint8_t)(170 + (wanted[0] + wanted[1] + wanted[2]) / 9);
            const uint8_t pale[] = {gray, gray, gray, 255}, red[] = {255, 0, 0, 255};
            memcpy(pixel_at(&c->difference, x, y), is_right ? pale : red, CHANNELS);
            c->wrong += !is_right;
        }
    }
    return TAKT_OK;
}

static takt_result judge(comparison *c) {
    const char *path = c->reference_path.text;
    if (tk_file_kind_of(path) == TK_FILE_MISSING)
        return takt_error_set(TAKT_ERROR_NOT_FOUND, "there is no reference image %s yet", path);
    TK_TRY(read_png(path, &c->reference));
    if (c->reference.width != c->actual.width || c->reference.height != c->actual.height)
        return takt_error_set(TAKT_ERROR_GAME, "the picture is %d by %d, but %s is %d by %d", c->actual.width,
                              c->actual.height, path, c->reference.width, c->reference.height);
    TK_TRY(mark_differences(c));
    if (c->wrong <= c->check.pixels) return TAKT_OK;
    return takt_error_set(TAKT_ERROR_GAME, "the screen differs from %s in %lld pixels, and %d may", path,
                          (long long)c->wrong, c->check.pixels);
}

// Adds the images to the last error.
static takt_result leave_evidence(const comparison *c) {
    tk_text message = {0};
    if (!tk_text_format(&message, "%s", takt_error_message())) return tk_out_of_memory();
    bool has_actual = write_png(c->actual_path.text, &c->actual) == TAKT_OK;
    tk_text_format(&message, "\n  actual:     %s", has_actual ? c->actual_path.text : takt_error_message());
    if (c->wrong && write_png(c->difference_path.text, &c->difference) == TAKT_OK)
        tk_text_format(&message, "\n  difference: %s", c->difference_path.text);
    takt_error_set(TAKT_ERROR_GAME,
                   "%s\n  If the actual picture is right, `takt test --update` makes it the reference.", message.items);
    tk_array_free(NULL, &message);
    return TAKT_ERROR_GAME;
}

static takt_result name_image(tk_os_path *path, takt_app *app, const char *folder, const char *name, const char *kind) {
    tk_os_path inside;
    snprintf(inside.text, sizeof inside.text, "%s/screens/%s%s.png", folder, name, kind);
    return tk_os_path_join(path, takt_app_settings(app)->game_dir, inside.text);
}

static takt_result compare(comparison *c, takt_app *app, const char *name, bool update, bool *wrote) {
    TK_TRY(name_image(&c->reference_path, app, "tests", name, ""));
    TK_TRY(name_image(&c->actual_path, app, ".takt", name, ".actual"));
    TK_TRY(name_image(&c->difference_path, app, ".takt", name, ".difference"));
    tk_file_remove(c->actual_path.text);
    tk_file_remove(c->difference_path.text);
    TK_TRY(capture_area(app, c->check, &c->actual));
    if (judge(c) == TAKT_OK) return TAKT_OK;
    if (!update) return leave_evidence(c);
    TK_TRY(write_png(c->reference_path.text, &c->actual));
    *wrote = true;
    return TAKT_OK;
}

takt_result tk_screen_compare(takt_app *app, const char *name, tk_screen_check check, bool update, bool *wrote) {
    comparison c = {.check = check};
    takt_result result = compare(&c, app, name, update, wrote);
    free(c.actual.pixels);
    free(c.reference.pixels);
    free(c.difference.pixels);
    return result;
}
