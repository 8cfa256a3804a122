#include "grid/grid.h"

#include "base/alloc.h"

#include <string.h>

void grid_init(struct grid *grid, int width, int height, int interior_kind,
               int border_kind)
{
    *grid =
        (struct grid){.width = width, .height = height, .stride = width + 2};
    for (int heading = 0; heading < HEADING_COUNT; heading++) {
        const struct point step = point_step(point_make(0, 0), heading);
        grid->offsets[heading] = step.y * grid->stride + step.x;
    }
    for (int heading = 0; heading < HEADING_COUNT; heading++) {
        const int rotation = heading_is_diagonal(heading);
        grid->side_offsets[heading][0] =
            grid->offsets[heading_rotate(heading, rotation)];
        grid->side_offsets[heading][1] =
            grid->offsets[heading_rotate(heading, -rotation)];
    }
    grid->cells = alloc_resize(nullptr, grid_get_cell_count(grid), 1);
    memset(grid->cells, border_kind, grid_get_cell_count(grid));
    for (int y = 0; y < height; y++)
        memset(grid->cells + grid_get_cell(grid, point_make(0, y)),
               interior_kind, (size_t)width);
}

void grid_free(struct grid *grid)
{
    free(grid->cells);
    grid->cells = nullptr;
}

bool grid_can_leap(const struct grid *grid, struct movement_mask movement,
                   int cell, int heading)
{
    const int middle_cell = cell + grid->offsets[heading];
    return grid_can_step(grid, movement.leapable, cell, heading) &&
           grid_can_step(grid, movement.leapable, middle_cell, heading) &&
           mask_has(movement.passable,
                    grid->cells[middle_cell + grid->offsets[heading]]);
}
