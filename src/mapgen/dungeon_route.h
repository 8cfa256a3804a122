/* Chooses the theme, quest and modifier of each dungeon level. */
#ifndef MAPGEN_DUNGEON_ROUTE_H
#define MAPGEN_DUNGEON_ROUTE_H

#include "level/level.h"

constexpr int MAX_EXITS = 2;

struct destination {
    uint8_t theme; /* an enum theme */
    enum quest quest;
    enum modifier modifier;
};

struct route {
    struct destination levels[DUNGEON_DEPTHS]; /* by depth - 1 */
    struct destination exits[MAX_EXITS];       /* of the last of those */
    int exit_count;
};

/* Returns the route down to `depth` in the dungeon of `seed`. `themes`, by
 * depth - 1, holds the exits taken; the seed replaces each that is not
 * selectable. No theme occurs twice. An exit has a quest and a modifier
 * that are new to the route, or else not recent, and two exits differ in their
 * quest. */
struct route dungeon_choose_route(uint64_t seed, const uint8_t *themes,
                                  int depth);

#endif
