#include "minds/pilot/duel.h"

#include "minds/pilot/approach.h"
#include "minds/pilot/attack.h"
#include "minds/pilot/cell_iterator.h"
#include "minds/pilot/evasion.h"
#include "minds/pilot/host.h"
#include "minds/pilot/knowledge.h"
#include "minds/pilot/stall.h"
#include "world/actions.h"
#include "world/combat.h"
#include "world/mechanics/seals.h"
#include "world/nests.h"

constexpr int DUEL_COST_LIMIT = 600;
constexpr int EXIT_WAIT_RADIUS = 6;
constexpr int MAX_POSITION_ATTEMPTS = 16;
constexpr int RIVAL_PRESS_INTERVAL_TICKS = 8;

static bool can_damage(const struct species *species, int armor)
{
    return species->melee_damage > armor || species->act.damage > armor;
}

bool can_damage_opponent(const struct pilot_context *context,
                         const struct actor *actor)
{
    const struct ruleset *rules = &context->world->rules;
    const struct mind_state *memory = context->memory;
    const bool has_opponent =
        memory->aim == AIM_DUEL && memory->subject < rules->species_count;
    return can_damage(&rules->species[actor->species],
                      has_opponent ? rules->species[memory->subject].armor : 0);
}

/* Returns true if `self` can kill `other`, or daze it for a capture. */
static bool can_defeat(const struct world *world, const struct actor *self,
                       const struct actor *other)
{
    const struct species *species = actor_get_species(world, other);
    return other->species != self->species &&
           (can_damage(actor_get_species(world, self), species->armor) ||
            (is_capture_counted(world, other) &&
             get_max_daze_size(world, self) >= species->size));
}

/* Returns the nearest visible predator that counts against a seal and that the
 * body can attack, or nullptr. */
static const struct actor *find_seal_target(const struct pilot_context *context)
{
    const struct world *world = context->world;
    if (!get_due_defeat_count(world))
        return nullptr;
    const struct actor *self = context->self;
    struct actor_list visible;
    list_visible_actors(context, &visible);
    const struct actor *nearest = nullptr;
    for (int i = 0; i < visible.count; i++) {
        const struct actor *other = visible.items[i];
        if (is_seal_target(world, other) && can_defeat(world, self, other) &&
            (!nearest ||
             squared_distance(self->position, other->position) <
                 squared_distance(self->position, nearest->position)))
            nearest = other;
    }
    return nearest;
}

/* Returns the visible body of an opponent, else a seal's target, or nullptr. */
static const struct actor *find_opponent(const struct pilot_context *context)
{
    const struct world *world = context->world;
    for (int i = 0; i < world->player_count; i++) {
        const struct actor *body = player_get_body(world, &world->players[i]);
        if (body && world->players[i].is_rival != context->player->is_rival &&
            fov_contains(&context->player->fov, body->position))
            return body;
    }
    return find_seal_target(context);
}

const struct actor *select_opponent(const struct pilot_context *context)
{
    struct mind_state *memory = context->memory;
    const struct actor *opponent = find_opponent(context);
    if (!opponent)
        return nullptr;
    if (memory->stall_cost >= DUEL_COST_LIMIT ||
        !can_damage(actor_get_species(context->world, context->self), 0)) {
        if (memory->aim == AIM_DUEL)
            memory->aim = AIM_NONE;
        return nullptr;
    }
    memory->subject = opponent->species;
    pilot_set_aim(context, AIM_DUEL, opponent->position);
    return opponent;
}

bool plan_damaging_host(const struct pilot_context *context, int exit_cell)
{
    const struct world *world = context->world;
    if (can_damage(actor_get_species(world, context->self), 0))
        return false;
    struct distance_field *field =
        get_field_from_player(context->cache, world, context->player);
    distance_field_start(
        field, context->tiles,
        (struct movement_mask){.passable = TILES_PASSABLE_BY_ALL}, 0,
        exit_cell);
    struct cell_iterator cells = iterate_field(field, INT_MAX);
    while (cell_iterator_advance(&cells)) {
        const struct nest *nest = cells.kind == TILE_NEST
                                      ? nests_find(world, cells.position)
                                      : nullptr;
        if (nest && nest->target_count &&
            !world->rules.species[nest->species].is_strong &&
            can_damage(&world->rules.species[nest->species], 0)) {
            aim_at_host(context, nest->species, TILE_FLOOR, nest->position,
                        nest->position);
            return true;
        }
    }
    return false;
}

static unsigned get_duel_flags(const struct pilot_context *context,
                               struct point from, const struct actor *opponent)
{
    unsigned flags = get_terrain_kill_flags(context, from, opponent);
    /* A rival never dazes, since it could repeat that without end. */
    if (!flags && !context->player->is_rival &&
        opponent->state != STATE_DAZED) {
        const struct act *act =
            &actor_get_species(context->world, context->self)->act;
        flags = get_attack_flags_from(context, from, opponent);
        /* A body that can daze or fire need not risk a backlash. */
        return !(flags & FLAG_ACT) && (act->max_daze_size || act->is_aimed) &&
                       has_active_backlash(context->world, opponent)
                   ? 0
                   : flags;
    }
    return flags ? flags : get_damage_flags(context, from, opponent);
}

static bool is_attack_position(const struct pilot_context *context,
                               struct point position,
                               const struct actor *opponent)
{
    return get_duel_flags(context, position, opponent);
}

unsigned fight_opponent(const struct pilot_context *context,
                        const struct actor *opponent)
{
    unsigned flags = get_duel_flags(context, context->self->position, opponent);
    const bool is_daze =
        flags & FLAG_ACT &&
        actor_get_species(context->world, context->self)->act.max_daze_size;
    /* With no free jump, a lost exchange of blows would cost a life. */
    if (!context->player->is_rival &&
        context->world->tick < context->player->hop_ready_tick &&
        actor_is_hurt(context->world, context->self) &&
        opponent->state != STATE_DAZED && !is_daze)
        return move_to_approach_position(context, NO_POINT, nullptr);
    if (!context->player->is_rival && !is_daze && is_attack_imminent(context))
        flags = 0;
    if (!flags) {
        const struct point position =
            find_approach_position(context, opponent, is_attack_position);
        flags = move_to_approach_position(
            context, position, point_is_valid(position) ? opponent : nullptr);
    }
    add_stall_cost(context->memory, flags ? WASTED_STEP_COST : 1);
    return flags;
}

bool plan_wait_near_exit(const struct pilot_context *context, int exit_cell)
{
    struct distance_field *field =
        get_field_from_player(context->cache, context->world, context->player);
    /* The radius grows with each wait for a rival, who may be held up nearby.
     */
    const int radius =
        EXIT_WAIT_RADIUS + (player_is_active(context->player)
                                ? get_retry_count(context->memory) / 2
                                : 0);
    const uint32_t max_distance =
        distance_field_get(field, exit_cell, DISTANCE_UNREACHABLE) +
        2U * (uint32_t)radius * LENGTH_STRAIGHT;
    const struct point center = grid_get_position(context->tiles, exit_cell);
    struct random random = {get_random_bits(context->world, context->self)};
    for (int i = 0; i < MAX_POSITION_ATTEMPTS; i++) {
        const int dx = random_get_below(&random, 2 * radius + 1) - radius;
        const int dy = random_get_below(&random, 2 * radius + 1) - radius;
        const struct point position = point_make(center.x + dx, center.y + dy);
        if (grid_contains(context->tiles, position) &&
            !mask_has(field->terminal_tiles,
                      grid_get_kind(context->tiles, position)) &&
            distance_field_get(field, grid_get_cell(context->tiles, position),
                               max_distance) != DISTANCE_UNREACHABLE) {
            pilot_set_aim(context, AIM_WAIT_NEAR_EXIT, position);
            return true;
        }
    }
    return false;
}

bool is_rival_throttled(const struct pilot_context *context)
{
    return context->player->is_rival &&
           context->world->tick % RIVAL_PRESS_INTERVAL_TICKS;
}
