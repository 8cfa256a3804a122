#include "minds/pilot/plate.h"

#include "minds/pilot/cell_iterator.h"
#include "minds/pilot/route.h"
#include "world/mechanics/fixtures.h"
#include "world/mechanics/triggers.h"

/* Returns the closed portcullis nearest to the source of `field` on the route
 * from `position`, or NO_POINT. */
static struct point find_portcullis_on_route(struct distance_field *field,
                                             struct point position)
{
    struct point portcullis = NO_POINT;
    for (unsigned flags; (flags = follow_gradient(field, position, EAST));
         position = get_destination(position, flags))
        if (grid_get_kind(field->grid, position) == TILE_PORTCULLIS)
            portcullis = position;
    return portcullis;
}

static struct point
find_portcullis_before_goal(const struct pilot_context *context,
                            uint64_t goal_tiles, int max_steps)
{
    struct distance_field *field =
        get_field_from_player(context->cache, context->world, context->player);
    field->movement.passable |= BIT(TILE_PORTCULLIS);
    struct cell_iterator cells = iterate_field(field, max_steps);
    while (cell_iterator_advance(&cells))
        if (mask_has(goal_tiles, cells.kind))
            return find_portcullis_on_route(field, cells.position);
    return NO_POINT;
}

bool plan_plate(const struct pilot_context *context, uint64_t goal_tiles,
                int max_steps)
{
    const struct world *world = context->world;
    const struct fixture *portcullis = fixtures_find(
        world, find_portcullis_before_goal(context, goal_tiles, max_steps));
    if (!portcullis)
        return false;
    struct cell_iterator cells = iterate_reachable_cells(context, INT_MAX);
    while (cell_iterator_advance(&cells)) {
        const struct fixture *plate = cells.kind == TILE_PLATE
                                          ? fixtures_find(world, cells.position)
                                          : nullptr;
        if (plate && plate->group == portcullis->group) {
            pilot_set_aim(context, AIM_PLATE, cells.position);
            return true;
        }
    }
    return false;
}

bool should_leave_body_on_plate(const struct pilot_context *context,
                                const struct actor *host)
{
    const struct world *world = context->world;
    struct point position = context->self->position;
    const struct fixture *plate =
        grid_get_kind(context->tiles, position) == TILE_PLATE
            ? fixtures_find(world, position)
            : nullptr;
    if (!plate || !aim_has_route(context->memory))
        return false;
    struct distance_field *route = get_field_to_target(
        context->cache, world, context->player, context->memory->target);
    int step_count = 0;
    for (unsigned flags; (flags = follow_gradient(route, position, EAST));) {
        position = get_destination(position, flags);
        step_count++;
        const struct fixture *portcullis = fixtures_find(world, position);
        if (portcullis && portcullis->group == plate->group &&
            grid_get_kind(context->tiles, position) == TILE_OPEN_PORTCULLIS)
            return chebyshev_distance(host->position, position) < step_count ||
                   step_count *
                           actor_get_species(world, context->self)->move_ticks >
                       PORTCULLIS_DELAY_TICKS;
    }
    return false;
}
