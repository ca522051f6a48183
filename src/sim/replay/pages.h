// A replay file's outer layer: a stream of bytes in checksummed pages, of which only the last ever changes.
//
// A page is 4,096 bytes, or fewer if it is the last. The first begins with the magic word and the format's version.
// Each then has a checksum, the number of ticks so far, its payload's length, and whether it is the last. A writer
// adds new pages before it rewrites the page that was last, and a process cannot be killed in the middle of writing
// one aligned page. So the file is whole at every moment, and one that was cut short is known to be.
#pragma once

#include "base/text.h"

enum {
    TK_REPLAY_PAGE = 4096,
    TK_REPLAY_FORMAT = 1,
    TK_REPLAY_MAX_BYTES = 64 << 20,
};

/// Appends to the stream in `image`, which starts empty, and sets its number of ticks. A failure changes nothing.
takt_result tk_replay_pages_append(tk_text *image, const char *bytes, size_t size, int32_t ticks);

/// Where the last page starts.
size_t tk_replay_pages_last(const tk_text *image);

/// Whether a file starts as a replay does.
bool tk_replay_pages_recognized(const char *file, size_t size);

/// Checks a file, and appends its stream to `stream`.
takt_result tk_replay_pages_read(const char *bytes, size_t size, tk_text *stream, int32_t *ticks);
