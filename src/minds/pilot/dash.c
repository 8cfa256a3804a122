#include "minds/pilot/dash.h"

#include "world/actions.h"

struct point get_dash_destination(const struct pilot_context *context,
                                  int heading)
{
    const struct world *world = context->world;
    const struct species *species = actor_get_species(world, context->self);
    struct point position = context->self->position;
    struct point destination = position;
    if (species->act.perform != perform_dash)
        return destination;
    for (int distance = 0, cell_count = 0;
         distance < DASH_MAX_DISTANCE && cell_count < DASH_CELLS &&
         grid_get_kind(context->tiles, destination) != TILE_EXIT &&
         grid_can_step(context->tiles, species->passable_tiles,
                       grid_get_cell(context->tiles, position), heading);
         distance++) {
        position = point_step(position, heading);
        if (!fov_contains(&context->player->fov, position) ||
            !world_get_actor_at(world, position)) {
            destination = position;
            cell_count++;
        } else if (!world->mechanics.has_hazards) {
            break;
        }
    }
    return destination;
}

bool is_dash_on_route(const struct pilot_context *context,
                      struct distance_field *route, int heading)
{
    const struct point from = context->self->position;
    const struct point to = get_dash_destination(context, heading);
    if (chebyshev_distance(from, to) < DASH_CELLS)
        return false;
    const uint32_t current = distance_field_get(
        route, grid_get_cell(route->grid, from), DISTANCE_UNREACHABLE);
    const uint32_t next =
        distance_field_get(route, grid_get_cell(route->grid, to), current);
    return next != DISTANCE_UNREACHABLE &&
           current - next >=
               (uint32_t)(DASH_CELLS * heading_get_length(heading)) &&
           (!next ||
            !mask_has(route->terminal_tiles, grid_get_kind(route->grid, to)));
}
