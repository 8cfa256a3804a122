#include "minds/pilot/contest.h"

#include "minds/pilot/attack.h"
#include "minds/pilot/cell_iterator.h"
#include "minds/pilot/evasion.h"
#include "minds/pilot/host.h"
#include "minds/pilot/route.h"
#include "minds/steering.h"
#include "world/fog.h"
#include "world/mechanics/allies.h"
#include "world/mechanics/goals.h"
#include "world/mechanics/match.h"
#include "world/spirit.h"

#include <limits.h>

constexpr int UTILITY_SCALE = 1 << 13; /* for integer division by steps */
constexpr int DECISIONS_PER_PLAN = 4;
/* Mean delay after a target gem is removed; models human reaction time. */
constexpr int REACTION_TICKS = 15;
/* Maximum step count to an opponent or host that is a target. */
constexpr int MAX_PURSUIT_STEPS = 8;
/* Target values. The utility of a target is its value per step. */
constexpr int GEM_VALUE = 100;
constexpr int CONTESTED_GEM_VALUE = 30; /* an opponent is nearer to it */
constexpr int HOST_VALUE = 200;
constexpr int MAX_BOUNTY_VALUE = 400;
constexpr int STEP_OFFSET = 2; /* keeps the utility of a near target finite */

struct candidate {
    int aim;
    int value;
};

bool contest_is_active(const struct world *world)
{
    return match_has_combat(world) && goals_has_kind(world, GOAL_SCORE);
}

/* Returns the ticks that `attacker` needs to kill `victim` in melee, or INT_MAX
 * if it does no damage. */
static int estimate_kill_ticks(const struct world *world,
                               const struct actor *attacker,
                               const struct actor *victim)
{
    const struct species *species = actor_get_species(world, attacker);
    const int damage =
        species->melee_damage - actor_get_species(world, victim)->armor;
    return damage > 0
               ? (victim->health + damage - 1) / damage * species->move_ticks
               : INT_MAX;
}

static bool is_opponent(const struct pilot_context *context,
                        const struct actor *actor)
{
    return world_is_player(context->world, actor) &&
           !actors_are_friends(context->world, context->self, actor);
}

/* With equal time to kill, the first attacker wins; accept that risk only if
 * the opponent's gem count is higher. */
static bool should_fight(const struct pilot_context *context,
                         const struct actor *opponent)
{
    const struct world *world = context->world;
    const int own_ticks = estimate_kill_ticks(world, context->self, opponent);
    const int opponent_ticks =
        estimate_kill_ticks(world, opponent, context->self);
    if (own_ticks != opponent_ticks || own_ticks == INT_MAX)
        return own_ticks < opponent_ticks;
    return actor_get_player(world, opponent)->progress.gem_count >
           context->player->progress.gem_count;
}

/* Rates a body by its speed and its strength in melee. */
static int rate_body(const struct world *world, const struct actor *actor)
{
    const struct species *species = actor_get_species(world, actor);
    const int strength =
        actor->health * (1 + species->armor) * species->melee_damage;
    return 60 * (24 + strength) / species->move_ticks;
}

/* Hysteresis: the margin prevents oscillation between similar bodies. */
static bool is_better_host(const struct pilot_context *context,
                           const struct actor *actor)
{
    const struct world *world = context->world;
    return !world_is_player(world, actor) &&
           world->tick >= context->player->hop_ready_tick &&
           mask_has(TILES_PASSABLE_BY_ALL,
                    grid_get_kind(&world->tiles, actor->position)) &&
           9 * rate_body(world, actor) > 10 * rate_body(world, context->self);
}

/* Returns true if `host` can be entered now, or after one act of the body. */
static bool can_take_host(const struct pilot_context *context,
                          const struct actor *host)
{
    const struct world *world = context->world;
    return actor_can_be_entered(world, host) ||
           actor_get_species(world, context->self)->act.max_daze_size >=
               actor_get_species(world, host)->size;
}

/* Returns the body of player `index` if it is a visible opponent. */
static const struct actor *
get_visible_opponent(const struct pilot_context *context, int index)
{
    const struct world *world = context->world;
    const struct actor *body = player_get_body(world, &world->players[index]);
    return is_opponent(context, body) &&
                   fog_is_visible(world, context->player, body->position)
               ? body
               : nullptr;
}

static bool is_gem_contested(const struct pilot_context *context,
                             struct point position, int step_count)
{
    const struct world *world = context->world;
    const int own_ticks =
        step_count * actor_get_species(world, context->self)->move_ticks;
    for (int i = 0; i < world->player_count; i++) {
        const struct actor *opponent = get_visible_opponent(context, i);
        if (opponent && chebyshev_distance(opponent->position, position) *
                                actor_get_species(world, opponent)->move_ticks <
                            own_ticks)
            return true;
    }
    return false;
}

static struct candidate evaluate_actor(const struct pilot_context *context,
                                       const struct actor *actor)
{
    const struct world *world = context->world;
    if (!is_opponent(context, actor))
        return is_better_host(context, actor) &&
                       can_take_host(context, actor) &&
                       fov_contains(&context->player->fov, actor->position)
                   ? (struct candidate){AIM_HOST, HOST_VALUE}
                   : (struct candidate){};
    if (!should_fight(context, actor) ||
        actor_get_species(world, actor)->move_ticks <
            actor_get_species(world, context->self)->move_ticks)
        return (struct candidate){};
    /* About half of the pursuits fail. */
    const int64_t value =
        match_get_bounty(world, actor_get_player(world, actor)) * GEM_VALUE / 2;
    return (struct candidate){
        AIM_CHASE, value < MAX_BOUNTY_VALUE ? (int)value : MAX_BOUNTY_VALUE};
}

static struct candidate evaluate_cell(const struct pilot_context *context,
                                      struct point position, int step_count)
{
    const struct actor *actor =
        fog_get_actor_at(context->world, context->player, position);
    if (actor)
        return actor != context->self && step_count <= MAX_PURSUIT_STEPS
                   ? evaluate_actor(context, actor)
                   : (struct candidate){};
    if (grid_get_kind(context->tiles, position) != TILE_GEM)
        return (struct candidate){};
    return (struct candidate){AIM_GEM,
                              is_gem_contested(context, position, step_count)
                                  ? CONTESTED_GEM_VALUE
                                  : GEM_VALUE};
}

/* Aims at the target with the highest utility, or sets AIM_ROAM. */
static void select_target(const struct pilot_context *context)
{
    struct mind_state *memory = context->memory;

    *memory = (struct mind_state){.aim = AIM_ROAM,
                                  .remaining_steps = DECISIONS_PER_PLAN};
    int best_utility = 0;
    struct cell_iterator cells = iterate_reachable_cells(context, INT_MAX);
    while (cell_iterator_advance(&cells)) {
        const int weight = UTILITY_SCALE / (cells.step_count + STEP_OFFSET);
        if (cells.step_count > MAX_PURSUIT_STEPS &&
            GEM_VALUE * weight <= best_utility)
            return;
        const struct candidate candidate =
            evaluate_cell(context, cells.position, cells.step_count);
        if (candidate.value * weight <= best_utility)
            continue;
        best_utility = candidate.value * weight;
        pilot_set_aim(context, candidate.aim, cells.position);
        if (candidate.aim != AIM_GEM)
            memory->subject =
                world_get_actor_at(context->world, cells.position)->species;
    }
}

static bool is_target_gem_gone(const struct pilot_context *context)
{
    const struct mind_state *memory = context->memory;
    return memory->aim == AIM_GEM &&
           !(grid_contains(context->tiles, memory->target) &&
             grid_get_kind(context->tiles, memory->target) == TILE_GEM);
}

/* Returns flags that damage an opponent in reach, if should_fight(), or 0. */
static unsigned attack_opponent_in_reach(const struct pilot_context *context)
{
    const struct world *world = context->world;
    /* The first index rotates, so that no player is the preferred victim. */
    for (int i = 0; i < world->player_count; i++) {
        const struct actor *opponent = get_visible_opponent(
            context, (world->tick + i) % world->player_count);
        const unsigned flags =
            opponent && should_fight(context, opponent)
                ? get_damage_flags(context, context->self->position, opponent)
                : 0;
        if (!flags)
            continue;
        pilot_set_aim(context, AIM_CHASE, opponent->position);
        context->memory->subject = opponent->species;
        return flags;
    }
    return 0;
}

unsigned contest_choose_flags(const struct pilot_context *context)
{
    const struct world *world = context->world;
    const struct actor *self = context->self;
    struct mind_state *memory = context->memory;
    const struct actor *mark = player_get_mark(world, context->player);
    if (mark && is_better_host(context, mark)) {
        memory->aim = AIM_NONE;
        return FLAG_HOP;
    }
    const unsigned attack_flags = attack_opponent_in_reach(context);
    if (attack_flags)
        return attack_flags;
    const bool is_gem_gone = is_target_gem_gone(context);
    if (is_gem_gone && get_random_bits(world, self) % REACTION_TICKS)
        return 0;
    /* Actors move, so only a gem remains the target for several decisions. */
    if (memory->aim != AIM_GEM || is_gem_gone || !memory->remaining_steps)
        select_target(context);
    memory->remaining_steps--;
    if (memory->aim == AIM_ROAM)
        return steer_randomly(world, self, memory, 12);
    const struct actor *target = world_get_actor_at(world, memory->target);
    if (memory->aim == AIM_HOST)
        return approach_host(context, target);
    struct distance_field *route = get_field_to_target(
        context->cache, world, context->player, memory->target);
    return evade_threats(context, route,
                         follow_gradient(route, self->position, self->facing),
                         memory->aim == AIM_CHASE ? target : nullptr);
}
