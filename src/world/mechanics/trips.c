#include "world/mechanics/trips.h"

#include "world/mechanics/goals.h"

#include <assert.h>

void actor_set_trip(struct world *world, const struct actor *actor,
                    struct trip trip)
{
    if (!world->trips.count && !point_is_valid(trip.goal))
        return;
    while (world->trips.count < world->actors.count)
        VECTOR_PUSH(world->trips) = NO_TRIP;
    world->trips.items[world_get_index(world, actor)] = trip;
}

void actor_set_goal(struct world *world, const struct actor *actor,
                    struct point goal)
{
    assert(grid_contains(&world->tiles, goal));
    const int32_t start_tick =
        world_is_ready(world, actor) ? world->tick : actor->ready_tick;
    const bool has_arrived = point_is_equal(goal, actor->position);
    actor_set_trip(world, actor,
                   (struct trip){goal, actor->position, start_tick,
                                 has_arrived ? start_tick : TRIP_NOT_ARRIVED});
}

struct trip_counts trips_count(const struct world *world)
{
    struct trip_counts counts = {};
    for (int i = 0; i < world->trips.count; i++) {
        const struct point goal = world->trips.items[i].goal;
        counts.total += point_is_valid(goal);
        counts.reached += point_is_equal(goal, world->actors.items[i].position);
    }
    return counts;
}

/* Gives `actor` a random other cell of the tile kind on which it stands, if the
 * map has one. */
static void renew_goal(struct world *world, const struct actor *actor)
{
    const struct grid *tiles = &world->tiles;
    const int kind = grid_get_kind(tiles, actor->position);
    if (world->tile_counts[kind] < 2)
        return;
    struct random random = {get_actor_priority(world, actor->id)};
    struct point goal;
    do {
        const int index =
            random_get_below(&random, tiles->width * tiles->height);
        goal = point_make(index % tiles->width, index / tiles->width);
    } while (grid_get_kind(tiles, goal) != kind ||
             point_is_equal(goal, actor->position));
    actor_set_goal(world, actor, goal);
    world->statistics.delivery_count++;
}

static void record_arrivals(struct world *world)
{
    for (int i = 0; i < world->trips.count; i++) {
        struct trip *trip = &world->trips.items[i];
        const struct actor *actor = &world->actors.items[i];
        if (!point_is_valid(trip->goal))
            continue;
        if (!point_is_equal(trip->goal, actor->position))
            trip->arrival_tick = TRIP_NOT_ARRIVED;
        else if (world->crowd_rules.renews_goals)
            renew_goal(world, actor);
        else if (trip->arrival_tick == TRIP_NOT_ARRIVED)
            trip->arrival_tick =
                world_is_ready(world, actor) ? world->tick : actor->ready_tick;
    }
}

/* A player's body stays on an exit that wins the world. */
static void remove_escaped_actors(struct world *world)
{
    /* Descending, because a removal moves the last actor to index i. */
    for (int i = world->actors.count - 1; i >= 0; i--) {
        struct actor *actor = &world->actors.items[i];
        if (grid_get_kind(&world->tiles, actor->position) != TILE_EXIT ||
            (world_is_player(world, actor) && goals_has_winning_exit(world)))
            continue;
        world->statistics.escape_count++;
        world_remove_actor(world, actor);
    }
}

void trips_update(struct world *world)
{
    record_arrivals(world);
    if (world->crowd_rules.has_open_exits)
        remove_escaped_actors(world);
}
