#include "talker.h"

#define COUNTER_FIELDS(F) F(int32_t, count) F(takt_string, label)
TAKT_RECORD(counter, COUNTER_FIELDS)

#define SAYING(...)                                                                                                    \
    (TAKT_REGISTER_CALLBACK(sim, say_tick), TAKT_DESC(takt_task_desc, .callback = "say_tick", __VA_ARGS__))

SIM_TEST(a_timer_fires_once_on_the_exact_tick) {
    takt_task second = takt_after(sim, SAYING(.seconds = 1));
    takt_after(sim, SAYING(.ticks = 3));
    takt_after(sim, SAYING(.seconds = 0));
    takt_after(sim, SAYING(.seconds = 0.1));
    run_ticks(sim, 200);
    assert_log(sim, "1; 3; 6; 60");
    assert_false(takt_task_active(sim, second));
}

SIM_TEST(a_repeating_timer_does_not_drift) {
    takt_task task = takt_every(sim, SAYING(.seconds = 0.025));
    run_ticks(sim, 6);
    assert_log(sim, "2; 3; 5; 6");
    run_ticks(sim, 35994);
    takt_sim_take_output(sim, NULL);
    run_ticks(sim, 3);
    assert_ok(takt_task_cancel(sim, task));
    run_ticks(sim, 3);
    assert_log(sim, "36002; 36003");
}

SIM_TEST(slow_motion_stretches_seconds_and_not_ticks) {
    assert_ok(takt_set_time_scale(sim, 0.5));
    takt_after(sim, SAYING(.seconds = 0.1));
    takt_after(sim, SAYING(.ticks = 6));
    run_ticks(sim, 20);
    assert_log(sim, "6; 12");
}

SIM_TEST(a_task_ends_with_its_entity) {
    takt_entity entity = takt_entity_create(sim);
    takt_task task = takt_every(sim, SAYING(.ticks = 1, .entity = entity));
    run_ticks(sim, 1);
    takt_entity_destroy(sim, entity);
    assert_false(takt_task_active(sim, task));
    run_ticks(sim, 2);
    assert_log(sim, "1");
    assert_none(takt_after(sim, SAYING(.entity = entity)).id, "stale");
}

SIM_TEST(a_wrong_task_is_refused) {
    assert_none(takt_after(sim, SAYING(.seconds = -1)).id, "zero or more");
    assert_none(takt_after(sim, TAKT_DESC(takt_task_desc, .callback = "say_tik")).id, "did you mean \"say_tick\"");
    assert_refused(takt_wait_ticks(sim, takt_after(sim, SAYING(.ticks = 1)), 1, 0), "only a coroutine");
}

static void count_down(takt_sim *sim, takt_call *call) {
    counter *left = call->payload;
    TAKT_COROUTINE_BEGIN(call)
    for (; left->count; left->count--) {
        takt_print(sim, "%d at %d", left->count, (int)takt_current_frame(sim).number);
        TAKT_WAIT_TICKS(sim, call, 2);
    }
    TAKT_WAIT_SECONDS(sim, call, 0.5);
    takt_print(sim, "%s at %d", left->label.text, (int)takt_current_frame(sim).number);
    TAKT_COROUTINE_END()
}

SIM_TEST(a_coroutine_waits_for_ticks_and_seconds_with_its_own_payload) {
    TAKT_REGISTER_CALLBACK(sim, count_down);
    char label[] = "go";
    takt_task task = takt_coroutine_start(sim, TAKT_DESC(takt_task_desc, .callback = "count_down",
                                                         .payload_type = TAKT_TYPE(counter),
                                                         .payload = &(counter){2, takt_string_borrow(label)}));
    label[0] = 'n';
    run_ticks(sim, 60);
    assert_log(sim, "2 at 0; 1 at 2; go at 34");
    assert_false(takt_task_active(sim, task));
}

static void hear_once(takt_sim *sim, takt_call *call) {
    const counter *data = call->event_data;
    takt_print(sim, "once %d %s", data->count, data->label.text);
    takt_task_cancel(sim, call->task);
    takt_subscribe(sim, call->event, SAYING(.ticks = 0));
}

SIM_TEST(subscribers_hear_in_order_and_may_come_and_go_meanwhile) {
    TAKT_REGISTER_CALLBACK(sim, hear_once);
    counter data = {7, takt_string_borrow("coins")};
    assert_refused(takt_emit(sim, "found", &data), "define it first");
    assert_ok(takt_event_define(sim, "found", TAKT_TYPE(counter)));
    takt_subscribe(sim, "found", TAKT_DESC(takt_task_desc, .callback = "hear_once"));
    takt_subscribe(sim, "found", SAYING(.ticks = 0));
    assert_ok(takt_emit(sim, "found", &data));
    assert_log(sim, "once 7 coins; found");
    run_ticks(sim, 1);
    assert_ok(takt_emit(sim, "found", &data));
    assert_ok(takt_emit(sim, "unheard", NULL));
    assert_log(sim, "found; found");
}

static void echo(takt_sim *sim, takt_call *call) {
    if (takt_emit(sim, call->event, NULL) != TAKT_OK) takt_fail(sim, "%s", takt_error_message());
}

SIM_TEST(an_event_that_echoes_for_ever_is_stopped) {
    TAKT_REGISTER_CALLBACK(sim, echo);
    takt_subscribe(sim, "ping", TAKT_DESC(takt_task_desc, .callback = "echo"));
    assert_refused(takt_emit(sim, "ping", NULL), "nested 32 deep");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sim_test(a_timer_fires_once_on_the_exact_tick),
        sim_test(a_repeating_timer_does_not_drift),
        sim_test(slow_motion_stretches_seconds_and_not_ticks),
        sim_test(a_task_ends_with_its_entity),
        sim_test(a_wrong_task_is_refused),
        sim_test(a_coroutine_waits_for_ticks_and_seconds_with_its_own_payload),
        sim_test(subscribers_hear_in_order_and_may_come_and_go_meanwhile),
        sim_test(an_event_that_echoes_for_ever_is_stopped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
