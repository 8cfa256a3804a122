/* The player ranking of a multiplayer world with a score goal. */
#ifndef UI_RENDER_RANKING_H
#define UI_RENDER_RANKING_H

#include "level/level.h"
#include "term/canvas.h"

/* Returns true if `level` has a score goal and several players. */
bool ranking_is_shown(const struct level *level);

/* Returns 1 plus the number of players with a higher score than `player`. */
int ranking_get_rank(const struct level *level, const struct player *player);

/* Draws at most `max_rows` players in rank order, always including `viewer`. */
void ranking_draw(struct text_cursor *cursor, const struct level *level,
                  const struct player *viewer, int max_rows);

#endif
