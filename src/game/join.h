/* Adds a player to a running level. Outside src/game, use COMMAND_JOIN. */
#ifndef GAME_JOIN_H
#define GAME_JOIN_H

#include "base/error.h"
#include "level/level.h"

/* A player whose name has this prefix is a placeholder, which COMMAND_JOIN
 * replaces. */
#define PLACEHOLDER_NAME_PREFIX "pilot-"

bool join_is_placeholder_name(const char *name);

/* Returns the index that the next player to join gets: that of the first
 * placeholder, else the player count. */
int join_get_player_index(const struct world *world);

/* Adds a player whose body has `mind`. It takes over a placeholder, with its
 * body and gems. If there is none, it gets a body near the first existing one
 * or, under a bounty, at the start that is farthest from every body. In the
 * dungeon it joins that body's team. `name` is validated. On failure, `level`
 * is unchanged. */
[[nodiscard]] bool join_add_player(struct level *level,
                                   const char name[PLAYER_NAME_SIZE], int mind,
                                   struct error *error);

/* Validates `name` as join_add_player() does, and assigns it to the player at
 * `player_index`. */
[[nodiscard]] bool join_rename_player(struct world *world, int player_index,
                                      const char name[PLAYER_NAME_SIZE],
                                      struct error *error);

#endif
