#include "host/outside.h"

bool tk_outside_may_change(const char *question) {
    return strcmp(question, "date") == 0;
}

bool tk_outside_answer(takt_app *app, const char *question, tk_text *answer) {
    (void)app, (void)question, (void)answer;
    return false;
}

void tk_outside_carry_out(takt_app *app, takt_message message) {
    (void)app, (void)message;
}
