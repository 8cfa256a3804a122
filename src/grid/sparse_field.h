/* Shortest distances to a set of source cells, by reverse resumable A* (Silver,
 * 2005). Unlike a distance_field, it allocates only the blocks that the search
 * enters, so each actor can have its own field. Results are exact, independent
 * of the focus and of the query order. */
#ifndef GRID_SPARSE_FIELD_H
#define GRID_SPARSE_FIELD_H

#include "grid/distance_field.h"

/* Exceeds the largest increase of the A* estimate in one step. */
constexpr int SPARSE_BUCKET_COUNT = 256;

struct sparse_node {
    struct point position;
    int32_t next; /* index in `nodes` */
};

struct sparse_field {
    const struct grid *grid;
    uint64_t passable_tiles, avoided_tiles;
    struct point focus;
    int block_columns;
    uint32_t **blocks; /* row-major; nullptr until the search enters one */
    size_t block_count, allocated_block_count;
    uint32_t estimate; /* A* f-value of the current bucket */
    int queued_count;
    /* Linked lists in `nodes`, whose index 0 is the null node. */
    int32_t buckets[SPARSE_BUCKET_COUNT], free_node;
    VECTOR(struct sparse_node) nodes;
};

/* Paths cross `passable_tiles`, but enter `avoided_tiles` only at a source.
 * With a `focus` other than NO_POINT, the field takes a single source. A change
 * to the passability of `grid` invalidates the field. */
void sparse_field_init(struct sparse_field *field, const struct grid *grid,
                       uint64_t passable_tiles, uint64_t avoided_tiles,
                       struct point focus);
void sparse_field_free(struct sparse_field *field);

/* Call this before any query. A source on an impassable tile is ignored. */
void sparse_field_add_source(struct sparse_field *field, struct point source);

/* Returns the distance of `position`, which is inside the grid, or
 * DISTANCE_UNREACHABLE. */
uint32_t sparse_field_get(struct sparse_field *field, struct point position);

/* Returns the bytes that `field` has allocated. */
size_t sparse_field_get_size(const struct sparse_field *field);

#endif
