/* Single-actor moves: cooldowns, and the effects of entering a cell. */
#ifndef WORLD_LOCOMOTION_H
#define WORLD_LOCOMOTION_H

#include "world/world.h"

/* Moves `actor` one cell along `heading` immediately. Returns false if terrain
 * or another actor blocks it. */
[[nodiscard]] bool try_step(struct world *world, struct actor *actor,
                            int heading);

/* Counts the player's steps from `from` and applies its perks, then collects
 * any gem at its position. */
void handle_player_move(struct world *world, struct actor *body,
                        struct point from);

/* Removes the gem at `position`, if any, and credits it to `player`, which must
 * have a body. */
void collect_gem(struct world *world, struct player *player,
                 struct point position);

/* Sets the cooldown to `move_ticks` * `length` / LENGTH_STRAIGHT ticks,
 * accumulating the fraction in `cooldown_remainder`. */
static inline void start_cooldown(struct world *world, struct actor *actor,
                                  int length)
{
    const unsigned scaled_ticks =
        actor->cooldown_remainder +
        actor_get_species(world, actor)->move_ticks * (unsigned)length;
    actor->ready_tick = world->tick + (int32_t)(scaled_ticks / LENGTH_STRAIGHT);
    actor->cooldown_remainder = (uint8_t)(scaled_ticks % LENGTH_STRAIGHT);
}

/* Call after `actor` has moved from `from`. Clears a clearable tile, and
 * handles a player's move. */
void apply_entry_effects(struct world *world, struct actor *actor,
                         struct point from);

/* Returns false if apply_entry_effects() would do nothing for `actor` at
 * `cell`. */
static inline bool may_have_entry_effects(const struct world *world,
                                          const struct actor *actor, int cell)
{
    return actor->player_number |
           mask_has(world->rules.clearable_tiles, world->tiles.cells[cell]);
}

/* Moves `actor` to `to`, which must be unoccupied and passable. */
void move_actor_to(struct world *world, struct actor *actor, struct point to);

#endif
