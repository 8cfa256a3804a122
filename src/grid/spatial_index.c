#include "grid/spatial_index.h"

#include "base/alloc.h"

#include <assert.h>

constexpr uint64_t FIRST_COLUMN_MASK = 0x0101'0101'0101'0101;

constexpr int MAX_BLOCK_SPAN = 3; /* blocks per axis in a query window */

void spatial_index_init(struct spatial_index *index, const struct grid *grid,
                        int layer_count)
{
    const int rows = (grid->height + 7) / 8 + MAX_BLOCK_SPAN;
    index->used_layers = 0;
    index->column_count = (grid->width + 7) / 8 + MAX_BLOCK_SPAN;
    index->layer_size = rows * index->column_count;
    index->blocks = alloc_zeroed((size_t)(layer_count * index->layer_size),
                                 sizeof(uint64_t));
    index->origin = index->blocks + index->column_count + 1;
}

void spatial_index_free(struct spatial_index *index)
{
    free(index->blocks);
    index->blocks = nullptr;
}

/* Each returns a block mask of the rows, or columns, selected by `byte`. */
static inline uint64_t make_row_mask(unsigned byte)
{
    const uint64_t selected_bits =
        (byte & 0xff) * FIRST_COLUMN_MASK & UINT64_C(0x8040201008040201);
    return ((selected_bits + 0x7f * FIRST_COLUMN_MASK) >> 7 &
            FIRST_COLUMN_MASK) *
           0xff;
}

static inline uint64_t make_column_mask(unsigned byte)
{
    return (byte & 0xff) * FIRST_COLUMN_MASK;
}

/* Reads `span` x `span` blocks. `span` is a constant after inlining, so the
 * loops unroll and only the result count causes branch mispredictions. */
[[gnu::always_inline]] static inline int
collect_points(const struct spatial_index *index, uint64_t layers,
               struct point corner, int side_length, struct point *results,
               const int span)
{
    const uint64_t *first_word = spatial_index_get_word(index, 0, corner);
    uint64_t blocks[MAX_BLOCK_SPAN * MAX_BLOCK_SPAN] = {};
    for (; layers; layers &= layers - 1) {
        const uint64_t *words =
            first_word + __builtin_ctzll(layers) * index->layer_size;
#pragma GCC unroll 9
        for (int i = 0; i < span * span; i++)
            blocks[i] |= words[i / span * index->column_count + i % span];
    }

    uint64_t union_bits = 0;
#pragma GCC unroll 9
    for (int i = 0; i < span * span; i++)
        union_bits |= blocks[i];
    if (!union_bits)
        return 0;

    const unsigned rows = ((1U << side_length) - 1) << (corner.y & 7);
    const unsigned columns = ((1U << side_length) - 1) << (corner.x & 7);
    uint64_t bits[MAX_BLOCK_SPAN * MAX_BLOCK_SPAN];
    struct point origins[MAX_BLOCK_SPAN * MAX_BLOCK_SPAN];
    int nonempty_count = 0;
#pragma GCC unroll 9
    for (int i = 0; i < span * span; i++) {
        const int x = i % span * 8;
        const int y = i / span * 8;
        bits[nonempty_count] = blocks[i] & make_row_mask(rows >> y) &
                               make_column_mask(columns >> x);
        origins[nonempty_count] =
            point_make((corner.x & ~7) + x, (corner.y & ~7) + y);
        nonempty_count += bits[nonempty_count] != 0;
    }

    int count = 0;
    for (int i = 0; i < nonempty_count; i += !bits[i]) {
        const int bit = __builtin_ctzll(bits[i]);
        bits[i] &= bits[i] - 1;
        results[count++] =
            point_make(origins[i].x + bit % 8, origins[i].y + bit / 8);
    }
    return count;
}

int spatial_index_query(const struct spatial_index *index, uint64_t layers,
                        struct point center, int radius,
                        struct point results[SPATIAL_INDEX_MAX_RESULTS])
{
    assert(radius <= SPATIAL_INDEX_MAX_RADIUS);
    const struct point corner =
        point_make(center.x - radius, center.y - radius);
    const int side_length = 2 * radius + 1;
    layers &= index->used_layers;
    return side_length <= 9
               ? collect_points(index, layers, corner, side_length, results, 2)
               : collect_points(index, layers, corner, side_length, results,
                                MAX_BLOCK_SPAN);
}

/* Returns the 8 rows from row `first_row` of `*word`, continued by the block
 * below it. */
static inline uint64_t join_rows(const struct spatial_index *index,
                                 const uint64_t *word, int first_row)
{
    /* Two shifts, because a shift by 64 is undefined. */
    return word[0] >> 8 * first_row | word[index->column_count]
                                          << 8 << (56 - 8 * first_row);
}

uint64_t spatial_index_get_window(const struct spatial_index *index, int layer,
                                  struct point center)
{
    constexpr unsigned SIDE_MASK = (2 << 2 * SPATIAL_INDEX_WINDOW_RADIUS) - 1;
    const struct point corner =
        point_make(center.x - SPATIAL_INDEX_WINDOW_RADIUS,
                   center.y - SPATIAL_INDEX_WINDOW_RADIUS);
    const uint64_t *word = spatial_index_get_word(index, layer, corner);
    const int first_column = corner.x & 7;
    const uint64_t left = join_rows(index, word, corner.y & 7) >> first_column;
    const uint64_t right = join_rows(index, word + 1, corner.y & 7)
                           << (8 - first_column);
    const uint64_t left_columns = make_column_mask(0xffU >> first_column);
    return ((left & left_columns) | (right & ~left_columns)) &
           make_row_mask(SIDE_MASK) & make_column_mask(SIDE_MASK);
}
