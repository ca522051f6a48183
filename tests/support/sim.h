// A simulation for each test, and a log that game code writes with takt_print.
#pragma once

#include <takt/takt.h>

#include "support/test.h"

/// Defines a test whose body has a fresh `sim`. List it with sim_test.
#define SIM_TEST(name)                                                                                                 \
    static void name##_in(takt_sim *sim);                                                                              \
    static void name(void **state) {                                                                                   \
        name##_in(*state);                                                                                             \
    }                                                                                                                  \
    static void name##_in(takt_sim *sim)

#define sim_test(name) cmocka_unit_test_setup_teardown(name, open_sim, close_sim)

static inline int open_sim(void **state) {
    *state = takt_sim_create(NULL);
    return *state ? 0 : -1;
}

static inline int close_sim(void **state) {
    takt_sim_destroy(*state);
    return 0;
}

static inline void run_ticks(takt_sim *sim, int count) {
    while (count--) assert_ok(takt_sim_tick(sim, NULL));
}

/// The game has printed exactly this since the last look, with "; " between the lines.
#define assert_log(sim, expected)                                                                                      \
    do {                                                                                                               \
        char log_[2048];                                                                                               \
        assert_string_equal(take_log(sim, log_, sizeof log_), expected);                                               \
    } while (0)

static inline const char *take_log(takt_sim *sim, char *log, size_t size) {
    size_t length = 0;
    for (const char *c = takt_sim_take_output(sim, NULL); c[0] && c[1] && length + 3 < size; c++) {
        if (*c == '\n') log[length++] = ';';
        log[length++] = (char)(*c == '\n' ? ' ' : *c);
    }
    log[length] = 0;
    return log;
}

static inline takt_entity named_entity(takt_sim *sim, const char *name) {
    takt_entity entity = takt_entity_create(sim);
    assert_ok(takt_entity_set_name(sim, entity, name));
    return entity;
}

/// A call that gives a handle or a pointer gave the null one, with a message that holds `part`.
#define assert_none(value, part)                                                                                       \
    do {                                                                                                               \
        takt_error_clear();                                                                                            \
        assert_false(value);                                                                                           \
        assert_contains(takt_error_message(), part);                                                                   \
    } while (0)

static inline void call_render_hooks(takt_sim *sim) {
    assert_ok(takt_sim_begin_frame(sim, 1));
    assert_ok(takt_sim_call_render_hook(sim, TAKT_HOOK_RENDER));
    takt_sim_end_frame(sim);
}
