/* Plays back a recording, without running minds or the step. */
#ifndef RECORDING_REPLAY_H
#define RECORDING_REPLAY_H

#include "base/error.h"
#include "recording/decoder.h"

/* Times are in ticks since the start of the recording. */
struct replay {
    struct level level; /* read-only state and events at `time` */
    struct mind_registry registry;
    int time, tick_count;
    bool is_truncated; /* the end chunk is missing */

    const char *name;
    char *owned_bytes;
    struct byte_reader chunks; /* complete chunks only */
    /* The chunks after `time`; `next` is nullptr after a decoding error. */
    struct byte_reader remaining_chunks;
    VECTOR(struct keyframe) keyframes;
    char *mind_names;
    struct decoder decoder;
};

/* Opens `path`, or standard input for "-", at time 0. `path` must outlive
 * `replay`. Call replay_free() even after a failure. */
[[nodiscard]] bool replay_open_file(struct replay *replay, const char *path,
                                    struct error *error);

/* Like replay_open_file(), for `buffer`, which must outlive `replay`. */
[[nodiscard]] bool replay_open_memory(struct replay *replay, const char *name,
                                      const void *buffer, size_t size,
                                      struct error *error);

void replay_free(struct replay *replay);

/* Seeks to `time`, clamped to the recording. On corrupt data it returns false;
 * the level stays safe to read, and further seeks are allowed. */
[[nodiscard]] bool replay_seek(struct replay *replay, int time,
                               struct error *error);

#endif
