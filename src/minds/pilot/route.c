#include "minds/pilot/route.h"

#include "minds/aim.h"
#include "minds/path_cache.h"

/* Maximum excess of a host's target distance over the pilot's. */
constexpr int MAX_HOST_SETBACK = 10 * LENGTH_STRAIGHT;

struct point get_destination(struct point from, unsigned flags)
{
    const struct point next = point_step(from, flags_to_heading(flags));
    return flags & FLAG_ACT ? point_step(next, flags_to_heading(flags)) : next;
}

/* Returns true if moving `cells` cells along `heading` from `cell` follows a
 * shortest route. */
static bool is_on_shortest_route(struct distance_field *route, int cell,
                                 uint32_t distance, int heading, int cells)
{
    const struct grid *grid = route->grid;
    const int to = cell + cells * grid->offsets[heading];
    const uint32_t length = (uint32_t)(cells * heading_get_length(heading));
    const bool is_possible =
        cells == 1
            ? grid_can_step(grid, route->movement.passable, cell, heading)
            : grid_can_leap(grid, route->movement, cell, heading);
    return is_possible && distance >= length &&
           (distance == length ||
            !mask_has(route->terminal_tiles, grid->cells[to])) &&
           distance_field_get(route, to, distance) == distance - length;
}

unsigned follow_gradient(struct distance_field *route, struct point from,
                         int facing)
{
    const int cell = grid_get_cell(route->grid, from);
    const uint32_t distance =
        distance_field_get(route, cell, DISTANCE_UNREACHABLE);
    for (int cells = 1; cells <= 2 && distance != DISTANCE_UNREACHABLE;
         cells++) {
        for (int rotation = 0; rotation < HEADING_COUNT; rotation++) {
            const int heading = heading_rotate(facing, rotation);
            if (is_on_shortest_route(route, cell, distance, heading, cells))
                return heading_to_flags(heading) | (cells == 2 ? FLAG_ACT : 0);
        }
    }
    return 0;
}

bool pilot_expand_route(const struct world *world, const struct player *player,
                        struct mind_cache *cache, struct point target,
                        int64_t *node_budget)
{
    return distance_field_expand_to(
        get_field_to_target(cache, world, player, target),
        grid_get_cell(&world->tiles, player_get_body(world, player)->position),
        node_budget);
}

/* Returns true if an actor with `movement` can make the move of `flags`, or
 * cover the same cells by steps. */
static bool can_repeat_move(const struct grid *tiles,
                            struct movement_mask movement, struct point from,
                            unsigned flags)
{
    const int cell = grid_get_cell(tiles, from);
    const int heading = flags_to_heading(flags);
    const uint64_t passable = movement.passable | BIT(TILE_UNSEEN);
    if (!(flags & FLAG_ACT))
        return grid_can_step(tiles, passable, cell, heading);
    return (movement.leapable &&
            grid_can_leap(tiles, movement, cell, heading)) ||
           (grid_can_step(tiles, passable, cell, heading) &&
            grid_can_step(tiles, passable, cell + tiles->offsets[heading],
                          heading));
}

bool can_host_follow_route(const struct pilot_context *context,
                           const struct actor *host)
{
    const struct point target = context->memory->target;
    if (!aim_has_route(context->memory))
        return false;
    struct distance_field *route = get_field_to_target(
        context->cache, context->world, context->player, target);
    const uint32_t own_distance = distance_field_get(
        route, grid_get_cell(context->tiles, context->self->position),
        DISTANCE_UNREACHABLE);
    if (own_distance == DISTANCE_UNREACHABLE ||
        distance_field_get(route, grid_get_cell(context->tiles, host->position),
                           own_distance + MAX_HOST_SETBACK) ==
            DISTANCE_UNREACHABLE)
        return false;
    const struct movement_mask movement =
        species_get_movement_mask(actor_get_species(context->world, host));
    struct point position = host->position;
    for (int i = 0; i < MAX_CHECKED_MOVES; i++) {
        const unsigned flags = follow_gradient(route, position, host->facing);
        if (!flags) /* at the target, or next to one that is impassable */
            return true;
        if (!can_repeat_move(context->tiles, movement, position, flags))
            return false;
        position = get_destination(position, flags);
    }
    return false;
}

int pilot_get_route(const struct world *world, const struct player *player,
                    struct mind_cache *cache, struct point *cells,
                    int max_count)
{
    const struct actor *body = player_get_body(world, player);
    /* A pending route may have another target, and must not be evicted. */
    if (!body || get_player_searches(cache, world, player)->is_pending ||
        !aim_has_route(&body->memory) ||
        !grid_contains(&world->tiles, body->memory.target) ||
        !pilot_expand_route(world, player, cache, body->memory.target,
                            &(int64_t){SLICE_NODE_BUDGET}))
        return 0;

    struct distance_field *route =
        get_field_to_target(cache, world, player, body->memory.target);
    struct point position = body->position;
    int count = 0;
    for (int facing = body->facing; count < max_count; count++) {
        const unsigned flags = follow_gradient(route, position, facing);
        if (!flags)
            break;
        facing = flags_to_heading(flags);
        cells[count] = position = get_destination(position, flags);
    }
    return count;
}
