/* A 2D array of cells, each of one of 64 kinds, and passability queries. */
#ifndef GRID_GRID_H
#define GRID_GRID_H

#include "grid/point.h"

/* Sets of tile kinds, species and layers are 64-bit masks. */
#define BIT(index) (UINT64_C(1) << (index))

/* A one-cell border surrounds the grid, so every interior cell has eight
 * neighbors. A "cell" is an index into `cells` or an array of the same
 * shape. */
struct grid {
    int width, height, stride;
    int offsets[HEADING_COUNT + 1]; /* cell offset for each heading */
    /* Offsets of the two orthogonal neighbors that a diagonal step passes. */
    int side_offsets[HEADING_COUNT + 1][2];
    uint8_t *cells;
};

/* Masks of the tile kinds that a species can enter and can leap over. */
struct movement_mask {
    uint64_t passable, leapable;
};

/* Allocates `width` x `height` cells of `interior_kind`, surrounded by cells of
 * `border_kind`. */
void grid_init(struct grid *grid, int width, int height, int interior_kind,
               int border_kind);
void grid_free(struct grid *grid);

/* Returns true if `movement` allows a two-cell leap from `cell` along
 * `heading`. */
bool grid_can_leap(const struct grid *grid, struct movement_mask movement,
                   int cell, int heading);

static inline bool mask_has(uint64_t mask, int index)
{
    return mask >> index & 1;
}

/* Returns the length of `grid->cells`, including the border. */
static inline size_t grid_get_cell_count(const struct grid *grid)
{
    return (size_t)grid->stride * (size_t)(grid->height + 2);
}

static inline bool grid_contains(const struct grid *grid, struct point position)
{
    return position.x >= 0 && position.x < grid->width && position.y >= 0 &&
           position.y < grid->height;
}

static inline int grid_get_cell(const struct grid *grid, struct point position)
{
    return (position.y + 1) * grid->stride + position.x + 1;
}

static inline struct point grid_get_position(const struct grid *grid, int cell)
{
    return point_make(cell % grid->stride - 1, cell / grid->stride - 1);
}

/* Returns the kind at `position`, which is inside the grid or on its border. */
static inline int grid_get_kind(const struct grid *grid, struct point position)
{
    return grid->cells[grid_get_cell(grid, position)];
}

/* Returns true if the destination and, for a diagonal `heading`, both side
 * cells have kinds in the mask `passable`. */
static inline bool grid_can_step(const struct grid *grid, uint64_t passable,
                                 int cell, int heading)
{
    const uint8_t *current = grid->cells + cell;
    return passable >> current[grid->offsets[heading]] &
           passable >> current[grid->side_offsets[heading][0]] &
           passable >> current[grid->side_offsets[heading][1]] & 1;
}

#endif
