/* Converts the recorded level and player attributes to and from integers. */
#ifndef RECORDING_GAME_FIELDS_H
#define RECORDING_GAME_FIELDS_H

#include "recording/format.h"

/* Returns the number of elements of game_fields.values that are in use. */
static inline int game_fields_get_player_count(const struct world *world)
{
    return world->player_count ? world->player_count : 1;
}

void game_fields_capture(struct game_fields *fields, const struct level *level);

/* Validates the recorded `*value` of field `code`, and maps a mind index
 * through `mind_indexes`. Returns false if the code or value is invalid. */
[[nodiscard]] bool game_fields_decode_value(const struct world *world, int code,
                                            uint32_t *value,
                                            const uint8_t *mind_indexes,
                                            int mind_count);

/* Stores validated `fields` in `level`. Call after updating its actors. */
void game_fields_apply(const struct game_fields *fields, struct level *level);

/* Converts the recorded mind index in `*value` through `mind_indexes`; that of
 * a rule mind is unchanged. Returns false if it is invalid. */
[[nodiscard]] bool game_fields_decode_mind(const struct world *world,
                                           uint32_t *value,
                                           const uint8_t *mind_indexes,
                                           int mind_count);

#endif
