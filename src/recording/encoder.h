/* Encodes the changes to a level as recording chunks, in memory. */
#ifndef RECORDING_ENCODER_H
#define RECORDING_ENCODER_H

#include "minds/registry.h"
#include "recording/byte_vector.h"
#include "recording/format.h"

struct encoder {
    const struct level *level;
    const struct mind_registry *registry;
    /* Complete chunks. The owner consumes them and resets `output.count`. */
    byte_vector output;

    bool needs_world_chunk; /* the level has changed outside a tick */
    int64_t bytes_until_keyframe;
    byte_vector items; /* of the delta chunk being built */

    /* The state that a decoder has after the chunks encoded so far. */
    VECTOR(struct actor_fields) actors; /* parallel to world.actors */
    struct game_fields game_fields;
    char notes[REGISTRY_MAX_MINDS][MIND_NOTE_SIZE];
    bool is_edited;
    int player_count;
};

/* Returns the second header line: the mind names, separated by spaces. The
 * caller frees it. */
char *encoder_format_mind_names(const struct mind_registry *registry);

/* Encodes the header lines and the initial world. `level` and `registry` must
 * outlive `encoder`, and no mind may be registered afterward. */
void encoder_init(struct encoder *encoder, const struct level *level,
                  const struct mind_registry *registry);
void encoder_free(struct encoder *encoder);

/* Call after an arbitrary change to the level outside a tick. */
void encoder_invalidate_level(struct encoder *encoder);

/* Encodes an edit that changed only actors and the tile at `tile_position`,
 * which may be NO_POINT. */
void encoder_encode_edit(struct encoder *encoder, struct point tile_position);

/* Encodes a world chunk if the level was invalidated. Call before each tick. */
void encoder_synchronize_level(struct encoder *encoder);

/* Encodes the tick that has just run, and a keyframe if one is due. */
void encoder_encode_tick(struct encoder *encoder);

/* Encodes any pending change, and CHUNK_END. */
void encoder_encode_end(struct encoder *encoder);

#endif
