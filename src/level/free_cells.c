#include "level/free_cells.h"

#include "grid/flood_fill.h"

int count_free_cells(const struct world *world)
{
    int count = 0;
    for (int cell = 0; cell < (int)grid_get_cell_count(&world->tiles); cell++)
        count += is_cell_free(world, cell);
    return count;
}

struct point find_start_position(const struct world *world)
{
    const struct grid *tiles = &world->tiles;
    const int cell_count = (int)grid_get_cell_count(tiles);
    struct flood_fill fill;
    flood_fill_init(&fill, tiles, world->rules.species[HUMAN].passable_tiles,
                    CONNECTIVITY_ORTHOGONAL);

    struct point best = NO_POINT;
    int best_size = 0;
    int passable_count = 0;
    for (int tile = 0; tile < COUNT_OF(world->tile_counts); tile++)
        passable_count +=
            mask_has(fill.passable, tile) ? world->tile_counts[tile] : 0;
    /* A component with over half of the passable cells is the largest. */
    for (int cell = 0; cell < cell_count && best_size <= passable_count / 2;
         cell++) {
        if (fill.is_filled[cell] || !is_cell_free(world, cell))
            continue;
        const int size = flood_fill_component(&fill, cell, passable_count / 2);
        if (size > best_size) {
            best = grid_get_position(tiles, cell);
            best_size = size;
        }
    }
    flood_fill_free(&fill);
    return best;
}
