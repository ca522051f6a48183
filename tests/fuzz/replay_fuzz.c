#include "sim/replay/replay.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

// The bytes are taken both as a file and, since no change would pass its checksums, as the records inside one.
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    tk_replay_destroy(tk_replay_parse((const char *)bytes, size, "a.replay"));
    tk_replay *replay = tk_replay_new();
    if (replay && tk_replay_read_records(replay, (const char *)bytes, size) == TAKT_OK) {
        for (int64_t tick = 0; tick < 100; tick++) {
            tk_replay_input(replay, tick);
            tk_replay_answer_at(replay, tick, "date");
        }
    }
    tk_replay_destroy(replay);
    return 0;
}
