// What the system knows of the player.
#pragma once

#include "platform/files.h"

/// The folder for Takt's games' data, which may not exist yet. False, with no error set, if the user has none.
bool tk_user_data_folder(tk_os_path *folder);

/// Seconds since 1970, and by how many the local time is ahead of UTC.
int64_t tk_user_date(int32_t *utc_offset);

/// Writes a tag such as "de-AT", or "" if no language is set.
void tk_user_locale(char *tag, size_t size);
