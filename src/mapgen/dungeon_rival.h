/* Adds the rival, a pilot-controlled player, to the last dungeon level. */
#ifndef MAPGEN_DUNGEON_RIVAL_H
#define MAPGEN_DUNGEON_RIVAL_H

#include "level/level.h"

/* At the last depth and under QUEST_DUEL, seals the exits of level and
 * places the rival and its allies beside the first. Call it after adding the
 * other players. No effect if they fill the world. */
void dungeon_add_rival(struct level *level,
                       const struct mind_registry *registry);

#endif
