/* Places the nests, actors and gems of a carved dungeon level. */
#ifndef MAPGEN_DUNGEON_POPULATE_H
#define MAPGEN_DUNGEON_POPULATE_H

#include "mapgen/dungeon_layout.h"

struct populate_context {
    struct dungeon_layout *layout;
    struct level *level;
    const struct mind_registry *registry;
    const struct grid *region_labels; /* from dungeon_carve() */
    bool has_failed;                  /* a required placement failed */
};

/* The cells that a placement accepts. */
struct placement_area {
    const struct room *room;
    struct point center;
    int min_distance, max_distance; /* from `center`, in steps */
    bool needs_clearance;           /* all eight neighbors must be free too */
};

/* Returns a random free cell of `area` that is connected to the room's zone. If
 * there is none, sets context->has_failed and returns NO_POINT. */
struct point populate_find_position(struct populate_context *context,
                                    struct placement_area area);

/* Returns the index of the mind named `name`, or 0 if there is none. */
uint8_t populate_find_mind(const struct populate_context *context,
                           const char *name);

/* Returns the number of gems to which any body can walk from their room. */
int populate_count_reachable_gems(const struct populate_context *context);

void dungeon_populate(struct populate_context *context);

#endif
