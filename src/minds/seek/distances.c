#include "minds/seek/distances.h"

#include <assert.h>

/* Idle time since the last lookup after which a table is evicted first. */
constexpr int UNUSED_TICKS = 2 * TICKS_PER_SECOND;

struct goal_table {
    struct goal_table *next; /* with the same `goal_cell` */
    int goal_cell;
    int32_t last_used_tick;
    size_t byte_count;
    struct sparse_field field;
};

static void free_table(struct goal_tables *tables, struct goal_table *table)
{
    assert(tables->by_goal_cell);
    struct goal_table **link = &tables->by_goal_cell[table->goal_cell];
    while (*link != table)
        link = &(*link)->next;
    *link = table->next;
    tables->byte_count -= table->byte_count;
    sparse_field_free(&table->field);
    free(table);
}

void goal_tables_clear(struct goal_tables *tables)
{
    for (int i = 0; i < tables->tables.count; i++)
        free_table(tables, tables->tables.items[i]);
    free((void *)tables->tables.items);
    free((void *)tables->by_goal_cell);
    *tables = (struct goal_tables){.byte_limit = tables->byte_limit};
}

static void evict_unused_tables(struct goal_tables *tables, int32_t tick)
{
    int kept_count = 0;
    for (int i = 0; i < tables->tables.count; i++) {
        struct goal_table *table = tables->tables.items[i];
        if (tick - table->last_used_tick > UNUSED_TICKS)
            free_table(tables, table);
        else
            tables->tables.items[kept_count++] = table;
    }
    tables->tables.count = kept_count;
    tables->eviction_tick = tick;
}

/* Among tables in use, evicts the newest: access is cyclic, so evicting the
 * least recently used one would miss on every lookup. */
static void enforce_byte_limit(struct goal_tables *tables, int32_t tick)
{
    const size_t limit =
        tables->byte_limit ? tables->byte_limit : GOAL_TABLES_DEFAULT_LIMIT;
    if (tables->byte_count > limit && tables->eviction_tick != tick)
        evict_unused_tables(tables, tick);
    while (tables->byte_count > limit)
        free_table(tables, tables->tables.items[--tables->tables.count]);
}

static void add_exits(struct sparse_field *field, const struct world *world)
{
    for (int cell = 0, count = 0; count < world->tile_counts[TILE_EXIT]; cell++)
        if (world->tiles.cells[cell] == TILE_EXIT) {
            sparse_field_add_source(field,
                                    grid_get_position(&world->tiles, cell));
            count++;
        }
}

static struct goal_table *get_table(struct goal_tables *tables,
                                    const struct world *world,
                                    const struct actor *actor,
                                    struct point focus)
{
    const struct point goal = actor_get_goal(world, actor);
    const int goal_cell = grid_get_cell(&world->tiles, goal);
    const uint64_t passable_tiles =
        actor_get_species(world, actor)->passable_tiles;
    struct goal_table *table = tables->by_goal_cell[goal_cell];
    while (table && table->field.passable_tiles != passable_tiles)
        table = table->next;
    if (table)
        return table;

    table = alloc_zeroed(1, sizeof *table);
    table->goal_cell = goal_cell;
    table->next = tables->by_goal_cell[goal_cell];
    tables->by_goal_cell[goal_cell] = VECTOR_PUSH(tables->tables) = table;
    sparse_field_init(&table->field, &world->tiles, passable_tiles,
                      world->crowd_rules.has_open_exits ? BIT(TILE_EXIT) : 0,
                      point_is_valid(goal) ? focus : NO_POINT);
    if (point_is_valid(goal))
        sparse_field_add_source(&table->field, goal);
    else
        add_exits(&table->field, world);
    return table;
}

uint32_t get_goal_distance(struct goal_tables *tables,
                           const struct world *world, const struct actor *actor,
                           struct point position)
{
    if (tables->passability_revision != world->passability_revision ||
        !tables->by_goal_cell) {
        goal_tables_clear(tables);
        tables->passability_revision = world->passability_revision;
        tables->by_goal_cell = (struct goal_table **)alloc_zeroed(
            grid_get_cell_count(&world->tiles), sizeof *tables->by_goal_cell);
    }
    enforce_byte_limit(tables, world->tick);
    struct goal_table *table = get_table(tables, world, actor, position);
    const uint32_t distance = sparse_field_get(&table->field, position);
    table->last_used_tick = world->tick;
    tables->byte_count -= table->byte_count;
    table->byte_count = sizeof *table + sparse_field_get_size(&table->field);
    tables->byte_count += table->byte_count;
    return distance;
}

struct trip_costs compute_trip_costs(struct goal_tables *tables,
                                     const struct world *world)
{
    struct trip_costs costs = {};
    for (int i = 0; i < world->trips.count; i++) {
        const struct trip *trip = &world->trips.items[i];
        const struct actor *actor = &world->actors.items[i];
        if (!point_is_valid(trip->goal))
            continue;
        const int32_t end_tick = trip->arrival_tick == TRIP_NOT_ARRIVED
                                     ? world->tick
                                     : trip->arrival_tick;
        if (end_tick > trip->start_tick)
            costs.cost += end_tick - trip->start_tick;
        const uint32_t distance =
            get_goal_distance(tables, world, actor, trip->origin);
        if (distance != DISTANCE_UNREACHABLE)
            costs.bound += (int64_t)distance *
                           actor_get_species(world, actor)->move_ticks /
                           LENGTH_STRAIGHT;
    }
    return costs;
}
