/* The optional rules of a match: the gem supply, the bounty on a player's body
 * and the respawn delay. See struct mechanics. */
#ifndef WORLD_MECHANICS_MATCH_H
#define WORLD_MECHANICS_MATCH_H

#include "world/world.h"

constexpr int GEM_SUPPLY_INTERVAL_TICKS = TICKS_PER_SECOND / 2;

/* The longest daze that an opponent inflicts on a player's body. It is shorter
 * than a shove plus a step, so that repeated shoves cannot immobilize it. */
constexpr int OPPONENT_DAZE_TICKS = 6;

/* Returns true if players of different teams fight each other. */
static inline bool match_has_combat(const struct world *world)
{
    return world->mechanics.bounty_percent > 0;
}

/* Returns the number of gems that the killer of `victim` receives. */
static inline int64_t match_get_bounty(const struct world *world,
                                       const struct player *victim)
{
    return (victim->progress.gem_count * world->mechanics.bounty_percent + 99) /
           100;
}

/* The match phase of the step. It reads the tick's events, so it must follow
 * every phase that can kill. */
void match_update(struct world *world);

#endif
