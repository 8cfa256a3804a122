/* Queries of what an actor can see or reach, in time independent of the
 * size of the world. */
#ifndef MINDS_PERCEPTION_H
#define MINDS_PERCEPTION_H

#include "world/state.h"

/* Returns the nearest point in the mask `layers`, within `radius` and line of
 * sight of `self`, or NO_POINT. Excludes the position of `self`. */
struct point
find_nearest_visible_point(const struct world *world, const struct actor *self,
                           const struct spatial_index *spatial_index,
                           uint64_t layers, int radius);

/* Returns the nearest other actor in `species_mask`, within `radius` and line
 * of sight of `self`, or nullptr. */
const struct actor *find_nearest_visible_actor(const struct world *world,
                                               const struct actor *self,
                                               uint64_t species_mask,
                                               int radius);

/* Like find_nearest_visible_actor(), for the predators of `self`. */
static inline const struct actor *
find_nearest_predator(const struct world *world, const struct actor *self,
                      int radius)
{
    return find_nearest_visible_actor(
        world, self, world->rules.predators[self->species], radius);
}

/* Each returns the position of the nearest tile of `kind`, or body of a player,
 * within `radius` and line of sight of `self`, or NO_POINT. Excludes the
 * position of `self`. */
struct point find_nearest_visible_tile(const struct world *world,
                                       const struct actor *self, int kind,
                                       int radius);
struct point find_nearest_visible_player(const struct world *world,
                                         const struct actor *self, int radius);

/* Returns true if `act`, performed at `from`, reaches `target`. */
bool is_in_act_range(const struct ruleset *rules, const struct grid *tiles,
                     const struct act *act, struct point from,
                     struct point target);

#endif
