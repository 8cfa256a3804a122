/* Games under the dungeon's optional rules, built from map strings. */
#ifndef TESTS_MECHANICS_FIXTURE_H
#define TESTS_MECHANICS_FIXTURE_H

#include "support/world_fixture.h"

/* Initializes `game` with idle actors under hazards, selection and mercy. The
 * player has `perk`, and a body of `species` that faces east. */
void fixture_init_mechanics_game(struct game *game, const char *rows,
                                 int species, enum perk perk);

void fixture_set_spare_mind(struct game *game, const char *name);

/* Runs until the actor at (1, 0) has completed one heavy attack. */
void fixture_run_heavy_attack(struct game *game);

#endif
