// What every benchmark shares. A figure is a ratio between Takt and a baseline that take turns in one process:
//
//     int main(int argc, char **argv) {
//         bench_begin(argc, argv);
//         bench_compare(&(bench_figure){.name = "ecs.get", .must = 6, .unit = "ns"}, takt_side, array_side, &world);
//         return bench_end();
//     }
#pragma once

#include <stdbool.h>
#include <takt/core.h>

typedef struct bench_figure {
    const char *name;      // such as "ecs.iterate"
    double must;           // the bound that --check holds the figure to
    bool higher_is_better; // the figure is then the baseline's cost over Takt's, and `must` its least value
    const char *unit;      // of the costs, such as "ns" or "MB"
    int runs;              // of each side, from 5 to BENCH_MAX_RUNS; 0 is 9
} bench_figure;

enum {
    BENCH_MAX_RUNS = 201
};

/// Does the work once, checks the outcome with bench_expect, and gives its cost in the figure's unit. A side reads the
/// clock itself, so that setting up and checking stay out of the cost.
typedef double bench_side(void *context);

/// Reads `--check`. Exits with status 2 on any other argument.
void bench_begin(int argc, char **argv);

/// The status for main to return: 1 if a must was missed under `--check`.
int bench_end(void);

/// Warms both sides up once, runs them in turns, and prints the figure from their medians.
void bench_compare(const bench_figure *figure, bench_side *takt, bench_side *baseline, void *context);

/// Prints a figure from costs that were measured some other way, as when one run yields several.
void bench_report(const bench_figure *figure, double takt, double baseline);

/// Prints a figure that has no baseline.
void bench_report_alone(const bench_figure *figure, double takt);

/// Sorts the values, and gives their median.
double bench_median(double *values, int count);

/// Seconds on a clock that never goes back.
double bench_seconds(void);

/// Unless `right`, says that a side computed the wrong thing and exits with status 1, with or without `--check`.
void bench_expect(bool right, const char *format, ...) TAKT_PRINTF(2);

/// Makes the compiler assume that the memory at `pointer` is read and written here, so that it keeps the work.
static inline void bench_keep(const void *pointer) {
    __asm__ volatile("" : : "g"(pointer) : "memory");
}
