/* Dungeon generation. A level is a deterministic function of its request. */
#ifndef MAPGEN_DUNGEON_H
#define MAPGEN_DUNGEON_H

#include "mapgen/dungeon_rival.h"

struct dungeon_request {
    uint64_t seed;
    int depth;      /* 1 to DUNGEON_DEPTHS */
    int difficulty; /* 1 to DIFFICULTY_MAX */
    /* By depth - 1. The seed replaces each that is not selectable. */
    uint8_t themes[DUNGEON_DEPTHS];
    struct player_progress owner; /* its perks and mind are not offered */
};

/* Initializes level with fog enabled, a keyboard-controlled human at the
 * entrance, and the progress of a new game from request->depth to
 * DUNGEON_DEPTHS. */
void dungeon_generate(struct level *level,
                      const struct dungeon_request *request,
                      const struct mind_registry *registry);

#endif
