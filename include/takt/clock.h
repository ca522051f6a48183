/// The real date and the player's locale. A replay repeats them. In tests and in runs with `--ticks`, the date starts
/// at 2000-01-01 00:00 UTC and follows the ticks, and the locale is "en-US". For game time, use takt_frame.
#pragma once

#include "core.h"

TAKT_BEGIN_DECLS

/// A moment in the Gregorian calendar.
typedef struct takt_date {
    int32_t year;
    int32_t month;      ///< From 1 to 12.
    int32_t day;        ///< From 1 to 31.
    int32_t hour;       ///< From 0 to 23.
    int32_t minute;     ///< From 0 to 59.
    int32_t second;     ///< From 0 to 59.
    int32_t weekday;    ///< From 1 for Monday to 7 for Sunday.
    int32_t year_day;   ///< From 1 to 366.
    int32_t utc_offset; ///< The seconds by which this date is ahead of UTC.
} takt_date;

/// Whole seconds since 1970-01-01 00:00 UTC. It stands still within a tick, and may jump between ticks.
TAKT_API int64_t takt_clock_now(takt_sim *sim);

/// The date and time on the player's clock.
TAKT_API takt_date takt_clock_date(takt_sim *sim);

/// The date of a moment, in seconds since 1970, at an offset in seconds; 0 is UTC. It reaches a million years either
/// way.
TAKT_API takt_date takt_clock_date_at(int64_t time, int32_t utc_offset);

/// The player's language and region, as "de-AT" or "fr". The text lasts to the end of the tick.
TAKT_API const char *takt_clock_locale(takt_sim *sim);

TAKT_END_DECLS
