#include "minds/perception.h"

#include <limits.h>

struct point
find_nearest_visible_point(const struct world *world, const struct actor *self,
                           const struct spatial_index *spatial_index,
                           uint64_t layers, int radius)
{
    struct point nearby[SPATIAL_INDEX_MAX_RESULTS];
    int count = spatial_index_query(spatial_index, layers, self->position,
                                    radius, nearby);
    while (count) {
        /* Sort key: squared distance - 1 in the high bits, index in the low 16.
         * Distance 0 wraps around and sorts last. */
        unsigned best_key = UINT_MAX;
        for (int i = 0; i < count; i++) {
            const unsigned key =
                ((unsigned)squared_distance(self->position, nearby[i]) - 1)
                    << 16 |
                (unsigned)i;
            best_key = key < best_key ? key : best_key;
        }
        /* NOLINTNEXTLINE(*ArrayBound): count > 0, so the index is valid */
        const struct point position = nearby[best_key & 0xffff];
        if (point_is_equal(position, self->position))
            break;
        if (has_line_of_sight(&world->tiles, world->rules.opaque_tiles,
                              self->position, position))
            return position;
        nearby[best_key & 0xffff] = nearby[--count];
    }
    return NO_POINT;
}

const struct actor *find_nearest_visible_actor(const struct world *world,
                                               const struct actor *self,
                                               uint64_t species_mask,
                                               int radius)
{
    const struct point position = find_nearest_visible_point(
        world, self, &world->actor_index, species_mask, radius);
    return point_is_valid(position) ? world_get_actor_at(world, position)
                                    : nullptr;
}

/* Returns `candidate` if it is visible and nearer to `self` than `nearest`,
 * which may be NO_POINT; otherwise `nearest`. */
static struct point select_nearer_visible(const struct world *world,
                                          const struct actor *self,
                                          struct point nearest,
                                          struct point candidate)
{
    return (!point_is_valid(nearest) ||
            squared_distance(self->position, candidate) <
                squared_distance(self->position, nearest)) &&
                   has_line_of_sight(&world->tiles, world->rules.opaque_tiles,
                                     self->position, candidate)
               ? candidate
               : nearest;
}

struct point find_nearest_visible_tile(const struct world *world,
                                       const struct actor *self, int kind,
                                       int radius)
{
    const struct point center = self->position;
    struct point nearest = NO_POINT;
    if (!world->tile_counts[kind])
        return NO_POINT;
    for (int ring = 1; ring <= radius; ring++) {
        if (point_is_valid(nearest) &&
            squared_distance(center, nearest) <= ring * ring)
            break;
        for (int dy = -ring; dy <= ring; dy++)
            for (int dx = -ring; dx <= ring;
                 dx += abs(dy) == ring ? 1 : 2 * ring) {
                const struct point position =
                    point_make(center.x + dx, center.y + dy);
                if (grid_contains(&world->tiles, position) &&
                    grid_get_kind(&world->tiles, position) == kind)
                    nearest =
                        select_nearer_visible(world, self, nearest, position);
            }
    }
    return nearest;
}

struct point find_nearest_visible_player(const struct world *world,
                                         const struct actor *self, int radius)
{
    struct point nearest = NO_POINT;
    for (int i = 0; i < world->player_count; i++) {
        const struct actor *body = player_get_body(world, &world->players[i]);
        if (body && body != self &&
            chebyshev_distance(self->position, body->position) <= radius)
            nearest =
                select_nearer_visible(world, self, nearest, body->position);
    }
    return nearest;
}

bool is_in_act_range(const struct ruleset *rules, const struct grid *tiles,
                     const struct act *act, struct point from,
                     struct point target)
{
    const int steps = chebyshev_distance(from, target);
    const int heading = heading_from_points(from, target);
    if (steps == 0 || steps > act->range)
        return false;
    if (!act->is_aimed && act->range > 1)
        return has_line_of_sight(tiles, rules->opaque_tiles, from, target);
    if (!point_is_aligned(from, target))
        return false;
    for (int i = 0; i < steps; i++, from = point_step(from, heading))
        if (!can_reach_adjacent(rules, tiles, from, heading))
            return false;
    return true;
}
