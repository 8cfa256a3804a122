#include "grid/flood_fill.h"

#include <assert.h>
#include <string.h>

void flood_fill_init(struct flood_fill *fill, const struct grid *grid,
                     uint64_t passable, enum connectivity connectivity)
{
    assert(!mask_has(passable, grid->cells[0]));
    *fill = (struct flood_fill){
        .grid = grid,
        .passable = passable,
        .connectivity = connectivity,
        .is_filled = alloc_zeroed(grid_get_cell_count(grid), sizeof(bool))};
}

void flood_fill_free(struct flood_fill *fill)
{
    free(fill->is_filled);
    free(fill->seeds.items);
}

static inline bool is_fillable(const struct flood_fill *fill, int cell)
{
    return !fill->is_filled[cell] &&
           mask_has(fill->passable, fill->grid->cells[cell]);
}

/* Pushes one seed for each span of fillable cells in [first, end). */
static void push_span_seeds(struct flood_fill *fill, int first, int end)
{
    for (int cell = first; cell < end; cell++) {
        if (!is_fillable(fill, cell))
            continue;
        VECTOR_PUSH(fill->seeds) = cell;
        while (cell < end && is_fillable(fill, cell))
            cell++;
    }
}

int flood_fill_component(struct flood_fill *fill, int cell, int max_count)
{
    const int stride = fill->grid->stride;
    const int margin = fill->connectivity == CONNECTIVITY_WITH_DIAGONALS;
    int count = 0;
    fill->seeds.count = 0;
    VECTOR_PUSH(fill->seeds) = cell;
    while (fill->seeds.count && count <= max_count) {
        int first = fill->seeds.items[--fill->seeds.count];
        int end = first;
        if (!is_fillable(fill, first))
            continue;
        while (is_fillable(fill, first - 1))
            first--;
        while (is_fillable(fill, end))
            end++;
        memset(fill->is_filled + first, true, (size_t)(end - first));
        count += end - first;
        push_span_seeds(fill, first - stride - margin, end - stride + margin);
        push_span_seeds(fill, first + stride - margin, end + stride + margin);
    }
    return count;
}
