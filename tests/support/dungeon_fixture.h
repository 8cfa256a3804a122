/* Games on generated dungeon levels. */
#ifndef TESTS_DUNGEON_FIXTURE_H
#define TESTS_DUNGEON_FIXTURE_H

#include "mapgen/dungeon.h"
#include "support/world_fixture.h"

/* Initializes `game` with the level of `request`, and its rival. The player has
 * the mind named `mind_name`. */
void fixture_start_dungeon_request(struct game *game,
                                   struct dungeon_request request,
                                   const char *mind_name);

/* As fixture_start_dungeon_request(), at difficulty 1. */
void fixture_start_dungeon(struct game *game, uint64_t seed, int depth,
                           const char *mind_name);

/* Returns the position of the fixture with tile `kind` that has `index` others
 * before it, or NO_POINT. */
struct point fixture_find_position(const struct world *world, int kind,
                                   int index);

#endif
