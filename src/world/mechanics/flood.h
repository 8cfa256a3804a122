/* A flood: `mechanics.flood_tile` covers the map from the west, one column per
 * `mechanics.flood_ticks`. */
#ifndef WORLD_MECHANICS_FLOOD_H
#define WORLD_MECHANICS_FLOOD_H

#include "world/state.h"

constexpr int FLOOD_DAMAGE = 2;
/* A body in the flood burns out this many times as fast. */
constexpr int FLOOD_BURNOUT_FACTOR = 4;
constexpr uint64_t FLOOD_SPARED_TILES =
    BIT(TILE_WALL) | BIT(TILE_EXIT) | BIT(TILE_SEALED_EXIT);

/* Returns the number of dry columns west of `position`, or WORLD_MAX_SIDE if
 * the flood will not reach it. Negative if it is flooded. */
int flood_get_lead(const struct world *world, struct point position);

/* Advances the flood. An actor that cannot cross it dies, except that a
 * player's body takes FLOOD_DAMAGE and is moved to a dry cell nearby, if there
 * is one. */
void flood_update(struct world *world);

/* Returns a floor cell ahead of the flood from which any body can walk to an
 * exit, or `fallback` if there is none or the flood has not started. */
struct point flood_find_refuge(const struct world *world,
                               struct point fallback);

#endif
