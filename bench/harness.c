#include "harness.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static bool checking, missed;

void bench_begin(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--check") != 0) {
            fprintf(stderr, "usage: %s [--check]\n", argv[0]);
            exit(2);
        }
        checking = true;
    }
}

int bench_end(void) {
    return checking && missed;
}

void bench_compare(const bench_figure *figure, bench_side *takt, bench_side *baseline, void *context) {
    int runs = figure->runs ? figure->runs : 9;
    bench_expect(runs >= 5 && runs <= BENCH_MAX_RUNS, "%s asks for %d runs", figure->name, runs);
    double takt_costs[BENCH_MAX_RUNS], baseline_costs[BENCH_MAX_RUNS];
    baseline(context);
    takt(context);
    // Strict turns, so that each side always finds the caches as the other left them.
    for (int run = 0; run < runs; run++) {
        baseline_costs[run] = baseline(context);
        takt_costs[run] = takt(context);
    }
    bench_report(figure, bench_median(takt_costs, runs), bench_median(baseline_costs, runs));
}

static void print_verdict(const bench_figure *figure, double value) {
    bool met = figure->higher_is_better ? value >= figure->must : value <= figure->must;
    missed |= !met;
    printf("%s %.*f (at %s %g) %-5s ", figure->name, value < 0.1 ? 3 : 2, value,
           figure->higher_is_better ? "least" : "most", figure->must, met ? "ok" : "MISS");
}

void bench_report(const bench_figure *figure, double takt, double baseline) {
    bench_expect(takt > 0 && baseline > 0, "%s cost %g, and its baseline %g", figure->name, takt, baseline);
    print_verdict(figure, figure->higher_is_better ? baseline / takt : takt / baseline);
    printf("takt %.2f %s, baseline %.2f %s\n", takt, figure->unit, baseline, figure->unit);
    fflush(stdout);
}

void bench_report_alone(const bench_figure *figure, double takt) {
    print_verdict(figure, takt);
    printf("takt %.2f %s\n", takt, figure->unit);
    fflush(stdout);
}

static int compare_doubles(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

double bench_median(double *values, int count) {
    qsort(values, (size_t)count, sizeof *values, compare_doubles);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

double bench_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void bench_expect(bool right, const char *format, ...) {
    if (right) return;
    va_list arguments;
    va_start(arguments, format);
    fputs("wrong result: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(1);
}
