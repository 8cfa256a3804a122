/* Dijkstra's algorithm with a circular bucket queue. No edge is shorter than
 * BUCKET_WIDTH, so cells in one bucket cannot relax each other and need no
 * sorting. */
#include "grid/distance_field.h"

#include <string.h>

constexpr int BUCKET_WIDTH = LENGTH_STRAIGHT;

/* Stale values (below `base`) wrap around to more than any valid distance. */
static uint32_t get_tentative_distance(const struct distance_field *field,
                                       int cell)
{
    return field->distances[cell] - field->base;
}

static inline void relax_cell(struct distance_field *field, int cell,
                              uint32_t distance)
{
    const uint32_t old_distance = get_tentative_distance(field, cell);
    if (distance >= old_distance)
        return;
    field->distances[cell] = field->base + distance;
    const uint32_t bucket = distance / BUCKET_WIDTH;
    if (bucket != old_distance / BUCKET_WIDTH ||
        old_distance < field->repair_radius)
        VECTOR_PUSH(field->buckets[bucket % DISTANCE_BUCKET_COUNT]) = cell;
}

void distance_field_start(struct distance_field *field, const struct grid *grid,
                          struct movement_mask movement,
                          uint64_t terminal_tiles, int source)
{
    field->base += field->radius + DISTANCE_BUCKET_COUNT * BUCKET_WIDTH;
    if (field->cell_count != grid_get_cell_count(grid) ||
        field->base > INT32_MAX) {
        free(field->distances);
        field->cell_count = grid_get_cell_count(grid);
        field->distances =
            alloc_zeroed(field->cell_count, sizeof *field->distances);
        field->base = 1;
    }
    field->grid = grid;
    field->movement = movement;
    field->terminal_tiles = terminal_tiles;
    field->source = source;
    field->radius = 0;
    field->node_count = 0;
    for (int i = 0; i < DISTANCE_BUCKET_COUNT; i++)
        field->buckets[i].count = 0;
    relax_cell(field, source, 0);
}

void distance_field_free(struct distance_field *field)
{
    free(field->distances);
    for (int i = 0; i < DISTANCE_BUCKET_COUNT; i++)
        free(field->buckets[i].items);
    memset(field, 0, sizeof *field);
}

/* Equivalent to grid_can_step() for all headings, reading each neighbor
 * once. */
static inline void relax_steps(struct distance_field *restrict field, int cell,
                               uint32_t distance)
{
    const uint8_t *current = field->grid->cells + cell;
    const int stride = field->grid->stride;
    const uint64_t passable = field->movement.passable;
    const int orthogonal_offsets[] = {1, -stride, -1, stride};
    uint64_t kinds[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        kinds[i] = BIT(current[orthogonal_offsets[i]]);
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        if (kinds[i] & (passable | field->terminal_tiles))
            relax_cell(field, cell + orthogonal_offsets[i],
                       distance + LENGTH_STRAIGHT);
        const int diagonal_offset =
            orthogonal_offsets[i] + orthogonal_offsets[(i + 1) % 4];
        if (!((kinds[i] | kinds[(i + 1) % 4] | BIT(current[diagonal_offset])) &
              ~passable))
            relax_cell(field, cell + diagonal_offset,
                       distance + LENGTH_DIAGONAL);
    }
}

static void relax_leaps(struct distance_field *field, int cell,
                        uint32_t distance)
{
    const struct grid *grid = field->grid;
    /* Routes are followed towards the source, so a leap must be reversible. */
    if (!mask_has(field->movement.passable, grid->cells[cell]))
        return;
    for (int heading = 0; heading < HEADING_COUNT; heading++)
        if (grid_can_leap(grid, field->movement, cell, heading))
            relax_cell(field, cell + 2 * grid->offsets[heading],
                       distance + 2 * (uint32_t)heading_get_length(heading));
}

int distance_field_expand(struct distance_field *restrict field,
                          const int32_t **cells)
{
    int queued_count = 0;
    for (int i = 0; i < DISTANCE_BUCKET_COUNT; i++)
        queued_count += field->buckets[i].count;
    if (!queued_count)
        return -1;

    const uint32_t bucket =
        field->radius / BUCKET_WIDTH % DISTANCE_BUCKET_COUNT;
    int32_t *items = field->buckets[bucket].items;
    const int count = field->buckets[bucket].count;
    int finalized_count = 0;
    for (int i = 0; i < count; i++) {
        const int cell = items[i];
        const uint32_t distance = get_tentative_distance(field, cell);
        if (distance < field->radius)
            continue; /* already finalized in an earlier bucket */
        items[finalized_count++] = cell;
        if (mask_has(field->terminal_tiles, field->grid->cells[cell]) &&
            distance > 0)
            continue;
        relax_steps(field, cell, distance);
        if (field->movement.leapable)
            relax_leaps(field, cell, distance);
    }
    field->buckets[bucket].count = 0;
    field->radius += BUCKET_WIDTH;
    field->node_count += finalized_count;
    *cells = items;
    return finalized_count;
}

uint32_t distance_field_get(struct distance_field *field, int cell,
                            uint32_t limit)
{
    const int32_t *cells;
    while (get_tentative_distance(field, cell) >= field->radius)
        if (field->radius >= limit || distance_field_expand(field, &cells) < 0)
            return DISTANCE_UNREACHABLE;
    const uint32_t distance = get_tentative_distance(field, cell);
    return distance < limit ? distance : DISTANCE_UNREACHABLE;
}

bool distance_field_expand_to(struct distance_field *field, int cell,
                              int64_t *node_budget)
{
    const int32_t *cells;
    while (get_tentative_distance(field, cell) >= field->radius) {
        if (*node_budget <= 0)
            return false;
        const int count = distance_field_expand(field, &cells);
        if (count < 0)
            break;
        *node_budget -= count;
    }
    return true;
}

/* Expands the finalized `cell` again, and propagates every decrease up to the
 * radius. Decreases beyond the radius join the frontier. */
static void propagate_from(struct distance_field *field, int cell,
                           int64_t max_node_count)
{
    typeof(field->buckets) frontier;
    memcpy(frontier, field->buckets, sizeof frontier);
    memset(field->buckets, 0, sizeof frontier);
    const uint32_t first_bucket =
        get_tentative_distance(field, cell) / BUCKET_WIDTH;
    field->repair_radius = field->radius;
    field->radius = first_bucket * BUCKET_WIDTH;
    VECTOR_PUSH(field->buckets[first_bucket % DISTANCE_BUCKET_COUNT]) = cell;
    const int32_t *cells;
    while (field->radius < field->repair_radius &&
           field->node_count <= max_node_count)
        if (distance_field_expand(field, &cells) < 0)
            break;
    field->radius = field->repair_radius;
    field->repair_radius = 0;
    for (int bucket = 0; bucket < DISTANCE_BUCKET_COUNT; bucket++) {
        for (int i = 0; i < field->buckets[bucket].count; i++)
            VECTOR_PUSH(frontier[bucket]) = field->buckets[bucket].items[i];
        free(field->buckets[bucket].items);
    }
    memcpy(field->buckets, frontier, sizeof frontier);
}

bool distance_field_repair(struct distance_field *field, int cell, int old_kind,
                           int64_t max_node_count)
{
    const struct grid *grid = field->grid;
    const int new_kind = grid->cells[cell];
    const int passable_change = mask_has(field->movement.passable, new_kind) -
                                mask_has(field->movement.passable, old_kind);
    const int leapable_change = mask_has(field->movement.leapable, new_kind) -
                                mask_has(field->movement.leapable, old_kind);
    if (passable_change < 0 || leapable_change < 0 ||
        mask_has(field->terminal_tiles, new_kind) !=
            mask_has(field->terminal_tiles, old_kind))
        return false;
    if (!passable_change && !leapable_change)
        return true;
    /* Every new move starts within one move of `cell`. */
    const struct point center = grid_get_position(grid, cell);
    const int range = field->movement.leapable ? 2 : 1;
    for (int dy = -range; dy <= range; dy++) {
        for (int dx = -range; dx <= range; dx++) {
            const struct point start = point_make(center.x + dx, center.y + dy);
            if (grid_contains(grid, start) &&
                get_tentative_distance(field, grid_get_cell(grid, start)) <
                    field->radius)
                propagate_from(field, grid_get_cell(grid, start),
                               max_node_count);
        }
    }
    return field->node_count <= max_node_count;
}
