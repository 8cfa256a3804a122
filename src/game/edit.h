/* The effect of sandbox edits on a level. Outside src/game, use
 * command_apply(). */
#ifndef GAME_EDIT_H
#define GAME_EDIT_H

#include "game/command.h"
#include "level/level.h"

/* Applies an edit whose fields are in range. On failure, sets `error` and
 * leaves `level` unchanged. On success, completes `command` for replay:
 * actor_id is that of any actor added or removed, and clearing a cell that has
 * no actor becomes COMMAND_SET_TILE.
 *
 * COMMAND_ASSIGN_MIND also reads `species`, and its actor need not exist. */
[[nodiscard]] bool edit_apply(struct level *level,
                              const struct mind_registry *registry,
                              struct command *command, struct error *error);

/* Returns the cell nearest to `center` where an actor of `species` can be
 * added, or NO_POINT. With `is_player`, exits are excluded. */
struct point edit_find_free_cell(const struct world *world, int species,
                                 bool is_player, struct point center);

/* Moves `actor` to the nearest free cell, if there is one. */
void edit_displace_actor(struct world *world, struct actor *actor);

#endif
