#include "world/spawn.h"

#include "grid/distance_field.h"
#include "world/nests.h"

constexpr int MAX_EXTRA_MEMBERS = 2;
constexpr int WAITING_DISTANCE = 3;

struct point find_nearest_free_position(const struct world *world, int species,
                                        struct point origin,
                                        uint64_t crossed_tiles)
{
    const struct movement_mask movement = {
        .passable =
            (world->rules.species[species].passable_tiles | crossed_tiles) &
            ~BIT(TILE_EXIT)};
    struct distance_field distances = {};
    struct point nearest = NO_POINT;
    const int32_t *cells;
    distance_field_start(&distances, &world->tiles, movement, 0,
                         grid_get_cell(&world->tiles, origin));
    for (int count; !point_is_valid(nearest) &&
                    (count = distance_field_expand(&distances, &cells)) >= 0;)
        for (int i = 0; i < count && !point_is_valid(nearest); i++) {
            const struct point position =
                grid_get_position(&world->tiles, cells[i]);
            if (world_can_place(world, species, position))
                nearest = position;
        }
    distance_field_free(&distances);
    return nearest;
}

struct actor *spawn_actor_near(struct world *world, int species,
                               struct point origin, int heading)
{
    const int cell = grid_get_cell(&world->tiles, origin);
    struct point position = origin;
    for (int attempt = 0; !world_can_place(world, species, position);
         attempt++) {
        if (attempt == HEADING_COUNT)
            return nullptr;
        const int step_heading = heading_rotate(heading, attempt);
        if (grid_can_step(&world->tiles,
                          world->rules.species[species].passable_tiles, cell,
                          step_heading))
            position = point_step(origin, step_heading);
    }
    if (!world_can_add_actor(world))
        return nullptr;
    struct actor *child = world_add_actor(world, species, position);
    world_emit_event(world, EVENT_BORN, child, nullptr);
    return child;
}

bool spawn_nest_member(struct world *world, const struct nest *nest)
{
    struct actor *member =
        spawn_actor_near(world, nest->species, nest->position, EAST);
    if (member)
        nests_set_membership(world, member, nest->position);
    if (member && nest->mind)
        actor_set_mind(member, nest->mind);
    return member;
}

/* Returns true if `nest` is below `target_count`, or has no actor of its
 * species in range and fewer than MAX_EXTRA_MEMBERS above that count. */
static bool needs_new_member(const struct world *world, const struct nest *nest)
{
    if (nest->member_count < nest->target_count)
        return true;
    if (!nest->target_count ||
        nest->member_count >= nest->target_count + MAX_EXTRA_MEMBERS)
        return false;
    struct point nearby[SPATIAL_INDEX_MAX_RESULTS];
    const int count =
        spatial_index_query(&world->actor_index, BIT(nest->species),
                            nest->position, NEST_RANGE, nearby);
    for (int i = 0; i < count; i++)
        if (!world_is_player(world, world_get_actor_at(world, nearby[i])) &&
            nests_is_in_range(world, nest->position, nearby[i]))
            return false;
    return true;
}

/* Returns true if, under `mechanics.has_mercy`, a player waits beside `nest`
 * for a harmless host. Ahead of a flood, none has time to wait. */
static bool has_waiting_player(const struct world *world,
                               const struct nest *nest)
{
    if (!world->mechanics.has_mercy ||
        world->rules.species[nest->species].prey_mask)
        return false;
    if (world->mechanics.flood_tile)
        return true;
    for (int i = 0; i < world->player_count; i++) {
        const struct actor *body = player_get_body(world, &world->players[i]);
        if (body && player_is_active(&world->players[i]) &&
            point_is_within(body->position, nest->position, WAITING_DISTANCE))
            return true;
    }
    return false;
}

void respawn_at_nests(struct world *world)
{
    if (world->tick % TICKS_PER_SECOND != 0)
        return;
    for (int i = 0; i < world->nests.count; i++) {
        struct nest *nest = &world->nests.items[i];
        if (!needs_new_member(world, nest)) {
            nest->wait_seconds = 0;
        } else if (nest->wait_seconds < NEST_RESPAWN_SECONDS &&
                   !(nest->wait_seconds && has_waiting_player(world, nest))) {
            nest->wait_seconds++;
        } else {
            /* A nest with a mind of its own restocks in one wave. */
            while (spawn_nest_member(world, nest)) {
                nest->wait_seconds = 0;
                if (!nest->mind || nest->member_count >= nest->target_count)
                    break;
            }
        }
    }
}
