/* Scanline flood fill of the connected components of a grid. */
#ifndef GRID_FLOOD_FILL_H
#define GRID_FLOOD_FILL_H

#include "base/alloc.h"
#include "grid/grid.h"

enum connectivity { CONNECTIVITY_ORTHOGONAL, CONNECTIVITY_WITH_DIAGONALS };

struct flood_fill {
    const struct grid *grid;
    uint64_t passable;
    enum connectivity connectivity;
    bool *is_filled; /* per cell */
    VECTOR(int32_t) seeds;
};

/* Starts with no cell filled. The mask `passable` must exclude the kind of the
 * border of `grid`. */
void flood_fill_init(struct flood_fill *fill, const struct grid *grid,
                     uint64_t passable, enum connectivity connectivity);
void flood_fill_free(struct flood_fill *fill);

/* Fills the component that contains `cell` and returns the number of cells
 * filled: 0 if `cell` is impassable or already filled. Stops, with the
 * component incomplete, once that number exceeds `max_count`. */
int flood_fill_component(struct flood_fill *fill, int cell, int max_count);

#endif
