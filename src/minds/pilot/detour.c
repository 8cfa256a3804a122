#include "minds/pilot/detour.h"

#include "minds/aim.h"
#include "minds/pilot/cell_iterator.h"
#include "minds/pilot/route.h"

constexpr int RETREAT_STEPS = 8;
/* Radius of the window that is searched for a detour. */
constexpr int DETOUR_RADIUS = 48;
constexpr int MIN_DETOUR_PROGRESS = 8 * LENGTH_STRAIGHT;

/* Copies the known tiles around the pilot to `window`, with visible actors as
 * walls. */
static void copy_window(const struct pilot_context *context,
                        struct grid *window, struct point corner)
{
    const int window_size = 2 * DETOUR_RADIUS + 1;
    grid_init(window, window_size, window_size, TILE_WALL, TILE_WALL);
    for (int y = 0; y < window_size; y++) {
        for (int x = 0; x < window_size; x++) {
            const struct point position =
                point_make(corner.x + x, corner.y + y);
            if (grid_contains(context->tiles, position) &&
                (point_is_equal(position, context->self->position) ||
                 !fov_contains(&context->player->fov, position) ||
                 !world_get_actor_at(context->world, position)))
                window->cells[grid_get_cell(window, point_make(x, y))] =
                    (uint8_t)grid_get_kind(context->tiles, position);
        }
    }
}

static uint32_t get_route_distance(struct distance_field *route,
                                   struct point corner, struct point position,
                                   uint32_t limit)
{
    const struct point map_position =
        point_make(corner.x + position.x, corner.y + position.y);
    return distance_field_get(route, grid_get_cell(route->grid, map_position),
                              limit);
}

/* Returns the nearest window position that is the target or over
 * MIN_DETOUR_PROGRESS closer to it, or NO_POINT. */
static struct point find_cell_past_obstacle(struct distance_field *detour_field,
                                            struct distance_field *route,
                                            struct point corner,
                                            uint32_t current_distance)
{
    const uint32_t distance_limit = current_distance > MIN_DETOUR_PROGRESS
                                        ? current_distance - MIN_DETOUR_PROGRESS
                                        : 1;
    struct cell_iterator cells = iterate_field(detour_field, INT_MAX);
    while (cell_iterator_advance(&cells))
        if (get_route_distance(route, corner, cells.position, distance_limit) !=
            DISTANCE_UNREACHABLE)
            return cells.position;
    return NO_POINT;
}

/* The distance to the target rises along a detour to a maximum. From the next
 * cell on, the shortest route follows the detour, so that cell is the
 * waypoint. */
bool plan_detour(const struct pilot_context *context,
                 struct distance_field *route)
{
    const struct point self = context->self->position;
    const struct point corner =
        point_make(self.x - DETOUR_RADIUS, self.y - DETOUR_RADIUS);
    struct grid window;
    struct distance_field detour_field = {};
    copy_window(context, &window, corner);
    distance_field_start(
        &detour_field, &window, route->movement, route->terminal_tiles,
        grid_get_cell(&window, point_make(DETOUR_RADIUS, DETOUR_RADIUS)));
    uint32_t max_distance = distance_field_get(
        route, grid_get_cell(context->tiles, self), DISTANCE_UNREACHABLE);
    struct point position =
        find_cell_past_obstacle(&detour_field, route, corner, max_distance);
    struct point waypoint = NO_POINT;
    for (unsigned flags;
         point_is_valid(position) &&
         (flags = follow_gradient(&detour_field, position, EAST));) {
        const struct point previous = get_destination(position, flags);
        const uint32_t distance =
            get_route_distance(route, corner, previous, DISTANCE_UNREACHABLE);
        if (distance > max_distance) {
            max_distance = distance;
            waypoint = point_make(corner.x + position.x, corner.y + position.y);
        }
        position = previous;
    }
    distance_field_free(&detour_field);
    grid_free(&window);
    if (point_is_valid(waypoint))
        pilot_set_aim(context, AIM_DETOUR, waypoint);
    return point_is_valid(waypoint);
}

void plan_retreat(const struct pilot_context *context,
                  struct distance_field *route)
{
    uint32_t max_distance = 0;
    struct cell_iterator cells =
        iterate_reachable_cells(context, RETREAT_STEPS);
    while (cell_iterator_advance(&cells)) {
        if (is_terminal_cell(&cells))
            continue;
        const uint32_t distance =
            distance_field_get(route, cells.cell, DISTANCE_UNREACHABLE);
        if (distance > max_distance) {
            max_distance = distance;
            pilot_set_aim(context, AIM_DETOUR, cells.position);
        }
    }
}
