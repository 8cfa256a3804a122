/* Formats the outcome of a game and its cause. */
#ifndef VIEW_ENDING_H
#define VIEW_ENDING_H

#include "base/text_style.h"
#include "level/level.h"
#include "world/mechanics/goals.h"

struct ending {
    struct text_style style;
    char text[2 * GOAL_TEXT_SIZE];
};

/* Returns the final message for `player`. The outcome of `level` must not be
 * OUTCOME_RUNNING. */
struct ending ending_describe(const struct level *level,
                              const struct player *player);

/* Returns the sole winning player, or nullptr. */
const struct player *ending_get_winner(const struct level *level);

#endif
