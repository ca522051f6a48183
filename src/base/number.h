// Numbers from text, with a decimal point whatever the locale.
#pragma once

#include <takt/core.h>

/// Reads all `length` bytes as a decimal number such as "-1.5e3", correctly rounded. Too large a number is infinite.
/// False if they are anything else.
bool tk_parse_number(const char *text, size_t length, double *number);
