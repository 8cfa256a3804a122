/* The ACT implementations. The step sets `actor->facing` before each call. */
#ifndef WORLD_ACTIONS_H
#define WORLD_ACTIONS_H

#include "world/world.h"

constexpr int DASH_CELLS = 3;
constexpr int DASH_MAX_DISTANCE = 6; /* including the cells of other actors */

/* Each returns a limit of a shove or a scare by `actor`, including perks. */
int get_knockback_distance(const struct world *world,
                           const struct actor *actor);
enum size_class get_max_daze_size(const struct world *world,
                                  const struct actor *actor);

/* Returns true if `tiles` kill an actor of `species` that is pushed from `from`
 * along `heading`. */
bool is_deadly_step(const struct world *world, const struct grid *tiles,
                    int species, struct point from, int heading);

void perform_shove(struct world *world, struct actor *actor);
void perform_dash(struct world *world, struct actor *actor);
void perform_scare(struct world *world, struct actor *actor);
void perform_fire(struct world *world, struct actor *actor);
void perform_leap(struct world *world, struct actor *actor);
void perform_bite(struct world *world, struct actor *actor);
void perform_maul(struct world *world, struct actor *actor);

/* Pushes `victim` away from `actor` and dazes it, unless it is too large. */
void shove_actor(struct world *world, struct actor *actor,
                 struct actor *victim);

#endif
