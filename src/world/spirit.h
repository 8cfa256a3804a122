/* A player's body and hop. */
#ifndef WORLD_SPIRIT_H
#define WORLD_SPIRIT_H

#include "world/mark.h"

constexpr int HOP_COOLDOWN_TICKS = 2 * TICKS_PER_SECOND;
constexpr int HOP_DAZE_TICKS = 3 * TICKS_PER_SECOND;

/* Returns the ticks from a voluntary hop of `player` until the next. */
static inline int player_get_hop_cooldown(const struct player *player)
{
    return player_has_perk(player, PERK_FLIT) ? HOP_COOLDOWN_TICKS / 4
                                              : HOP_COOLDOWN_TICKS;
}

/* Moves the spirit and `mind` into `host`. The previous body regains its
 * original mind. */
void player_enter_body(struct world *world, struct player *player,
                       struct actor *host, int mind);

/* Hops into the marked actor. Returns false if there is no mark, another player
 * has entered it, or the hop cooldown is active. */
[[nodiscard]] bool player_try_hop(struct world *world, struct player *player);

/* Starts the burnout timer of the player's body, or applies its damage. */
void player_update_burnout(struct world *world, struct player *player);

/* Returns the host of a hop on death at `position`: a permanent ally or, if the
 * hop is charged, the mark or else a temporary ally. May return nullptr. */
const struct actor *find_death_hop_host(const struct world *world,
                                        const struct player *player,
                                        struct point position);

/* Under `mechanics.has_mercy`, replaces each EVENT_BODY_LOST of this tick with
 * a hop, if there is a host for it. */
void apply_death_hops(struct world *world);

/* Updates every player's field of view, fog memory and mark. The step calls
 * this; call it after any other change to the world. Idempotent. */
void update_player_views(struct world *world);

/* Sets the mind of the player's body, or of its next body if it has none. */
void player_set_mind(struct world *world, struct player *player, int mind);

#endif
