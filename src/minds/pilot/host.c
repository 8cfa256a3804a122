#include "minds/pilot/host.h"

#include "minds/pilot/approach.h"
#include "minds/pilot/attack.h"

#include "world/spirit.h"

#include <limits.h>

const struct actor *find_visible_host(const struct pilot_context *context)
{
    const struct world *world = context->world;
    const struct point target = context->memory->target;
    struct point nearby[SPATIAL_INDEX_MAX_RESULTS];
    const int count =
        spatial_index_query(&world->actor_index, BIT(context->memory->subject),
                            target, HOST_SEARCH_RADIUS, nearby);
    const struct actor *host = nullptr;
    int best_distance = INT_MAX;
    for (int i = 0; i < count; i++) {
        const int distance = squared_distance(target, nearby[i]);
        if (distance < best_distance &&
            fov_contains(&context->player->fov, nearby[i]) &&
            !world_is_player(world, world_get_actor_at(world, nearby[i]))) {
            best_distance = distance;
            host = world_get_actor_at(world, nearby[i]);
        }
    }
    return host;
}

void aim_at_host(const struct pilot_context *context, int species, int obstacle,
                 struct point host_position, struct point hop_position)
{
    context->memory->subject = (uint8_t)species;
    context->memory->obstacle = (uint8_t)obstacle;
    pilot_set_aim(context, AIM_HOST, host_position);
    if (find_visible_host(context))
        context->memory->pilot_bits |= HOST_VISIBLE_BIT;
    else
        context->memory->target = hop_position;
}

/* Returns true if, from `position`, the pilot can hop into `host` or, if it
 * cannot be entered yet, attack it. */
static bool is_approach_position(const struct pilot_context *context,
                                 struct point position,
                                 const struct actor *host)
{
    const struct act *act =
        &actor_get_species(context->world, context->self)->act;
    const bool is_too_close =
        act->is_aimed
            ? chebyshev_distance(position, host->position) < MIN_FIRING_STEPS
            : host->state == STATE_WINDUP && !act->max_daze_size;
    if (!player_can_enter(context->world, context->player, host))
        return get_attack_flags_from(context, position, host) &&
               !get_terrain_kill_flags(context, position, host) &&
               (!is_too_close ||
                context->memory->stall_cost >= LAST_SEEN_COST_LIMIT);
    return point_is_within(position, host->position,
                           player_get_hop_range(context->player)) &&
           (point_is_equal(position, context->self->position) ||
            has_line_of_sight(context->tiles,
                              context->world->rules.opaque_tiles, position,
                              host->position));
}

/* Returns flags that change the facing towards `host`. A change of facing
 * reselects the mark, preferring actors ahead. */
static unsigned turn_to_mark(const struct pilot_context *context,
                             const struct actor *host)
{
    const struct actor *self = context->self;
    const int heading = heading_from_points(self->position, host->position);
    const int turn_direction =
        get_random_bits(context->world, self) & 1 ? 1 : -1;
    return heading_to_flags(heading == self->facing
                                ? heading_rotate(heading, turn_direction)
                                : heading);
}

unsigned approach_host(const struct pilot_context *context,
                       const struct actor *host)
{
    const struct world *world = context->world;
    const struct actor *mark = player_get_mark(world, context->player);
    const bool is_marked =
        mark && mark->species == host->species &&
        chebyshev_distance(mark->position, host->position) <= 1;
    if (is_marked && world->tick >= context->player->hop_ready_tick)
        return FLAG_HOP;

    const struct point approach_position =
        find_approach_position(context, host, is_approach_position);
    if (point_is_equal(approach_position, context->self->position) &&
        !is_marked) {
        if (!player_can_enter(context->world, context->player, host))
            return get_attack_flags(context, host);
        return turn_to_mark(context, host);
    }
    /* A host in sight may be a long walk away. */
    const bool is_distant =
        !point_is_valid(approach_position) && context->memory->aim == AIM_HOST;
    return move_to_approach_position(
        context, is_distant ? host->position : approach_position, host);
}
