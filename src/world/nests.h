/* Nests respawn actors of one species, whose members stay nearby. */
#ifndef WORLD_NESTS_H
#define WORLD_NESTS_H

#include "world/state.h"

/* A member's default mind stays within this radius and line of sight of its
 * nest. */
constexpr int NEST_RANGE = 4;
constexpr int NEST_RESPAWN_SECONDS = 4;
constexpr int NEST_MAX_MEMBERS = (2 * NEST_RANGE + 1) * (2 * NEST_RANGE + 1);

/* Called by world.c to keep one nest per nest tile. A new nest has
 * SPECIES_NONE. */
void nests_add(struct world *world, struct point position);
void nests_remove(struct world *world, struct point position);

/* Returns the nest at `position`, or nullptr. */
struct nest *nests_find(const struct world *world, struct point position);

/* Assigns each unassigned nest the species of the nearest non-player actor.
 * Actors of that species in range become its members; `target_count` is their
 * number, and at least 1. */
void nests_assign_species(struct world *world);

/* Makes `actor` a member of the nest at `nest_position`, or of no nest if there
 * is none. */
void nests_set_membership(struct world *world, struct actor *actor,
                          struct point nest_position);

/* Returns true if `position` is within NEST_RANGE and line of sight of
 * `nest_position`. */
bool nests_is_in_range(const struct world *world, struct point nest_position,
                       struct point position);

#endif
