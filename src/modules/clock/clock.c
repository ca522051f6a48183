#include "modules/clock/clock.h"

#include <takt/clock.h>
#include <takt/extension.h>
#include <takt/game.h>

#include "base/error.h"
#include "base/packed.h"

enum {
    DAY = 86400,
    FIXED_START = 946684800
};

#define FARTHEST (INT64_C(366000000) * DAY)

typedef struct moment {
    int64_t time;
    int32_t utc_offset;
} moment;

static moment ask_moment(takt_sim *sim) {
    takt_bytes answer = takt_extension_ask(sim, TK_DATE_QUESTION);
    if (answer.size != 12) return (moment){FIXED_START + takt_current_frame(sim).number / takt_tick_rate(sim)};
    return (moment){(int64_t)tk_load_fixed(answer.data, 8), (int32_t)tk_load_fixed(answer.data + 8, 4)};
}

int64_t takt_clock_now(takt_sim *sim) {
    return ask_moment(sim).time;
}

takt_date takt_clock_date(takt_sim *sim) {
    moment now = ask_moment(sim);
    return takt_clock_date_at(now.time, now.utc_offset);
}

static int64_t floor_divide(int64_t a, int64_t b) {
    return a / b - (a % b < 0);
}

// Days from 1970-01-01 to the first of a month, which may be past 12. Counting from March puts the leap day last.
static int64_t days_before(int64_t year, int64_t month) {
    year += floor_divide(month - 3, 12);
    int64_t leap_days = floor_divide(year, 4) - floor_divide(year, 100) + floor_divide(year, 400);
    return year * 365 + leap_days + (153 * ((month + 9) % 12) + 2) / 5 - 719468;
}

takt_date takt_clock_date_at(int64_t time, int32_t utc_offset) {
    if (time < -FARTHEST || time > FARTHEST) {
        takt_error_set(TAKT_ERROR_ARGUMENT, "the time %lld is over a million years from 1970; give it in seconds",
                       (long long)time);
        return (takt_date){0};
    }
    int64_t days = floor_divide(time + utc_offset, DAY);
    int32_t seconds = (int32_t)(time + utc_offset - days * DAY);
    takt_date date = {.year = 1968 + (int32_t)floor_divide(days * 400, 146097), .month = 1, .utc_offset = utc_offset};
    while (days_before(date.year + 1, 1) <= days) date.year++;
    while (days_before(date.year, date.month + 1) <= days) date.month++;
    date.day = (int32_t)(days - days_before(date.year, date.month)) + 1;
    date.hour = seconds / 3600;
    date.minute = seconds / 60 % 60;
    date.second = seconds % 60;
    date.weekday = (int32_t)((days % 7 + 10) % 7) + 1;
    date.year_day = (int32_t)(days - days_before(date.year, 1)) + 1;
    return date;
}

const char *takt_clock_locale(takt_sim *sim) {
    takt_bytes answer = takt_extension_ask(sim, TK_LOCALE_QUESTION);
    return answer.size > 1 && !answer.data[answer.size - 1] ? answer.data : "en-US";
}
