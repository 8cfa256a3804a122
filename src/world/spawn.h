/* Placement of new actors, and respawning at nests. */
#ifndef WORLD_SPAWN_H
#define WORLD_SPAWN_H

#include "world/world.h"

/* Returns the nearest free position that `species` can reach from `origin`
 * without crossing an exit, or NO_POINT. The search also crosses
 * `crossed_tiles`. */
struct point find_nearest_free_position(const struct world *world, int species,
                                        struct point origin,
                                        uint64_t crossed_tiles);

/* Adds an actor of `species` at `origin`, or at the first free neighbor
 * counterclockwise from `heading`. Returns nullptr if no cell is free or an
 * actor limit is reached. */
[[nodiscard]] struct actor *spawn_actor_near(struct world *world, int species,
                                             struct point origin, int heading);

/* The respawn phase of the step. */
void respawn_at_nests(struct world *world);

/* Adds a member next to `nest`. Returns false if spawn_actor_near() fails. */
bool spawn_nest_member(struct world *world, const struct nest *nest);

#endif
