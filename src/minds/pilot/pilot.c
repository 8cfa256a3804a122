/* The pilot's state machine. It keeps a target until that is reached or
 * invalid. An actor that is not a player only roams and flees. */
#include "minds/pilot/pilot.h"

#include "minds/path_cache.h"
#include "minds/perception.h"
#include "minds/pilot/blocker.h"
#include "minds/pilot/contest.h"
#include "minds/pilot/duel.h"
#include "minds/pilot/evasion.h"
#include "minds/pilot/goal.h"
#include "minds/pilot/host.h"
#include "minds/pilot/knowledge.h"
#include "minds/pilot/pursuit.h"
#include "minds/pilot/replacement.h"
#include "minds/pilot/route.h"
#include "minds/pilot/stall.h"
#include "minds/steering.h"
#include "world/fog.h"
#include "world/mechanics/goals.h"

#include <assert.h>

constexpr int REPLAN_INTERVAL_TICKS = TICKS_PER_SECOND / 2;
constexpr int THREAT_RADIUS = 4;

constexpr int NODES_PER_WAIT_TICK = 4096;

/* Returns true if the aim and target in `context->memory` still apply. */
static bool is_target_valid(const struct pilot_context *context)
{
    const struct mind_state *memory = context->memory;
    if (!grid_contains(context->tiles, memory->target))
        return false;
    const int kind = grid_get_kind(context->tiles, memory->target);
    const bool has_arrived =
        point_is_equal(context->self->position, memory->target);
    const bool is_replan_tick =
        context->world->tick % REPLAN_INTERVAL_TICKS == 0;
    const bool is_reward_safe =
        flood_get_lead(context->world, memory->target) >= MIN_HOST_LEAD;
    switch (memory->aim) {
    case AIM_EXPLORE:
        return kind == TILE_UNSEEN;
    case AIM_GEM:
        return kind == TILE_GEM && is_reward_safe;
    case AIM_EXIT:
        return kind == TILE_EXIT &&
               !(is_replan_tick && context->world->flood_column);
    case AIM_SHRINE:
        return kind == TILE_SHRINE && is_reward_safe;
    case AIM_CLEAR:
        return mask_has(context->world->rules.clearable_tiles, kind);
    case AIM_CHASE:
        return pursuit_is_target_valid(context);
    case AIM_STROLL:
        return !has_arrived &&
               !(is_replan_tick && goals_get_target_species(context->world));
    case AIM_PLATE:
    case AIM_WAIT_NEAR_EXIT:
    case AIM_DUEL:
    case AIM_DETOUR:
        return !has_arrived;
    case AIM_FRESH_HOST:
        return memory->subject < context->world->rules.species_count &&
               find_visible_host(context) && !is_replacement_timed_out(memory);
    case AIM_HOST:
        if (memory->subject >= context->world->rules.species_count)
            return false;
        if (memory->pilot_bits & HOST_VISIBLE_BIT)
            return find_visible_host(context) &&
                   !(is_replan_tick &&
                     memory->stall_cost >= LAST_SEEN_COST_LIMIT);
        return !find_visible_host(context) &&
               !(chebyshev_distance(context->self->position, memory->target) <=
                     1 &&
                 (is_replan_tick || kind != TILE_NEST));
    case AIM_WAIT:
    case AIM_REST:
        return !is_replan_tick;
    default:
        return false;
    }
}

/* Replaces an aim that is no longer valid. Returns false if `*node_budget` is
 * exhausted. */
[[nodiscard]] static bool update_aim(const struct pilot_context *context,
                                     int64_t *node_budget)
{
    struct mind_state *memory = context->memory;
    if (aim_is_stuck(memory))
        /* called again after failure: restart */
        *memory = (struct mind_state){};
    if (is_target_valid(context))
        return true;
    record_aim_end(memory);
    if (!select_goal(context, node_budget))
        return false;
    /* Each replanning repeats the searches, so charge their cost to the
     * timeout. */
    if (memory->aim == AIM_WAIT)
        add_stall_cost(memory,
                       (int)(get_player_searches(context->cache, context->world,
                                                 context->player)
                                 ->planner.node_count /
                             NODES_PER_WAIT_TICK));
    return true;
}

static bool is_approaching_host(const struct mind_state *memory)
{
    return memory->aim == AIM_FRESH_HOST ||
           (memory->aim == AIM_HOST && memory->pilot_bits & HOST_VISIBLE_BIT);
}

static unsigned follow_route(const struct pilot_context *context)
{
    const struct actor *self = context->self;
    struct mind_state *memory = context->memory;
    struct distance_field *route = get_field_to_target(
        context->cache, context->world, context->player, memory->target);
    const unsigned route_flags =
        follow_gradient(route, self->position, self->facing);
    if (!route_flags && !point_is_equal(self->position, memory->target))
        memory->aim = AIM_NONE; /* the target has become unreachable */
    unsigned flags = handle_blocker(context, route, route_flags);
    if (flags) {
        add_stall_cost(memory, WASTED_STEP_COST);
        return flags;
    }
    route = get_field_to_target(context->cache, context->world, context->player,
                                memory->target);
    flags = evade_threats(context, route,
                          follow_gradient(route, self->position, self->facing),
                          nullptr);
    charge_route_step(context, route, flags);
    return flags;
}

static struct pilot_context make_context(const struct world *world,
                                         const struct player *player,
                                         struct mind_cache *cache,
                                         struct mind_state *memory)
{
    const struct actor *body = player_get_body(world, player);
    assert(body);
    return (struct pilot_context){.world = world,
                                  .player = player,
                                  .tiles = fog_get_tiles(world, player),
                                  .self = body,
                                  .memory = memory,
                                  .cache = cache,

                                  .goal_tiles =
                                      get_possible_goal_tiles(world, player)};
}

bool pilot_prepare(const struct world *world, const struct player *player,
                   struct mind_cache *cache, int64_t node_budget)
{
    if (contest_is_active(world))
        return true;
    struct mind_state memory = player_get_body(world, player)->memory;
    const struct pilot_context context =
        make_context(world, player, cache, &memory);
    get_player_searches(cache, world, player)->is_pending =
        !is_rival_throttled(&context) &&
        (!update_aim(&context, &node_budget) ||
         (!aim_is_stuck(&memory) && !is_approaching_host(&memory) &&
          !pilot_expand_route(world, player, cache, memory.target,
                              &node_budget)));
    return !get_player_searches(cache, world, player)->is_pending;
}

static unsigned pursue_aim(const struct pilot_context *context)
{
    struct mind_state *memory = context->memory;
    const struct actor *opponent =
        is_approaching_host(memory) ? nullptr : select_opponent(context);
    if (memory->aim != AIM_FRESH_HOST)
        select_replacement_host(context);
    const struct actor *host =
        is_approaching_host(memory) ? find_visible_host(context) : nullptr;
    if (host) {
        memory->target = host->position;
        const unsigned flags = approach_host(context, host);
        add_stall_cost(memory, flags ? WASTED_STEP_COST : 1);
        return flags;
    }
    /* With PERK_RECALL, the marked host may be out of sight. */
    if (memory->aim == AIM_FRESH_HOST)
        return FLAG_HOP;
    if (opponent)
        return fight_opponent(context, opponent);
    const unsigned flags =
        memory->aim == AIM_CHASE ? pursuit_get_attack_flags(context) : 0;
    return flags ? flags : follow_route(context);
}

unsigned pilot_choose_flags(const struct mind_batch *batch,
                            const struct player *player,
                            struct mind_state *memory)
{
    const struct pilot_context context =
        make_context(batch->world, player, batch->cache, memory);
    if (contest_is_active(batch->world))
        return contest_choose_flags(&context);
    if (is_rival_throttled(&context))
        return 0;
    [[maybe_unused]] const bool is_complete =
        update_aim(&context, &(int64_t){INT64_MAX});
    assert(is_complete);
    if (check_stall_limits(&context) || memory->aim == AIM_NONE)
        return 0;
    const unsigned flags = pursue_aim(&context);
    if (flags & FLAG_HOP) {
        /* A host aim is retained without a target, for display during the hop.
         */
        pilot_set_aim(&context, aim_is_host(memory) ? memory->aim : AIM_NONE,
                      NO_POINT);
        memory->stall_cost /= 4;
        increment_retry_count(memory);
    }
    return flags;
}

static unsigned choose_flags(const struct mind_batch *batch,
                             const struct actor *self,
                             struct mind_state *memory)
{
    const struct world *world = batch->world;
    if (world_is_player(world, self))
        return pilot_choose_flags(batch, actor_get_player(world, self), memory);
    const struct actor *threat =
        find_nearest_predator(world, self, THREAT_RADIUS);
    if (threat)
        return steer_away(world, self, memory, threat);
    memory->aim = AIM_ROAM;
    return steer_randomly(world, self, memory, 12);
}

MAP_READING_MIND(pilot, "ai-5",
                 "plays to win, knowing only what the player knows",
                 .is_stuck = aim_is_stuck);
