#include "export/icon.h"

#include <math.h>

enum {
    SAMPLES = 4 // along each side of a pixel of the metronome
};

// Red, green and blue from 0 to 255, and alpha from 0 to 1.
typedef struct color {
    double parts[3], alpha;
} color;

// Colors count by their alpha, so that those of transparent pixels leave no fringe.
static void add(color *sum, color one, double weight) {
    for (int i = 0; i < 3; i++) sum->parts[i] += one.parts[i] * one.alpha * weight;
    sum->alpha += one.alpha * weight;
}

static double overlap(int32_t pixel, double from, double size) {
    return (fmin(pixel + 1, from + size) - fmax(pixel, from)) / size;
}

// The mean of the area that an icon's pixel covers, which shrinks smoothly and enlarges pixel art crisply.
static color sample_picture(const tk_page *picture, int32_t side, int32_t x, int32_t y) {
    double whole = fmax(picture->width, picture->height), size = whole / side;
    double left = x * size - (whole - picture->width) / 2, top = y * size - (whole - picture->height) / 2;
    color sum = {0};
    for (int32_t row = (int32_t)fmax(top, 0); row < picture->height && row < top + size; row++)
        for (int32_t column = (int32_t)fmax(left, 0); column < picture->width && column < left + size; column++) {
            const uint8_t *rgba = picture->pixels + 4 * ((size_t)row * (size_t)picture->width + (size_t)column);
            add(&sum, (color){{rgba[0], rgba[1], rgba[2]}, rgba[3] / 255.0},
                overlap(row, top, size) * overlap(column, left, size));
        }
    return sum;
}

// Whether a point is within `radius` of the line from one end to the other.
static bool near_line(double x, double y, const double ends[4], double radius) {
    double along_x = ends[2] - ends[0], along_y = ends[3] - ends[1];
    x -= ends[0], y -= ends[1];
    double share = fmin(fmax((x * along_x + y * along_y) / (along_x * along_x + along_y * along_y), 0), 1);
    x -= share * along_x, y -= share * along_y;
    return x * x + y * y < radius * radius;
}

// x and y go from -1 to 1, and y points down.
static color metronome_at(double x, double y) {
    static const double arm[] = {0, 0.3, 0.46, -0.6}, weight[] = {0.33, -0.345, 0.335, -0.355};
    static const color amber = {{255, 184, 48}, 1}, ivory = {{250, 247, 240}, 1};
    double past_x = fmax(fabs(x) - 0.52, 0), past_y = fmax(fabs(y) - 0.52, 0), down = (y + 1) / 2;
    if (past_x * past_x + past_y * past_y > 0.44 * 0.44) return (color){0};
    if (near_line(x, y, arm, 0.05) || near_line(x, y, weight, 0.125)) return amber;
    bool is_gap = near_line(x, y, arm, 0.105) || near_line(x, y, weight, 0.18) || fabs(y - 0.37) < 0.03;
    if (!is_gap && fabs(y) < 0.62 && fabs(x) < 0.33 + 0.3 * y) return ivory;
    return (color){{92 - 60 * down, 84 - 56 * down, 220 - 116 * down}, 1};
}

static color sample_metronome(int32_t side, int32_t x, int32_t y) {
    color sum = {0};
    for (int row = 0; row < SAMPLES; row++)
        for (int column = 0; column < SAMPLES; column++)
            add(&sum,
                metronome_at(2 * (x + (column + 0.5) / SAMPLES) / side - 1, 2 * (y + (row + 0.5) / SAMPLES) / side - 1),
                1.0 / (SAMPLES * SAMPLES));
    return sum;
}

static uint8_t to_byte(double value) {
    return (uint8_t)fmin(round(value), 255);
}

void tk_icon_draw(uint8_t *pixels, int32_t side, const tk_page *picture) {
    for (int32_t y = 0; y < side; y++)
        for (int32_t x = 0; x < side; x++, pixels += 4) {
            color sum = picture->pixels ? sample_picture(picture, side, x, y) : sample_metronome(side, x, y);
            for (int i = 0; i < 3; i++) pixels[i] = sum.alpha > 0 ? to_byte(sum.parts[i] / sum.alpha) : 0;
            pixels[3] = to_byte(sum.alpha * 255);
        }
}
