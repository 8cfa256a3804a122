/* The result of a move into an occupied cell: a melee attack or a swap. */
#ifndef WORLD_CONTACT_H
#define WORLD_CONTACT_H

#include "world/world.h"

/* Returns true if `body`, a player's, exchanges positions with `other` when it
 * moves into it, or else displaces it. That holds for a friend, for an absent
 * player and, under `mechanics.has_selection`, for a non-player actor that is
 * no hostile predator, or is dazed and immune to the melee attack of `body`. */
bool can_swap_with(const struct world *world, const struct actor *body,
                   const struct actor *other);

/* Applies the move of `actor` into `target`, which must be hostile to it or
 * satisfy can_swap_with(). */
void apply_contact(struct world *world, struct actor *actor,
                   struct actor *target);

#endif
