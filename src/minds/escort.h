/* Perception and steering shared by the minds that serve a player. They work
 * for any actor: one that is not an ally serves the first player. */
#ifndef MINDS_ESCORT_H
#define MINDS_ESCORT_H

#include "minds/steering.h"

static inline const struct player *get_served_player(const struct world *world,
                                                     const struct actor *self)
{
    return &world->players[actor_get_keyboard_index(self)];
}

/* Returns the body of the player that `self` serves, or nullptr if that player
 * has none or it is `self`. */
const struct actor *get_leader(const struct world *world,
                               const struct actor *self);

/* Returns the nearest visible actor within `radius` that is hostile to `self`
 * and can deal damage, or nullptr. */
const struct actor *find_threat(const struct world *world,
                                const struct actor *self, int radius);

/* Returns flags that attack the nearest threat, or approach it if it is near
 * `protected_actor`, which may be nullptr. Returns 0 if there are none. */
unsigned attack_nearest_threat(const struct world *world,
                               const struct actor *self,
                               struct mind_state *memory,
                               const struct actor *protected_actor);

/* The goal of a local search: a tile in the mask `tiles` of `grid`, or, if
 * `grid` is nullptr, any cell adjacent to `position`. */
struct local_goal {
    const struct grid *grid;
    uint64_t tiles;
    struct point position;
};

/* Returns the flags of the first step of a shortest path to `goal`, within 15
 * cells of `self`, or 0 if there is none. After a failure, returns 0 for the
 * next few calls, counted in `memory->idle_ticks`. */
unsigned steer_to_goal(const struct world *world, const struct actor *self,
                       struct mind_state *memory, struct local_goal goal);

/* Returns flags that keep `self` within two cells of its leader. Without a
 * leader, it roams. */
unsigned steer_to_leader(const struct world *world, const struct actor *self,
                         struct mind_state *memory);

#endif
