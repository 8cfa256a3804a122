/* Dungeon progression: level generation by route, and per-depth history. */
#ifndef GAME_DUNGEON_PROGRESS_H
#define GAME_DUNGEON_PROGRESS_H

#include "level/level.h"

/* Initializes `level` as the level at `depth` of the game in `previous`, with
 * that game's progress and one new player. A deeper level has the theme of the
 * exit that was taken in the last step. The same depth lacks the gems and the
 * shrine that were already taken. */
void dungeon_generate_next_level(struct level *level,
                                 const struct level *previous, int depth,
                                 const struct mind_registry *registry);

/* Records the first player's events in the history of the current depth. Call
 * it once for each list of events. */
void dungeon_record_history(struct level *level,
                            const struct mind_registry *registry);

#endif
