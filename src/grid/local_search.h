/* Bounded breadth-first search, for steering around nearby obstacles. Its cost
 * is independent of the size of the grid. */
#ifndef GRID_LOCAL_SEARCH_H
#define GRID_LOCAL_SEARCH_H

#include "grid/point.h"

constexpr int LOCAL_SEARCH_MAX_NODES = 1024;

struct local_search {
    bool (*can_step)(const void *context, struct point from, int heading);
    bool (*is_goal)(const void *context, struct point position);
    const void *context;
};

struct local_search_queue {
    int count;
    struct point positions[LOCAL_SEARCH_MAX_NODES];
    uint8_t first_headings[LOCAL_SEARCH_MAX_NODES];
    /* An open-addressing hash table of indexes in `positions`, plus 1. */
    uint16_t slots[2 * LOCAL_SEARCH_MAX_NODES];
};

/* Returns the slot of `position`, which holds 0 if it is not in `queue`. The
 * hash has no collisions within a square of 45x45 positions. */
static inline uint16_t *local_search_find_slot(struct local_search_queue *queue,
                                               struct point position)
{
    for (unsigned index = (unsigned)(45 * position.y + position.x);; index++) {
        uint16_t *slot = &queue->slots[index % (2 * LOCAL_SEARCH_MAX_NODES)];
        if (!*slot || point_is_equal(queue->positions[*slot - 1], position))
            return slot;
    }
}

/* Returns the first heading of a path with the fewest steps from `origin` to
 * another position that is a goal. Orthogonal steps win ties. Returns
 * HEADING_NONE if none of the LOCAL_SEARCH_MAX_NODES nearest such positions is
 * a goal. Inline, so that the callbacks are inlined too. */
static inline int local_search_find_heading(struct local_search search,
                                            struct point origin)
{
    static const uint8_t headings[HEADING_COUNT] = {
        EAST,       NORTH,      WEST,       SOUTH,
        NORTH_EAST, NORTH_WEST, SOUTH_WEST, SOUTH_EAST};
    struct local_search_queue queue = {};
    *local_search_find_slot(&queue, origin) = 1;
    queue.positions[queue.count++] = origin;
    for (int head = 0; head < queue.count; head++) {
        const struct point from = queue.positions[head];
        for (int i = 0; i < HEADING_COUNT; i++) {
            const struct point to = point_step(from, headings[i]);
            uint16_t *slot = local_search_find_slot(&queue, to);
            if (*slot || !search.can_step(search.context, from, headings[i]))
                continue;
            const uint8_t first_heading =
                head ? queue.first_headings[head] : headings[i];
            if (search.is_goal(search.context, to))
                return first_heading;
            if (queue.count == LOCAL_SEARCH_MAX_NODES)
                return HEADING_NONE;
            queue.positions[queue.count] = to;
            queue.first_headings[queue.count] = first_heading;
            *slot = (uint16_t)++queue.count;
        }
    }
    return HEADING_NONE;
}

#endif
