#include "grid/sparse_field.h"

#include <assert.h>

constexpr unsigned BLOCK_SIDE = 8;
constexpr size_t BLOCK_AREA = (size_t)BLOCK_SIDE * BLOCK_SIDE;

/* An entry is 0 for an unvisited cell. Otherwise it is its tentative distance
 * subtracted from TENTATIVE_BASE, so that a larger entry is a shorter distance,
 * with FINAL_BIT set once it is expanded. */
constexpr uint32_t FINAL_BIT = UINT32_C(1) << 31;
constexpr uint32_t TENTATIVE_BASE = FINAL_BIT - 1;

static_assert(SPARSE_BUCKET_COUNT > 2 * LENGTH_DIAGONAL);

static uint32_t decode_distance(uint32_t entry)
{
    return TENTATIVE_BASE - (entry & ~FINAL_BIT);
}

static inline uint32_t *get_entry(struct sparse_field *field,
                                  struct point position)
{
    const unsigned x = (unsigned)position.x;
    const unsigned y = (unsigned)position.y;
    uint32_t **block =
        &field->blocks[y / BLOCK_SIDE * (unsigned)field->block_columns +
                       x / BLOCK_SIDE];
    if (!*block) {
        *block = alloc_zeroed(BLOCK_AREA, sizeof **block);
        field->allocated_block_count++;
    }
    return &(*block)[y % BLOCK_SIDE * BLOCK_SIDE + x % BLOCK_SIDE];
}

/* Returns the distance to the focus on an empty grid, or 0 without a focus. */
static inline uint32_t get_heuristic(const struct sparse_field *field,
                                     struct point position)
{
    const int dx = abs(position.x - field->focus.x);
    const int dy = abs(position.y - field->focus.y);
    const int saving = 2 * LENGTH_STRAIGHT - LENGTH_DIAGONAL;
    return point_is_valid(field->focus)
               ? (uint32_t)((dx + dy) * LENGTH_STRAIGHT -
                            (dx < dy ? dx : dy) * saving)
               : 0;
}

static inline void relax_cell(struct sparse_field *field, struct point position,
                              uint32_t distance)
{
    uint32_t *entry = get_entry(field, position);
    if (*entry >= TENTATIVE_BASE - distance)
        return;
    *entry = TENTATIVE_BASE - distance;
    int32_t node = field->free_node;
    if (node) {
        field->free_node = field->nodes.items[node].next;
    } else {
        node = field->nodes.count++;
        VECTOR_RESERVE(field->nodes, field->nodes.count);
    }
    int32_t *bucket =
        &field->buckets[(distance + get_heuristic(field, position)) %
                        SPARSE_BUCKET_COUNT];
    field->nodes.items[node] = (struct sparse_node){position, *bucket};
    *bucket = node;
    field->queued_count++;
}

void sparse_field_init(struct sparse_field *field, const struct grid *grid,
                       uint64_t passable_tiles, uint64_t avoided_tiles,
                       struct point focus)
{
    *field = (struct sparse_field){.grid = grid,
                                   .passable_tiles = passable_tiles,
                                   .avoided_tiles = avoided_tiles,
                                   .focus = focus,
                                   .block_columns =
                                       grid->width / (int)BLOCK_SIDE + 1};
    field->block_count =
        (size_t)field->block_columns * ((size_t)grid->height / BLOCK_SIDE + 1);
    field->blocks =
        (uint32_t **)alloc_zeroed(field->block_count, sizeof *field->blocks);
    VECTOR_PUSH(field->nodes) = (struct sparse_node){};
}

void sparse_field_free(struct sparse_field *field)
{
    for (size_t i = 0; i < field->block_count; i++)
        free(field->blocks[i]);
    free((void *)field->blocks);
    free(field->nodes.items);
    *field = (struct sparse_field){};
}

void sparse_field_add_source(struct sparse_field *field, struct point source)
{
    assert(!point_is_valid(field->focus) || !field->queued_count);
    if (!mask_has(field->passable_tiles, grid_get_kind(field->grid, source)))
        return;
    field->estimate = get_heuristic(field, source);
    relax_cell(field, source, 0);
}

/* Expands one queued cell with the lowest estimate. The heuristic is
 * consistent, so its distance is final. */
static void expand_next(struct sparse_field *restrict field)
{
    while (!field->buckets[field->estimate % SPARSE_BUCKET_COUNT])
        field->estimate++;
    int32_t *bucket = &field->buckets[field->estimate % SPARSE_BUCKET_COUNT];
    const struct sparse_node node = field->nodes.items[*bucket];
    field->nodes.items[*bucket].next = field->free_node;
    field->free_node = *bucket;
    *bucket = node.next;
    field->queued_count--;

    uint32_t *entry = get_entry(field, node.position);
    if (*entry & FINAL_BIT)
        return;
    *entry |= FINAL_BIT;
    const uint32_t distance = decode_distance(*entry);
    const struct grid *grid = field->grid;
    const int cell = grid_get_cell(grid, node.position);
#pragma GCC unroll 8
    for (int heading = 0; heading < HEADING_COUNT; heading++)
        if (grid_can_step(grid, field->passable_tiles, cell, heading) &&
            !mask_has(field->avoided_tiles,
                      grid->cells[cell + grid->offsets[heading]]))
            relax_cell(field, point_step(node.position, heading),
                       distance + (uint32_t)heading_get_length(heading));
}

uint32_t sparse_field_get(struct sparse_field *field, struct point position)
{
    const uint32_t *entry = get_entry(field, position);
    if (!*entry && !mask_has(field->passable_tiles & ~field->avoided_tiles,
                             grid_get_kind(field->grid, position)))
        return DISTANCE_UNREACHABLE;
    while (!(*entry & FINAL_BIT)) {
        if (!field->queued_count)
            return DISTANCE_UNREACHABLE;
        expand_next(field);
    }
    return decode_distance(*entry);
}

size_t sparse_field_get_size(const struct sparse_field *field)
{
    return field->block_count * sizeof *field->blocks +
           field->allocated_block_count * BLOCK_AREA * sizeof(uint32_t) +
           (size_t)field->nodes.capacity * sizeof *field->nodes.items;
}
