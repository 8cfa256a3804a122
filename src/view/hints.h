/* Selects the level hints to display to a player. */
#ifndef VIEW_HINTS_H
#define VIEW_HINTS_H

#include "level/level.h"
#include "view/message_log.h"

constexpr int HINTS_MAX = LOG_CAPACITY; /* per map position */

/* Returns the annotation index of the nearest hint within HINT_RANGE of the
 * player's body, or -1. With `is_level_start`, a hint without a position takes
 * precedence. */
int hints_find_nearest(const struct level *level, const struct player *player,
                       bool is_level_start);

/* Stores the texts of the hints that share the position of annotation
 * `first_index`, and returns their count, which is 0 for an index of -1. */
int hints_get_texts(const struct level *level, int first_index,
                    const char *texts[HINTS_MAX]);

#endif
