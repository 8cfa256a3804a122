/* The perks that act on a hop or on every tick. The others are conditions in
 * the rules that they change. */
#ifndef WORLD_MECHANICS_PERK_EFFECTS_H
#define WORLD_MECHANICS_PERK_EFFECTS_H

#include "world/world.h"

constexpr int SHOCKWAVE_RADIUS = 3;
constexpr int MEND_INTERVAL_TICKS = TICKS_PER_SECOND;
constexpr int MAGNET_CELL_COUNT =
    (2 * MAGNET_RADIUS + 1) * (2 * MAGNET_RADIUS + 1);

/* Stores the positions of the gems in `tiles` that PERK_MAGNET collects from
 * `center`, and returns their count. */
int list_attracted_gems(const struct grid *tiles, struct point center,
                        struct point gems[static MAGNET_CELL_COUNT]);

/* Dazes each actor within SHOCKWAVE_RADIUS and line of sight of `center` that
 * is not a friend of `body`. */
void emit_shockwave(struct world *world, const struct actor *body,
                    struct point center);

/* Call after `player` has hopped from `origin` into its current body. */
void perks_handle_hop(struct world *world, struct player *player,
                      struct point origin);

/* Call after the body of `player` has moved, to shorten its cooldown. */
void perks_handle_move(struct world *world, const struct player *player);

/* Call once per tick for a `player` that has a body. */
void perks_update(struct world *world, struct player *player);

static inline bool is_shockwave_ready(const struct world *world,
                                      const struct player *player)
{
    return player_has_perk(player, PERK_SHOCKWAVE) &&
           world->tick >= player->shockwave_ready_tick;
}

#endif
