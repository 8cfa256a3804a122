/* Games built from map strings, for tests of the rules and the minds. */
#ifndef TESTS_WORLD_FIXTURE_H
#define TESTS_WORLD_FIXTURE_H

#include "game/game.h"

/* Initializes `game` from `rows`, newline-terminated lines of native glyphs.
 * Non-player actors get the mind named `mind`, or their default mind if it is
 * nullptr. */
void fixture_init_game(struct game *game, const char *rows, const char *mind);

/* Returns the actor at (`x`, `y`). Fails the test if there is none. */
struct actor *fixture_get_actor(struct game *game, int x, int y);

/* Sets the mind of the actor at (`x`, `y`). */
void fixture_set_mind(struct game *game, int x, int y, const char *mind);

/* Completes one tick: retries game_tick() after TICK_PENDING, and fails the
 * test after TICK_FAILED. */
void fixture_run_tick(struct game *game, struct player_keys keys);

void fixture_run_ticks(struct game *game, unsigned keys, int ticks);

/* Applies `keys` for one tick, then runs until the player is ready again. */
void fixture_tap_keys(struct game *game, unsigned keys);

/* Asserts that the world's glyphs equal `rows`. */
void fixture_assert_map(const struct game *game, const char *rows);

/* The name of a mind that sets no flags, registered in every fixture. */
#define IDLE_MIND_NAME "still"

#endif
