#pragma once

#include "platform/library.h"
#include "platform/windows/system.h"

struct tk_library {
    HMODULE module;
    tk_wide_path copy; // the file that is loaded
};
