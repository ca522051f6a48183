// Finds what a misspelt name was meant to be:
//
//     tk_suggestion near = {.wanted = name};
//     for (...) tk_suggest(&near, known[i]);
//     takt_error_set(code, "there is no scene \"%s\"%s", name, near.hint);
#pragma once

typedef struct tk_suggestion {
    const char *wanted;
    int score;     // of the best candidate so far; 0 while there is none
    char hint[96]; // `; did you mean "best"?`, or empty
} tk_suggestion;

void tk_suggest(tk_suggestion *suggestion, const char *candidate);
