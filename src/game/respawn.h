/* Respawns players with remaining lives, outside the dungeon. */
#ifndef GAME_RESPAWN_H
#define GAME_RESPAWN_H

#include "level/level.h"

/* Gives a body to each player that has a start and a life but no body, and
 * emits EVENT_REVIVED. A player for which no cell is free is left for a later
 * call. */
void respawn_players(struct level *level);

#endif
