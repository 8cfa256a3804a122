/* Placement of actors whose position the map does not specify. */
#ifndef LEVEL_FREE_CELLS_H
#define LEVEL_FREE_CELLS_H

#include "world/world.h"

/* Returns true if `cell` is unoccupied and in `spawn_tiles`. */
static inline bool is_cell_free(const struct world *world, int cell)
{
    return mask_has(world->rules.spawn_tiles, world->tiles.cells[cell]) &&
           !world->occupants[cell];
}

int count_free_cells(const struct world *world);

/* Returns the first free cell of the largest connected component that is
 * passable for a human, or NO_POINT if no cell is free. */
struct point find_start_position(const struct world *world);

#endif
