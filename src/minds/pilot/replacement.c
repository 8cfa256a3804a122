#include "minds/pilot/replacement.h"

#include "minds/path_cache.h"
#include "minds/pilot/duel.h"
#include "minds/pilot/knowledge.h"
#include "minds/pilot/plate.h"
#include "minds/pilot/route.h"
#include "world/mechanics/allies.h"
#include "world/mechanics/burnout.h"
#include "world/mechanics/perk_effects.h"
#include "world/mechanics/seals.h"
#include "world/spirit.h"

#include <limits.h>

/* Remaining percentage of the burnout time at which each urgency starts. */
constexpr int CONVENIENT_PERCENT = 40;
constexpr int SOON_PERCENT = 25;

constexpr int NEAR_EXIT_STEPS = 4; /* an exit resets the burnout timer */
constexpr int SLOW_MOVE_TICKS = 6;
/* In route distance: a host of equal speed must be this far ahead, and a faster
 * one may be this far behind. */
constexpr int MIN_SHORTCUT_GAIN = 3 * LENGTH_STRAIGHT;
constexpr int FASTER_HOST_SETBACK = 2 * LENGTH_STRAIGHT;
/* Within this radius of a threat, the pilot reserves its hop for an escape. */
constexpr int SAFE_HOP_RADIUS = 6;
constexpr int DANGER_RADIUS = 2;
/* Stall cost at which the approach of a host is abandoned. */
constexpr int REPLACEMENT_COST_LIMIT = 200;

enum urgency {
    URGENCY_NONE,
    URGENCY_CONVENIENT, /* hop if a suitable host is already marked */
    URGENCY_SOON,       /* approach a suitable host */
    URGENCY_IMMEDIATE   /* approach any host */
};

static bool is_slow(const struct pilot_context *context,
                    const struct actor *actor)
{
    return actor_get_species(context->world, actor)->move_ticks >=
               SLOW_MOVE_TICKS &&
           !player_has_perk(context->player, PERK_SNAP);
}

static bool is_burnout_within(const struct pilot_context *context, int percent)
{
    const int ticks =
        burnout_get_remaining_ticks(context->world, context->player);
    return ticks != BURNOUT_NEVER &&
           100 * ticks < percent * burnout_get_duration(context->world,
                                                        context->self->species);
}

/* Returns true if a visible predator of `actor` that is not dazed is within
 * `radius` of it. */
static bool is_threatened(const struct pilot_context *context,
                          const struct actor *actor, int radius)
{
    const struct world *world = context->world;
    struct actor_list visible;
    list_visible_actors(context, &visible);
    for (int i = 0; i < visible.count; i++) {
        const struct actor *other = visible.items[i];
        if (other->state != STATE_DAZED &&
            point_is_within(actor->position, other->position, radius) &&
            !actors_are_friends(world, context->self, other) &&
            (other->player_number ||
             mask_has(actor_get_species(world, other)->prey_mask,
                      actor->species)))
            return true;
    }
    return false;
}

static bool is_in_duel(const struct mind_state *memory)
{
    return memory->aim == AIM_DUEL || memory->aim == AIM_WAIT_NEAR_EXIT;
}

/* Returns true if a hop would renew haste or the ward, or daze a threat. */
static bool is_hop_perk_ready(const struct pilot_context *context)
{
    const struct player *player = context->player;
    return (player_has_perk(player, PERK_LONG_HOP) &&
            context->world->tick >= player->haste_end_tick) ||
           (player_has_perk(player, PERK_WARD) && !player->has_ward) ||
           (is_shockwave_ready(context->world, player) &&
            is_threatened(context, context->self, SHOCKWAVE_RADIUS));
}

static bool is_in_danger(const struct pilot_context *context)
{
    return actor_is_hurt(context->world, context->self) &&
           is_threatened(context, context->self, DANGER_RADIUS);
}

static enum urgency get_urgency(const struct pilot_context *context)
{
    const struct world *world = context->world;
    const struct actor *self = context->self;
    const int ticks = burnout_get_remaining_ticks(world, context->player);
    const bool is_weakened =
        actor_is_hurt(world, self) || is_slow(context, self);
    if (context->player->is_rival)
        return actor_is_hurt(world, self) || !can_damage_opponent(context, self)
                   ? URGENCY_SOON
                   : URGENCY_NONE;
    if (ticks == BURNOUT_NEVER)
        return is_weakened && world->has_fog ? URGENCY_CONVENIENT
                                             : URGENCY_NONE;
    if (context->memory->aim == AIM_EXIT &&
        chebyshev_distance(self->position, context->memory->target) <=
            NEAR_EXIT_STEPS)
        return URGENCY_NONE;
    if (ticks == 0)
        return URGENCY_IMMEDIATE;

    if (is_burnout_within(context, SOON_PERCENT))
        return URGENCY_SOON;
    if (is_in_danger(context))
        return URGENCY_SOON;
    /* The plan for a gate may rely on the current species. */
    if (context->memory->aim == AIM_HOST)
        return URGENCY_NONE;
    if (is_in_duel(context->memory))
        return actor_is_hurt(world, self) || !can_damage_opponent(context, self)
                   ? URGENCY_SOON
                   : URGENCY_NONE;
    if (is_weakened)
        return URGENCY_SOON;
    /* Mercy applies only at full health. */
    return is_burnout_within(context, CONVENIENT_PERCENT) ||
                   self->health < actor_get_species(world, self)->max_health ||
                   is_hop_perk_ready(context)
               ? URGENCY_CONVENIENT
               : URGENCY_NONE;
}

static bool is_suitable_host(const struct pilot_context *context,
                             const struct actor *host, enum urgency urgency)
{
    const struct world *world = context->world;
    const int aim = context->memory->aim;
    if (!player_can_enter(world, context->player, host) ||
        (urgency != URGENCY_IMMEDIATE &&
         flood_get_lead(world, host->position) < MIN_HOST_LEAD))
        return false;
    if (urgency == URGENCY_IMMEDIATE)
        return true;
    if (context->player->is_rival)
        return can_damage_opponent(context, host) && !host->player_number &&
               (host->health > context->self->health ||
                !can_damage_opponent(context, context->self));
    if (actor_is_hurt(world, host) &&
        !player_has_perk(context->player, PERK_MEND))
        return false;
    if (is_in_danger(context))
        return true;
    if (urgency == URGENCY_CONVENIENT && !is_hop_perk_ready(context) &&
        is_threatened(context, host, DANGER_RADIUS))
        return false;
    const bool is_capable = is_in_duel(context->memory)
                                ? can_damage_opponent(context, host)
                                : !is_slow(context, host);
    return (is_capable || is_burnout_within(context, SOON_PERCENT)) &&
           (aim == AIM_WAIT || can_host_follow_route(context, host));
}

static const struct actor *
find_nearest_suitable_host(const struct pilot_context *context,
                           enum urgency urgency)
{
    struct actor_list visible;
    list_visible_actors(context, &visible);
    const struct actor *nearest = nullptr;
    int min_distance = INT_MAX;
    for (int i = 0; i < visible.count; i++) {
        const int distance = squared_distance(context->self->position,
                                              visible.items[i]->position);
        if (distance < min_distance &&
            is_suitable_host(context, visible.items[i], urgency)) {
            min_distance = distance;
            nearest = visible.items[i];
        }
    }
    return nearest;
}

bool is_replacement_timed_out(const struct mind_state *memory)
{
    return memory->stall_cost >= REPLACEMENT_COST_LIMIT;
}

/* Returns true if a hop into `host` saves time on the current route. Without
 * burnout, a body may be irreplaceable. */
static bool is_shortcut(const struct pilot_context *context,
                        const struct actor *host)
{
    const struct world *world = context->world;
    const struct mind_state *memory = context->memory;
    const int tick_gain = actor_get_species(world, context->self)->move_ticks -
                          actor_get_species(world, host)->move_ticks;
    if (burnout_get_remaining_ticks(world, context->player) == BURNOUT_NEVER ||
        !aim_has_route(memory) || memory->aim == AIM_HOST ||
        is_in_duel(memory) || tick_gain < 0 ||
        is_threatened(context, context->self, SAFE_HOP_RADIUS) ||
        is_threatened(context, host, SAFE_HOP_RADIUS))
        return false;
    struct distance_field *route = get_field_to_target(
        context->cache, world, context->player, memory->target);
    const uint32_t own_distance = distance_field_get(
        route, grid_get_cell(context->tiles, context->self->position),
        DISTANCE_UNREACHABLE);
    if (own_distance == DISTANCE_UNREACHABLE)
        return false;
    const int max_distance =
        (int)own_distance +
        (tick_gain ? FASTER_HOST_SETBACK : -MIN_SHORTCUT_GAIN);
    return max_distance >= 0 &&
           distance_field_get(
               route, grid_get_cell(context->tiles, host->position),
               (uint32_t)max_distance + 1) != DISTANCE_UNREACHABLE;
}

void select_replacement_host(const struct pilot_context *context)
{
    const struct world *world = context->world;
    struct mind_state *memory = context->memory;
    if (world->tick < context->player->hop_ready_tick)
        return;
    const struct actor *host = player_get_mark(world, context->player);
    if (host && is_capture_counted(world, host) &&
        !actor_is_hurt(world, host)) {
        memory->subject = host->species;
        pilot_set_aim(context, AIM_FRESH_HOST, host->position);
        return;
    }
    const bool should_hold_plate =
        host && should_leave_body_on_plate(context, host);
    enum urgency urgency = get_urgency(context);
    if (urgency == URGENCY_NONE &&
        (should_hold_plate || (host && is_shortcut(context, host))))
        urgency = URGENCY_CONVENIENT;
    if (urgency == URGENCY_NONE ||
        (memory->aim == AIM_DETOUR && urgency != URGENCY_IMMEDIATE))
        return;
    if (host && !is_suitable_host(context, host, urgency))
        host = nullptr;
    if (!host && urgency >= URGENCY_SOON &&
        memory->stall_cost < REPLACEMENT_COST_LIMIT / 2)
        host = find_nearest_suitable_host(context, urgency);
    /* Without burnout a hop is optional, and reversible only at a nest. */
    if (!host ||
        (!world->mechanics.burnout_seconds && !should_hold_plate &&
         (memory->aim == AIM_HOST || !has_seen_tile(context, TILE_NEST))))
        return;
    memory->subject = host->species;

    pilot_set_aim(context, AIM_FRESH_HOST, host->position);
}
