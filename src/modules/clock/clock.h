// What the clock asks the host. With no answer, it is the fixed clock of tests.
#pragma once

#define TK_DATE_QUESTION "date"     // seconds since 1970 in 8 bytes, and the offset from UTC in 4; both big-endian
#define TK_LOCALE_QUESTION "locale" // a language tag and a zero
