/* Visible and remembered cells. Without fog, every cell is visible. */
#ifndef WORLD_FOG_H
#define WORLD_FOG_H

#include "world/mechanics/allies.h"

/* Enables fog, and allocates an all-unseen `remembered` grid for each player
 * that lacks one. Has no effect on a world without players. */
void fog_enable(struct world *world);

/* Computes the fields of view of `player` and its allies, if it has a body.
 * With fog, records the visible tiles and actors for its whole team. */
void fog_update_view(struct world *world, struct player *player);

/* Copies the tile at `position` to every player's `remembered` grid. */
void fog_reveal_tile(struct world *world, struct point position);

/* Appends to `player->tile_log` if the change of a known tile from `old_kind`
 * to `kind` can affect routes. */
void fog_log_tile_change(const struct world *world, struct player *player,
                         struct point position, int old_kind, int kind);

/* Returns the tiles as `player` knows them: all of them if fog is disabled. */
static inline const struct grid *fog_get_tiles(const struct world *world,
                                               const struct player *player)
{
    return world->has_fog ? &player->remembered : &world->tiles;
}

/* Returns true if the body or an ally of `player` sees `position`. */
static inline bool player_can_see(const struct player *player,
                                  struct point position)
{
    for (int i = 0; i < player->ally_fov_count; i++)
        if (fov_contains(&player->ally_fovs[i], position))
            return true;
    return fov_contains(&player->fov, position);
}

/* Returns true if fog is disabled, or if `player` or a teammate sees
 * `position`. */
static inline bool fog_is_visible(const struct world *world,
                                  const struct player *player,
                                  struct point position)
{
    if (!world->has_fog || player_can_see(player, position))
        return true;
    for (int i = 0; world->player_count > 1 && i < world->player_count; i++)
        if (world->players[i].body != NO_ACTOR &&
            players_are_friends(world, i + 1,
                                player_get_number(world, player)) &&
            player_can_see(&world->players[i], position))
            return true;
    return false;
}

/* Returns the actor at `position` if it is visible, otherwise nullptr. */
static inline const struct actor *fog_get_actor_at(const struct world *world,
                                                   const struct player *player,
                                                   struct point position)
{
    return fog_is_visible(world, player, position)
               ? world_get_actor_at(world, position)
               : nullptr;
}

#endif
