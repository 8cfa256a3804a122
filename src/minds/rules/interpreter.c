#include "minds/rules/interpreter.h"

#include "minds/perception.h"
#include "minds/steering.h"

#include <stdlib.h>

/* mind_state.obstacle holds the state in its low bits, and above them the
 * number of the rule that fired, or 0. */
constexpr int STATE_BIT_COUNT = 3;
static_assert(RULE_MAX_STATE == (1 << STATE_BIT_COUNT) - 1 &&
              RULE_MAX_PER_MIND <= UINT8_MAX >> STATE_BIT_COUNT);

constexpr int NO_TARGET = -1;

/* The evaluation context of one actor in one tick. */
struct decision {
    const struct world *world;
    const struct actor *self;
    int state;
    int draw_count; /* random numbers drawn so far */
    /* The last result of find_visible_target(), so that `sees=X -> chase=X`
     * searches once. */
    int cached_target;
    struct point cached_position;
};

/* Returns a number below `limit`, independent of the decision's other draws. */
static unsigned draw_random(struct decision *decision, unsigned limit)
{
    return (uint32_t)hash_combine(
               get_random_bits(decision->world, decision->self),
               (uint64_t)decision->draw_count++) %
           limit;
}

/* Returns the mask of the species that match `target`, which must be neither a
 * tile nor TARGET_PLAYER. */
static uint64_t get_species_mask(const struct decision *decision, int target)
{
    const struct ruleset *rules = &decision->world->rules;
    const int species = decision->self->species;
    return target == TARGET_ENEMY  ? rules->enemies[species]
           : target == TARGET_PREY ? rules->species[species].prey_mask
                                   : BIT(target - TARGET_FIRST_SPECIES);
}

/* Returns the position of the nearest visible `target` within `radius`, or
 * NO_POINT. */
static struct point find_target(const struct decision *decision, int target,
                                int radius)
{
    const struct world *world = decision->world;
    if (target == TARGET_PLAYER)
        return find_nearest_visible_player(world, decision->self, radius);
    if (radius > SPATIAL_INDEX_MAX_RADIUS)
        radius = SPATIAL_INDEX_MAX_RADIUS;
    if (target < TILE_MAX)
        return find_nearest_visible_tile(world, decision->self, target, radius);
    return find_nearest_visible_point(
        world, decision->self, &world->actor_index,
        get_species_mask(decision, target), radius);
}

static struct point find_visible_target(struct decision *decision, int target)
{
    if (decision->cached_target != target) {
        decision->cached_target = target;
        decision->cached_position = find_target(
            decision, target,
            actor_get_species(decision->world, decision->self)->sight_radius);
    }
    return decision->cached_position;
}

static bool is_target_ahead(const struct decision *decision, int target)
{
    const struct world *world = decision->world;
    const struct point position =
        point_step(decision->self->position, decision->self->facing);
    if (target < TILE_MAX)
        return grid_get_kind(&world->tiles, position) == target;
    const struct actor *occupant = world_get_actor_at(world, position);
    if (target == TARGET_PLAYER)
        return world_is_player(world, occupant);
    return occupant &&
           mask_has(get_species_mask(decision, target), occupant->species);
}

/* Returns true if the condition `term` holds, ignoring `term->is_negated`. */
static bool evaluate_condition(struct decision *decision,
                               const struct rule_term *term)
{
    switch (term->opcode) {
    case CONDITION_CHANCE:
        return draw_random(decision, 100) < term->operand;
    case CONDITION_BUMPED:
        return decision->self->was_blocked;
    case CONDITION_HURT:
        return actor_is_hurt(decision->world, decision->self);
    case CONDITION_SEES:
        return point_is_valid(find_visible_target(decision, term->operand));
    case CONDITION_NEAR:
        return point_is_valid(find_target(decision, term->operand, 1));
    case CONDITION_AHEAD:
        return is_target_ahead(decision, term->operand);
    case CONDITION_STATE:
        return decision->state == term->operand;
    case CONDITION_PHASE:
        const int phase = decision->world->tick % term->period_ticks;
        return phase >= term->operand && phase <= term->last_tick;
    default:
        abort();
    }
}

/* Returns the number of the first rule of `mind` whose conditions all hold, or
 * 0. */
static int find_matching_rule(struct decision *decision,
                              const struct rule_mind *mind)
{
    for (int i = 0; i < mind->rule_count; i++) {
        const struct rule *rule =
            &decision->world->rules.rule_table.rules[mind->rule_indexes[i]];
        const struct rule_term *term = rule->terms;
        const struct rule_term *end = term + rule->condition_count;
        while (term < end &&
               evaluate_condition(decision, term) != term->is_negated)
            term++;
        if (term == end)
            return i + 1;
    }
    return 0;
}

static unsigned chase_target(struct decision *decision, int target)
{
    const struct world *world = decision->world;
    const struct actor *self = decision->self;
    const struct point position = find_visible_target(decision, target);
    if (!point_is_valid(position))
        return 0;
    const struct actor *other =
        target < TILE_MAX ? nullptr : world_get_actor_at(world, position);
    const unsigned attack_flags =
        other && ruleset_are_enemies(&world->rules, self->species,
                                     other->species)
            ? attack_if_in_range(world, self, other)
            : 0;
    if (attack_flags)
        return attack_flags;
    const int heading = heading_from_points(self->position, position);
    return chebyshev_distance(self->position, position) == 1
               ? heading_to_flags(heading)
               : steer_onward(world, self, heading);
}

static unsigned flee_target(struct decision *decision, int target)
{
    const struct point position = find_visible_target(decision, target);
    if (!point_is_valid(position))
        return 0;
    return steer_onward(
        decision->world, decision->self,
        heading_from_points(position, decision->self->position));
}

static unsigned turn_and_step(struct decision *decision, int direction)
{
    const bool is_left = direction == TURN_RANDOM ? draw_random(decision, 2)
                                                  : direction == TURN_LEFT;
    return heading_to_flags(
        heading_rotate(decision->self->facing, is_left ? 1 : -1));
}

/* Returns the flags of the actions of `rule`, except that an ACTION_AS term is
 * left to the caller, in `*next_mind_index`. */
static unsigned execute_actions(struct decision *decision,
                                const struct rule *rule, int *next_mind_index)
{
    unsigned flags = 0;
    for (int i = rule->condition_count; i < rule->term_count; i++) {
        const int operand = rule->terms[i].operand;
        switch (rule->terms[i].opcode) {
        case ACTION_PRESS:
            flags |= (unsigned)operand;
            break;
        case ACTION_STATE:
            decision->state = operand;
            break;
        case ACTION_FORWARD:
            flags |= heading_to_flags(decision->self->facing);
            break;
        case ACTION_TURN:
            flags |= turn_and_step(decision, operand);
            break;
        case ACTION_CHASE:
            flags |= chase_target(decision, operand);
            break;
        case ACTION_FLEE:
            flags |= flee_target(decision, operand);
            break;
        case ACTION_AS:
            *next_mind_index = operand;
            break;
        default:
            abort();
        }
    }
    return flags;
}

static unsigned choose_flags(const struct mind_batch *batch,
                             const struct actor *self,
                             struct mind_state *memory)
{
    const struct rule_table *table = &batch->world->rules.rule_table;
    struct decision decision = {.world = batch->world,
                                .self = self,
                                .state = memory->obstacle & RULE_MAX_STATE,
                                .cached_target = NO_TARGET};
    unsigned flags = 0;
    int fired_number = 0;
    int mind_index = self->mind;
    while (mind_index >= FIRST_RULE_MIND) {
        const struct rule_mind *mind =
            &table->minds[mind_index - FIRST_RULE_MIND];
        const int number = find_matching_rule(&decision, mind);
        fired_number = fired_number ? fired_number : number;
        mind_index = -1;
        if (number)
            flags |= execute_actions(
                &decision, &table->rules[mind->rule_indexes[number - 1]],
                &mind_index);
    }
    /* A built-in mind must not read the state as a tile kind. */
    memory->obstacle = 0;
    if (mind_index >= 0)
        flags |= minds_run_for_actor(batch, mind_index, self);
    else
        memory->aim = AIM_NONE;
    memory->obstacle =
        (uint8_t)(fired_number << STATE_BIT_COUNT | decision.state);
    return flags;
}

void interpreter_run_batch(const struct mind_batch *batch)
{
    mind_run_batch(batch, choose_flags, true);
}

const struct rule *interpreter_get_fired_rule(const struct ruleset *rules,
                                              const struct actor *actor,
                                              int *rule_number)
{
    if (actor->mind < FIRST_RULE_MIND)
        return nullptr;
    const struct rule_table *table = &rules->rule_table;
    const struct rule_mind *mind = &table->minds[actor->mind - FIRST_RULE_MIND];
    *rule_number = actor->memory.obstacle >> STATE_BIT_COUNT;
    return *rule_number && *rule_number <= mind->rule_count
               ? &table->rules[mind->rule_indexes[*rule_number - 1]]
               : nullptr;
}
