/* Applies recording chunks to a level, which stays memory-safe for any input.
 */
#ifndef RECORDING_DECODER_H
#define RECORDING_DECODER_H

#include "minds/registry.h"
#include "recording/byte_reader.h"
#include "recording/format.h"

/* Zero-initialize it, then call decoder_map_mind_names(). */
struct decoder {
    struct mind_registry *registry; /* receives the notes */
    int mind_count;
    /* Maps a recorded mind index to a registry index. */
    uint8_t mind_indexes[REGISTRY_MAX_MINDS];
    /* Reinserted after all removals of the tick. */
    VECTOR(struct pending_actor {
        struct actor actor;
        /* Both are as of the last keyframe. */
        struct cold_fields cold_fields;
        struct trip trip;
    })
    pending_actors;
    unsigned edit_revision; /* counts the world and edit chunks applied */
};

/* Maps `names`, the second line of a recording, to indexes in `registry`, which
 * gains a mind that is never dispatched for each unknown name. Modifies
 * `names`, which must outlive `registry`. Returns false on an invalid or excess
 * name. */
[[nodiscard]] bool decoder_map_mind_names(struct decoder *decoder,
                                          struct mind_registry *registry,
                                          char *names);

/* Applies a delta or note chunk to `level`, or replaces `level` with a world
 * chunk. The first chunk must be a world chunk. Returns false if `chunk` is
 * corrupt. */
[[nodiscard]] bool decoder_apply_chunk(struct decoder *decoder,
                                       struct level *level, struct chunk chunk);

void decoder_free(struct decoder *decoder);

#endif
