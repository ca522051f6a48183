// Suggestions for misspelled names.
#include "base/suggest.h"

#include <stdio.h>

#include "support/random.h"
#include "support/test.h"

static const char *const names[] = {"image", "position", "rotation", "velocity", "health", "on_update", "x"};
enum {
    NAMES = sizeof names / sizeof *names
};

static tk_suggestion suggest(const char *wanted) {
    tk_suggestion near = {.wanted = wanted};
    for (int i = 0; i < NAMES; i++) tk_suggest(&near, names[i]);
    return near;
}

// Drops, doubles, replaces or swaps a letter.
static void misspell(char *text, uint64_t *seed) {
    char *at = text + random_below(seed, (uint32_t)strlen(text) - 1), letter = *at;
    switch (random_below(seed, 4)) {
    case 0: memmove(at, at + 1, strlen(at)); break;
    case 1: memmove(at + 1, at, strlen(at) + 1); break;
    case 2: *at = (char)('a' + random_below(seed, 26)); break;
    default: at[0] = at[1], at[1] = letter;
    }
}

TEST(any_one_slip_leads_back_to_the_name) {
    uint64_t seed = 1;
    for (int round = 0; round < 2000; round++) {
        const char *name = names[random_below(&seed, NAMES - 1)];
        char typed[32], hint[64];
        snprintf(typed, sizeof typed, "%s", name);
        snprintf(hint, sizeof hint, "; did you mean \"%s\"?", name);
        misspell(typed, &seed);
        tk_suggestion near = suggest(typed);
        assert_string_equal(near.hint, hint);
    }
}

TEST(letter_case_is_no_distance) {
    tk_suggestion near = suggest("VELOCITY");
    assert_contains(near.hint, "velocity");
}

TEST(the_nearest_name_wins_and_then_the_first) {
    tk_suggestion near = {.wanted = "colours"};
    tk_suggest(&near, "color");
    tk_suggest(&near, "colors");
    tk_suggest(&near, "colour");
    assert_contains(near.hint, "\"colors\"");
}

TEST(unrelated_empty_and_very_long_names_get_no_hint) {
    char long_name[1000] = {0};
    memset(long_name, 'a', sizeof long_name - 1);
    const char *const wanted[] = {"gravity", "y", "", long_name};
    for (int i = 0; i < 4; i++) assert_int_equal(suggest(wanted[i]).hint[0], 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_one_slip_leads_back_to_the_name),
        cmocka_unit_test(letter_case_is_no_distance),
        cmocka_unit_test(the_nearest_name_wins_and_then_the_first),
        cmocka_unit_test(unrelated_empty_and_very_long_names_get_no_hint),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
