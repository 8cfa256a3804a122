/* Iterates over the cells of a distance field in order of distance. */
#ifndef MINDS_PILOT_CELL_ITERATOR_H
#define MINDS_PILOT_CELL_ITERATOR_H

#include "minds/path_cache.h"
#include "minds/pilot/context.h"

#include <limits.h>

/* Node limit of each search that is not resumable. */
constexpr int MAX_LOCAL_SEARCH_NODE_COUNT = 1 << 15;

struct cell_iterator {
    struct distance_field *field;
    int max_steps;
    const int32_t *cells; /* the rest of the current bucket */
    int cell_count;
    /* The current cell. */
    int cell, kind, step_count;
    struct point position;
};

/* `field` must not have been expanded. The iteration ends after `max_steps`, or
 * after MAX_LOCAL_SEARCH_NODE_COUNT cells. */
static inline struct cell_iterator iterate_field(struct distance_field *field,
                                                 int max_steps)
{
    return (struct cell_iterator){
        .field = field, .max_steps = max_steps, .step_count = -1};
}

/* Iterates over the known cells that the pilot's body can reach. */
static inline struct cell_iterator
iterate_reachable_cells(const struct pilot_context *context, int max_steps)
{
    return iterate_field(
        get_field_from_player(context->cache, context->world, context->player),
        max_steps);
}

/* Advances to the next cell. Returns false if there is none. */
static inline bool cell_iterator_advance(struct cell_iterator *iterator)
{
    struct distance_field *field = iterator->field;
    while (!iterator->cell_count) {
        if (iterator->step_count++ >= iterator->max_steps ||
            field->node_count >= MAX_LOCAL_SEARCH_NODE_COUNT)
            return false;
        iterator->cell_count = distance_field_expand(field, &iterator->cells);
    }
    if (iterator->cell_count-- < 0)
        return false;
    iterator->cell = *iterator->cells++;
    iterator->kind = field->grid->cells[iterator->cell];
    iterator->position = grid_get_position(field->grid, iterator->cell);
    return true;
}

/* Returns true if a route ends at the current cell, as at an exit. */
static inline bool is_terminal_cell(const struct cell_iterator *iterator)
{
    return mask_has(iterator->field->terminal_tiles, iterator->kind);
}

#endif
