/* Shortest distances from one source cell, computed lazily. Restarting a field
 * takes constant time. */
#ifndef GRID_DISTANCE_FIELD_H
#define GRID_DISTANCE_FIELD_H

#include "base/alloc.h"
#include "grid/grid.h"

constexpr uint32_t DISTANCE_UNREACHABLE = UINT32_MAX;

/* Exceeds the number of buckets that the longest move spans. */
constexpr int DISTANCE_BUCKET_COUNT = 4;

/* A zeroed value is valid input to distance_field_start(). */
struct distance_field {
    const struct grid *grid;
    struct movement_mask movement;
    uint64_t terminal_tiles;
    int source;
    uint32_t radius;        /* distances below this are final */
    uint32_t repair_radius; /* `radius` before a repair in progress, else 0 */
    int64_t node_count;     /* cells expanded since distance_field_start() */
    uint32_t base;          /* the value in `distances` for distance 0 */
    uint32_t *distances;    /* values below `base` are stale */
    size_t cell_count;
    VECTOR(int32_t) buckets[DISTANCE_BUCKET_COUNT];
};

/* Restarts `field` at cell `source`. Tiles in the mask `terminal_tiles` are
 * reached but not expanded. Each later change to `grid` requires
 * distance_field_repair() or a restart. */
void distance_field_start(struct distance_field *field, const struct grid *grid,
                          struct movement_mask movement,
                          uint64_t terminal_tiles, int source);
void distance_field_free(struct distance_field *field);

/* Finalizes the next bucket (LENGTH_STRAIGHT wide) and sets `*cells` to its
 * cells, valid until the next call. Returns their count, or -1 if the queue is
 * empty. */
int distance_field_expand(struct distance_field *field, const int32_t **cells);

/* Returns the distance to `cell` if it is below `limit`, otherwise
 * DISTANCE_UNREACHABLE. */
uint32_t distance_field_get(struct distance_field *field, int cell,
                            uint32_t limit);

/* Expands buckets while `*node_budget` is positive, subtracting their cell
 * counts from it. Returns true if the distance to `cell` is final. */
[[nodiscard]] bool distance_field_expand_to(struct distance_field *field,
                                            int cell, int64_t *node_budget);

/* Updates the distances after `cell` has changed from `old_kind`, to exactly
 * those of a new field. Returns false if the change may lengthen a path, or if
 * node_count passes `max_node_count`; the field must then be started again. */
[[nodiscard]] bool distance_field_repair(struct distance_field *field, int cell,
                                         int old_kind, int64_t max_node_count);

#endif
