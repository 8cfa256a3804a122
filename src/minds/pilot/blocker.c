#include "minds/pilot/blocker.h"

#include "minds/pilot/attack.h"
#include "minds/pilot/detour.h"
#include "minds/pilot/host.h"
#include "minds/pilot/route.h"
#include "minds/pilot/stall.h"
#include "world/mechanics/allies.h"
#include "world/spirit.h"

/* Stall costs from which each response applies. */
constexpr int DETOUR_THRESHOLD = 50;
constexpr int ATTACK_THRESHOLD = 80;
constexpr int HOP_THRESHOLD = 160;
constexpr int PREDATOR_ATTACK_THRESHOLD = 600;

constexpr int MAX_DETOUR_COUNT = 4;
constexpr int MEAN_RETREAT_INTERVAL = 64; /* in decisions */

/* Returns true to hop into `blocker` before a detour or an attack: its body is
 * equivalent for this route, or MAX_DETOUR_COUNT retries have failed. */
static bool should_hop_through(const struct pilot_context *context,
                               const struct actor *blocker)
{
    const struct mind_state *memory = context->memory;
    if (memory->stall_cost < DETOUR_THRESHOLD ||
        !player_can_enter(context->world, context->player, blocker) ||
        !context->goal_tiles || context->player->is_rival)
        return false;
    if (get_retry_count(memory) >= MAX_DETOUR_COUNT &&
        memory->stall_cost < ATTACK_THRESHOLD)
        return true;
    return !actor_is_hurt(context->world, blocker) &&
           (blocker->species == context->self->species ||
            (memory->aim == AIM_EXIT &&
             can_host_follow_route(context, blocker)));
}

/* Returns true for the first retry, and intermittently for a blocker that the
 * body can neither enter nor attack, which may itself be blocked by the body.
 */
static bool should_retreat(const struct pilot_context *context,
                           const struct actor *blocker)
{
    return !get_retry_count(context->memory) ||
           (!player_can_enter(context->world, context->player, blocker) &&
            !get_attack_flags(context, blocker) &&
            get_random_bits(context->world, context->self) %
                    MEAN_RETREAT_INTERVAL ==
                0);
}

/* Returns true to attack `blocker` before a detour, which is safe enough only
 * under `has_mercy`. */
static bool should_fight_through(const struct pilot_context *context,
                                 const struct actor *blocker)
{
    return context->world->mechanics.has_mercy &&
           context->memory->stall_cost >= DETOUR_THRESHOLD &&
           actors_are_hostile(context->world, context->self, blocker);
}

unsigned handle_blocker(const struct pilot_context *context,
                        struct distance_field *route, unsigned route_flags)
{
    const struct world *world = context->world;
    struct mind_state *memory = context->memory;
    const struct point next =
        get_destination(context->self->position, route_flags);
    const struct actor *blocker = fov_contains(&context->player->fov, next)
                                      ? world_get_actor_at(world, next)
                                      : nullptr;
    const unsigned damage_flags =
        blocker && should_fight_through(context, blocker)
            ? get_damage_flags(context, context->self->position, blocker)
            : 0;
    if (damage_flags)
        return damage_flags;
    if (blocker && blocker != context->self &&
        should_hop_through(context, blocker))
        return approach_host(context, blocker);
    if (memory->stall_cost >= DETOUR_THRESHOLD &&
        memory->stall_cost < ATTACK_THRESHOLD) {
        memory->stall_cost = ATTACK_THRESHOLD;
        if (plan_detour(context, route))
            increment_retry_count(memory);
        return 0;
    }
    if (memory->stall_cost < ATTACK_THRESHOLD || !blocker ||
        blocker == context->self)
        return 0;
    if (get_total_stall_cost(memory) < PREDATOR_ATTACK_THRESHOLD &&
        !player_can_enter(world, context->player, blocker) &&
        actor_get_species(world, blocker)->prey_mask &&
        ruleset_are_enemies(&world->rules, context->self->species,
                            blocker->species))
        return 0; /* a chasing predator vacates the route */
    if (memory->stall_cost >= HOP_THRESHOLD &&
        should_retreat(context, blocker)) {
        plan_retreat(context, route);
        increment_retry_count(memory);
        return 0;
    }
    if (memory->stall_cost >= HOP_THRESHOLD &&
        player_can_enter(world, context->player, blocker))
        return approach_host(context, blocker);
    return blocker->state == STATE_DAZED ? 0
                                         : get_attack_flags(context, blocker);
}
