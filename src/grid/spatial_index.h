/* Layered bitboards for range queries. One 64-bit word holds an 8x8 block of
 * one layer. */
#ifndef GRID_SPATIAL_INDEX_H
#define GRID_SPATIAL_INDEX_H

#include "base/prefetch.h"
#include "grid/grid.h"

/* Also the width of the empty margin around the grid. */
constexpr int SPATIAL_INDEX_MAX_RADIUS = 8;
constexpr int SPATIAL_INDEX_MAX_RESULTS =
    (2 * SPATIAL_INDEX_MAX_RADIUS + 1) * (2 * SPATIAL_INDEX_MAX_RADIUS + 1);

struct spatial_index {
    long column_count, layer_size; /* in blocks */
    uint64_t *blocks;
    uint64_t *origin;     /* the block of position (0, 0) in layer 0 */
    uint64_t used_layers; /* mask of layers that have ever held a point */
};

void spatial_index_init(struct spatial_index *index, const struct grid *grid,
                        int layer_count);
void spatial_index_free(struct spatial_index *index);

/* Writes to `results` the points in the mask `layers` within Chebyshev distance
 * `radius` of `center`, and returns their count. The order depends only on the
 * positions. */
int spatial_index_query(const struct spatial_index *index, uint64_t layers,
                        struct point center, int radius,
                        struct point results[SPATIAL_INDEX_MAX_RESULTS]);

constexpr int SPATIAL_INDEX_WINDOW_RADIUS = 3;

/* Returns the points of `layer` within SPATIAL_INDEX_WINDOW_RADIUS of `center`
 * as one block: bit 8 * row + column, counted from the top left corner. */
uint64_t spatial_index_get_window(const struct spatial_index *index, int layer,
                                  struct point center);

static inline uint64_t *
spatial_index_get_word(const struct spatial_index *index, int layer,
                       struct point position)
{
    const long x = position.x, y = position.y;
    return index->origin + layer * index->layer_size +
           (y >> 3) * index->column_count + (x >> 3);
}

static inline uint64_t spatial_index_get_bit(struct point position)
{
    return UINT64_C(1) << ((position.y * 8 + (position.x & 7)) & 63);
}

PREFETCH_FUNCTION void spatial_index_prefetch(const struct spatial_index *index,
                                              struct point position)
{
    for (uint64_t layers = index->used_layers; layers; layers &= layers - 1)
        PREFETCH(
            *spatial_index_get_word(index, __builtin_ctzll(layers), position));
}

static inline bool spatial_index_contains(const struct spatial_index *index,
                                          int layer, struct point position)
{
    return *spatial_index_get_word(index, layer, position) &
           spatial_index_get_bit(position);
}

static inline void spatial_index_add(struct spatial_index *index, int layer,
                                     struct point position)
{
    *spatial_index_get_word(index, layer, position) |=
        spatial_index_get_bit(position);
    index->used_layers |= BIT(layer);
}

static inline void spatial_index_remove(struct spatial_index *index, int layer,
                                        struct point position)
{
    *spatial_index_get_word(index, layer, position) &=
        ~spatial_index_get_bit(position);
}

static inline void spatial_index_move(struct spatial_index *index, int layer,
                                      struct point from, struct point to)
{
    uint64_t *from_word = spatial_index_get_word(index, layer, from);
    uint64_t *to_word = spatial_index_get_word(index, layer, to);
    *from_word ^= spatial_index_get_bit(from);
    *to_word ^= spatial_index_get_bit(to);
}

#endif
