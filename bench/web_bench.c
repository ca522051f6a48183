// web.size: what a browser downloads for an empty Lua game, with every file gzipped.
#include <stdio.h>
#include <stdlib.h>

#include "harness.h"

// The paths come through the environment, so that the shell reads none of them as code.
static const char script[] = "set -e; folder=$(mktemp -d); trap 'rm -r \"$folder\"' EXIT; cd \"$folder\"; mkdir site;"
                             "\"$TAKT\" export \"$GAME\" --target web --out web.zip >/dev/null;"
                             "cd site; cmake -E tar xf ../web.zip; test -s player.wasm; test -s game.takt;"
                             "find . -type f -exec gzip -9 -n -c {} + | wc -c";

int main(int argc, char **argv) {
    bench_begin(argc, argv);
    setenv("TAKT", TAKT_BINARY_DIR "/bin/takt", 1);
    setenv("GAME", TAKT_SOURCE_DIR "/bench/startup/empty", 1);
    FILE *output = popen(script, "r"); // NOLINT(cert-env33-c): a fixed command
    char count[32] = "";
    bool has_count = output && fgets(count, sizeof count, output);
    bench_expect(output && pclose(output) == 0 && has_count, "the export failed");
    bench_report_alone(&(bench_figure){.name = "web.size", .must = 0.75, .unit = "MB"}, strtod(count, NULL) / 1e6);
    return bench_end();
}
