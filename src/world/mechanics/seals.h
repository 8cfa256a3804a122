/* The conditions that keep a sealed exit shut: a rival with a body, gems to
 * take, and predators to defeat. */
#ifndef WORLD_MECHANICS_SEALS_H
#define WORLD_MECHANICS_SEALS_H

#include "world/state.h"

/* Returns the gems that must still be taken. A seal stays shut while the map
 * has at least `mechanics.seal_gem_count`, unless that is 0. */
int get_due_gem_count(const struct world *world);

/* Returns how many of `mechanics.seal_defeat_count` defeats are outstanding. */
int get_due_defeat_count(const struct world *world);

bool has_living_rival(const struct world *world);

/* Returns true if `actor` is a predator that serves no player, while defeats
 * are due. */
bool is_seal_target(const struct world *world, const struct actor *actor);

/* Counts `victim`, which the body of a player has killed, if it is a target. */
void count_defeat(struct world *world, const struct actor *victim);

/* Returns true if entering or charming `host` defeats it: it is a target that
 * belongs to a nest. It then leaves the nest, so it counts only once. */
bool is_capture_counted(const struct world *world, const struct actor *host);

/* Turns each seal into an exit, if no condition remains. */
void update_seals(struct world *world);

#endif
