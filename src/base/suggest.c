#include "base/suggest.h"

#include <stdio.h>
#include <string.h>

enum {
    LONGEST = 63
};

static int folded(char c) {
    return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : (unsigned char)c;
}

static int least(int a, int b) {
    return a < b ? a : b;
}

// Insertions, deletions, changes and swaps of neighbors, ignoring case.
static int edit_distance(const char *a, int a_length, const char *b, int b_length) {
    unsigned char cost[LONGEST + 1][LONGEST + 1];
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            int best = i + j;
            if (i && j) {
                best = least(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = least(best, cost[i - 1][j - 1] + (folded(a[i - 1]) != folded(b[j - 1])));
            }
            if (i > 1 && j > 1 && folded(a[i - 1]) == folded(b[j - 2]) && folded(a[i - 2]) == folded(b[j - 1]))
                best = least(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = (unsigned char)best;
        }
    }
    return cost[a_length][b_length];
}

// "on_update" for "update", and "hero.png" for "hero".
static int completes(const char *candidate, const char *wanted, size_t length) {
    if (strncmp(candidate, "on_", 3) == 0 && strcmp(candidate + 3, wanted) == 0) return 1;
    return length && strncmp(candidate, wanted, length) == 0 && candidate[length] == '.';
}

void tk_suggest(tk_suggestion *suggestion, const char *candidate) {
    size_t wanted_length = strlen(suggestion->wanted), length = strlen(candidate);
    if (wanted_length > LONGEST || length > LONGEST) return;
    int distance = completes(candidate, suggestion->wanted, wanted_length)
                       ? 1
                       : edit_distance(suggestion->wanted, (int)wanted_length, candidate, (int)length);
    int score = LONGEST + 1 - distance;
    if (distance > 1 + (int)wanted_length / 4 || distance >= (int)length || score <= suggestion->score) return;
    suggestion->score = score;
    snprintf(suggestion->hint, sizeof suggestion->hint, "; did you mean \"%s\"?", candidate);
}
