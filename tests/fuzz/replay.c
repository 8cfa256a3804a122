/* Fuzz target for the recording decoder: seeks forward tick by tick, then
 * backward. */
#include "fuzz.h"

#include "recording/replay.h"

constexpr int MAX_TICKS = 200;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct replay replay;
    struct error error;
    if (replay_open_memory(&replay, "fuzz", (const char *)data, size, &error)) {
        while (replay.time < replay.tick_count && replay.time < MAX_TICKS)
            if (!replay_seek(&replay, replay.time + 1, &error))
                break;
        (void)replay_seek(&replay, replay.time / 2, &error);
    }
    replay_free(&replay);
    return 0;
}
