// The results of tests as JUnit XML, which CI services show.
#pragma once

#include "test_case.h"

/// Fails unless `path` can be written without loss: its folder exists, and it is missing, empty or such a report.
takt_result tk_junit_check_path(const char *path);

/// Writes a suite for each run of cases with the same file.
takt_result tk_junit_write(const char *path, const tk_test_case *cases, int32_t count);
