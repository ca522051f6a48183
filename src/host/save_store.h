// Slots in storage. Each is NAME.save, with the last good copy before it in NAME.previous.
#pragma once

#include "platform/storage.h"

void tk_save_store_open(tk_storage *storage, const char *game_id);

/// Appends the answer to TK_SAVE_TOPIC, and is false if the slot is empty. It warns of any damage.
bool tk_save_store_read(const tk_storage *storage, const char *slot, int32_t game_version, tk_text *answer);

/// Appends the answer to TK_SAVE_LIST_QUESTION.
void tk_save_store_list(const tk_storage *storage, tk_text *answer);

/// Writes a slot's file, or with no bytes deletes it. A newer save is never replaced, and a damaged one is set aside.
takt_result tk_save_store_write(const tk_storage *storage, const char *slot, takt_bytes file);
