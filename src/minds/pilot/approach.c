#include "minds/pilot/approach.h"

#include "minds/pilot/cell_iterator.h"
#include "minds/pilot/evasion.h"
#include "minds/pilot/route.h"

constexpr int MAX_APPROACH_STEPS = 23;

struct point find_approach_position(const struct pilot_context *context,
                                    const struct actor *actor,
                                    position_predicate *is_suitable)
{
    struct cell_iterator cells =
        iterate_reachable_cells(context, MAX_APPROACH_STEPS);
    while (cell_iterator_advance(&cells))
        if (!is_terminal_cell(&cells) &&
            is_suitable(context, cells.position, actor))
            return cells.position;
    return NO_POINT;
}

unsigned move_to_approach_position(const struct pilot_context *context,
                                   struct point position,
                                   const struct actor *actor)
{
    struct distance_field *route = get_field_to_target(
        context->cache, context->world, context->player,
        point_is_valid(position) ? position : context->self->position);
    return evade_threats(
        context, route,
        follow_gradient(route, context->self->position, context->self->facing),
        actor);
}
