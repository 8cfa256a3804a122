/* The choice of a player's mark: the actor that its next hop enters. */
#ifndef WORLD_MARK_H
#define WORLD_MARK_H

#include "world/world.h"

constexpr int HOP_RANGE = 4;

static inline int player_get_hop_range(const struct player *player)
{
    return HOP_RANGE * (player_has_perk(player, PERK_LONG_HOP) ? 2 : 1);
}

/* Returns true if `player`, who must have a body, could enter `host` from
 * within range: actor_can_be_entered(), extended by allies and perks. */
bool player_can_enter(const struct world *world, const struct player *player,
                      const struct actor *host);

/* Marks the best available host of the next species or, if there is only one
 * species, the next host, and locks the mark. */
void player_select_next_mark(const struct world *world, struct player *player);

/* A valid mark persists while it is locked. Under `has_selection` it otherwise
 * yields to a host for the gate that the body faces and, unless it is adjacent,
 * to the faced actor. A distant ally yields to any better host, since one is
 * usually in range. */
void player_update_mark(const struct world *world, struct player *player);

#endif
