/* Checks on the state of a level that several property tests share. */
#ifndef TESTS_STATE_CHECKS_H
#define TESTS_STATE_CHECKS_H

#include "level/level.h"

/* Asserts that every actor is alive, alone on a passable cell, and indexed. */
void assert_indexes_consistent(const struct world *world);

/* Returns a hash of all the state that a replay displays. */
uint64_t hash_visible_state(const struct level *level);

#endif
