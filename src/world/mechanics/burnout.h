/* Burnout: under `mechanics.burnout_seconds`, a body occupied beyond its
 * burnout duration loses health until the spirit leaves it. */
#ifndef WORLD_MECHANICS_BURNOUT_H
#define WORLD_MECHANICS_BURNOUT_H

#include "world/state.h"

constexpr int BURNOUT_DAMAGE_INTERVAL_TICKS = 3 * TICKS_PER_SECOND;
constexpr int BURNOUT_REWARD_TICKS = 5 * TICKS_PER_SECOND; /* for a gem */
constexpr int BURNOUT_NEVER = -1;

/* Returns the ticks from entering a body of `species` until it burns out, or 0
 * if the world has no burnout. */
static inline int burnout_get_duration(const struct world *world, int species)
{
    const int ticks = world->mechanics.burnout_seconds * TICKS_PER_SECOND;
    return world->rules.species[species].is_strong ? ticks * 5 / 9 : ticks;
}

/* Returns the remaining ticks at which the player is warned. */
static inline int burnout_get_warning_ticks(const struct world *world,
                                            int species)
{
    return burnout_get_duration(world, species) / 4;
}

/* Returns the ticks until the player's body starts to lose health (0 once it
 * has), or BURNOUT_NEVER. */
static inline int burnout_get_remaining_ticks(const struct world *world,
                                              const struct player *player)
{
    const struct actor *body = player_get_body(world, player);
    if (!body || !world->mechanics.burnout_seconds || !player_is_active(player))
        return BURNOUT_NEVER;
    if (!player->burnout_tick)
        return burnout_get_duration(world, body->species);
    return player->burnout_tick > world->tick
               ? player->burnout_tick - world->tick
               : 0;
}

/* Heals the player's body by 1, and postpones its burnout by
 * BURNOUT_REWARD_TICKS, up to twice its duration. A dead body is unaffected. */
void reward_body(struct world *world, struct player *player);

#endif
