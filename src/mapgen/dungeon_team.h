/* The dungeon's rules for several players: their shared lives, and the extra
 * predators for each. Every player but the rival is on the team. */
#ifndef MAPGEN_DUNGEON_TEAM_H
#define MAPGEN_DUNGEON_TEAM_H

#include "level/level.h"

/* Returns the first player that has a body and is not a rival, or nullptr. */
struct player *team_find_active_player(struct world *world);

/* Adds `delta` to the lives of `player`, down to at least 0. In the dungeon,
 * its teammates get the resulting count, and its cause of death. */
void team_add_lives(struct level *level, struct player *player, int delta);

/* Makes `new_member`, a new player of a dungeon, a teammate of `member`. Copies
 * the fog memory of `member`, and adds one life and the per-player predators.
 */
void team_add_member(struct level *level, struct player *new_member,
                     const struct player *member);

/* Adds to a new dungeon level the predators of each player but the first. */
void team_populate_level(struct level *level);

#endif
