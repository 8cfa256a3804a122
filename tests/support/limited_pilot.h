/* Rate-limited pilot: at most four key presses per second, each
 * chosen from a view of the world that is delayed by 250 ms. */
#ifndef TESTS_LIMITED_PILOT_H
#define TESTS_LIMITED_PILOT_H

#include "game/game.h"

#define LIMITED_PILOT_MIND_NAME "limited"

struct limited_pilot {
    int mind;
    int32_t press_tick; /* earliest tick at which `flags` are pressed */
    unsigned flags;
    bool is_pending; /* `flags` are chosen but not yet pressed */
};

/* Registers the mind in `game`. `pilot` must outlive the game. */
void limited_pilot_init(struct limited_pilot *pilot, struct game *game);

/* Call before each tick. Chooses the next flags if none are pending and the
 * first player is under this mind. */
void limited_pilot_observe(struct limited_pilot *pilot, struct game *game);

#endif
