#include "minds/pilot/evasion.h"

#include "minds/pilot/attack.h"
#include "minds/pilot/dash.h"
#include "minds/pilot/knowledge.h"
#include "minds/pilot/route.h"
#include "minds/pilot/stall.h"
#include "world/actions.h"
#include "world/bolts.h"
#include "world/combat.h"
#include "world/mechanics/allies.h"

#include <limits.h>

constexpr int PLY_COUNT = 4;
constexpr int WINDOW_RADIUS = PLY_COUNT + 1; /* allows one leap */
constexpr int WINDOW_SIZE = 2 * WINDOW_RADIUS + 1;
constexpr int MAX_THREATS = 16;
/* Stall costs. */
constexpr int COUNTERATTACK_COST_LIMIT = 400;
constexpr int IGNORE_RISK_THRESHOLD = 900;

constexpr int PROTECTED_STALL_FACTOR = 3; /* no single attack is lethal */
/* The cost of losing all remaining health. */
constexpr int DEATH_COST = 160 * LENGTH_STRAIGHT;
/* The cost of planning through a currently occupied cell. */
constexpr int OCCUPIED_CELL_COST = 3 * LENGTH_STRAIGHT;

struct threat_map {
    const struct pilot_context *context;
    const struct actor *target_actor;
    const struct actor *threats[MAX_THREATS];
    const struct bolt *bolts[MAX_THREATS];
    int threat_count, bolt_count;
    bool is_occupied[WINDOW_SIZE][WINDOW_SIZE];
};

struct path_candidate {
    int cost;
    unsigned first_flags; /* the first move of the cheapest path to this cell */
};

static bool is_in_window(struct point self, struct point position)
{
    return chebyshev_distance(self, position) <= WINDOW_RADIUS;
}

#define WINDOW_CELL(window, self, at)                                          \
    (window)[(at).y - (self).y + WINDOW_RADIUS]                                \
            [(at).x - (self).x + WINDOW_RADIUS]

static void collect_threats(struct threat_map *threat_map)
{
    const struct pilot_context *context = threat_map->context;
    const struct world *world = context->world;
    const struct point self = context->self->position;
    struct actor_list visible;
    list_visible_actors(context, &visible);
    for (int i = 0; i < visible.count; i++) {
        const struct actor *other = visible.items[i];

        const bool is_near = is_in_window(self, other->position);
        if (is_near && !can_pass_through(context, other))
            WINDOW_CELL(threat_map->is_occupied, self, other->position) = true;
        const bool is_predator =
            is_near && actors_are_hostile(world, context->self, other) &&
            (other->player_number ||
             actor_get_species(world, other)->prey_mask);
        if ((is_predator || other->state == STATE_WINDUP) &&
            !actors_are_friends(world, context->self, other) &&

            threat_map->threat_count < MAX_THREATS)
            threat_map->threats[threat_map->threat_count++] = other;
    }
    for (int i = 0; i < world->bolts.count; i++) {
        const struct bolt *bolt = &world->bolts.items[i];
        if (fov_contains(&context->player->fov, bolt->position) &&
            !players_are_friends(world, bolt->player_number,
                                 context->self->player_number) &&

            threat_map->bolt_count < MAX_THREATS)
            threat_map->bolts[threat_map->bolt_count++] = bolt;
    }
}

/* An inclusive range of ticks, relative to the current one, spent in one
 * cell. */
struct occupancy_interval {
    struct point position;
    int start_tick, end_tick;
};

/* Returns true if a bolt that leaves `from` along `heading` after `delay` ticks
 * can hit during `interval`. */
static bool is_in_line_of_fire(struct point from, int heading, int delay,
                               struct occupancy_interval interval)
{
    const int arrival_tick =
        delay +
        (chebyshev_distance(from, interval.position) - 1) * BOLT_TICKS_PER_CELL;
    return point_is_aligned(from, interval.position) &&
           heading_from_points(from, interval.position) == heading &&
           arrival_tick <= interval.end_tick + 2 * BOLT_TICKS_PER_CELL &&
           arrival_tick + 2 * BOLT_TICKS_PER_CELL >= interval.start_tick;
}

/* Returns the damage expected from `threat` during `interval`, in quarter
 * points. */
static int estimate_damage(const struct threat_map *threat_map,
                           const struct actor *threat,
                           struct occupancy_interval interval)
{
    const struct actor *self = threat_map->context->self;
    const struct species *species =
        actor_get_species(threat_map->context->world, threat);
    const int steps = chebyshev_distance(threat->position, interval.position);
    int ticks_until_ready =
        threat->ready_tick - threat_map->context->world->tick;
    if (ticks_until_ready < 0)
        ticks_until_ready = 0;
    if (threat->state == STATE_WINDUP) {
        const bool is_hit =
            species->act.is_aimed
                ? is_in_line_of_fire(threat->position, threat->facing,
                                     ticks_until_ready, interval)
                : steps <= species->act.range &&
                      ticks_until_ready >= interval.start_tick;
        if (is_hit)
            return 4 * (mask_has(species->act.infect_mask, self->species)
                            ? self->health
                            : species->act.damage);
        ticks_until_ready += species->move_ticks;
    }
    if (threat == threat_map->target_actor ||
        !actors_are_hostile(threat_map->context->world, self, threat))
        return 0;
    const int action_count =
        interval.end_tick < ticks_until_ready
            ? 0
            : 1 + (interval.end_tick - ticks_until_ready) / species->move_ticks;
    return steps <= action_count ? 2 * species->melee_damage : steps == 1;
}

/* Returns the factor by which risk is accepted sooner under `has_mercy`. */
static int get_stall_factor(const struct pilot_context *context)
{
    if (is_protected_by_mercy(context->world, context->self) ||
        is_warded(context->world, context->self))
        return PROTECTED_STALL_FACTOR;
    return 1;
}

static int get_risk_cost(const struct threat_map *threat_map,
                         struct occupancy_interval interval)
{
    const struct pilot_context *context = threat_map->context;
    int damage = 0;
    for (int i = 0; i < threat_map->threat_count; i++)
        damage += estimate_damage(threat_map, threat_map->threats[i], interval);
    for (int i = 0; i < threat_map->bolt_count; i++) {
        const struct bolt *bolt = threat_map->bolts[i];
        if (is_in_line_of_fire(bolt->position, bolt->heading, 0, interval) ||
            (interval.start_tick == 0 &&
             point_is_equal(bolt->position, interval.position)))
            damage +=
                4 * context->world->rules.species[bolt->species].act.damage;
    }
    /* The weight of risk falls while the pilot makes no progress. */
    const int stall_cost =
        get_total_stall_cost(context->memory) * get_stall_factor(context);
    const int risk_weight = stall_cost < IGNORE_RISK_THRESHOLD
                                ? DEATH_COST * 100 / (100 + stall_cost)
                                : 0;
    return damage * risk_weight / (4 * context->self->health);
}

static bool can_move(const struct distance_field *route, struct point from,
                     unsigned flags)
{
    const int cell = grid_get_cell(route->grid, from);
    const int heading = flags_to_heading(flags);
    if (heading == HEADING_NONE)
        return true;
    return flags & FLAG_ACT
               ? grid_can_leap(route->grid, route->movement, cell, heading)
               : grid_can_step(route->grid, route->movement.passable, cell,
                               heading);
}

/* Returns true if a visible actor blocks the body's next move with `flags`. A
 * leap cannot swap with one. */
static bool is_move_blocked(const struct threat_map *threat_map, unsigned flags)
{
    const struct pilot_context *context = threat_map->context;
    const struct point to = get_destination(context->self->position, flags);
    return flags & FLAG_ACT ? fov_contains(&context->player->fov, to) &&
                                  world_get_actor_at(context->world, to)
                            : WINDOW_CELL(threat_map->is_occupied,
                                          context->self->position, to);
}

/* Relaxes the candidates in `next` with every move from `from`. */
static void
expand_candidates(const struct threat_map *threat_map,
                  const struct distance_field *route, struct point from,
                  struct path_candidate current, int ply,
                  struct path_candidate next[WINDOW_SIZE][WINDOW_SIZE])
{
    const struct point self = threat_map->context->self->position;
    const int move_count =
        route->movement.leapable ? 2 * HEADING_COUNT : HEADING_COUNT;
    for (int move = -1; move < move_count; move++) {
        const unsigned flags = move < 0
                                   ? 0
                                   : heading_to_flags(move % HEADING_COUNT) |
                                         (move < HEADING_COUNT ? 0 : FLAG_ACT);
        const struct point to = get_destination(from, flags);
        if (!is_in_window(self, to) ||
            (ply == 0 && is_move_blocked(threat_map, flags)))
            continue;
        /* A small cost per step ranks idling above steps that do not reduce the
         * distance. */
        const int cost =
            current.cost + (move < 0 ? 0 : heading_get_length(move) / 8);
        if (cost < WINDOW_CELL(next, self, to).cost &&
            can_move(route, from, flags))
            WINDOW_CELL(next, self, to) = (struct path_candidate){
                cost, ply ? current.first_flags : flags};
    }
}

/* Returns the cost of occupying `position` at `ply`, or INT_MAX if it is not
 * allowed. */
static int get_cell_cost(const struct threat_map *threat_map,
                         struct distance_field *route, struct point position,
                         int ply, uint32_t current)
{
    const struct actor *self = threat_map->context->self;
    const int move_ticks =
        actor_get_species(threat_map->context->world, self)->move_ticks;
    const int cell = grid_get_cell(route->grid, position);
    const uint32_t limit = current + WINDOW_RADIUS * LENGTH_DIAGONAL + 1;
    const uint32_t distance = distance_field_get(route, cell, limit);
    if (distance == DISTANCE_UNREACHABLE ||
        (distance && mask_has(route->terminal_tiles, route->grid->cells[cell])))
        return INT_MAX;
    const struct occupancy_interval interval = {
        position, ply * move_ticks, (ply + 1) * move_ticks + move_ticks / 2};
    return (int)(distance - current) + get_risk_cost(threat_map, interval) +
           (WINDOW_CELL(threat_map->is_occupied, self->position, position)
                ? OCCUPIED_CELL_COST
                : 0);
}

static void
reset_candidates(struct path_candidate candidates[WINDOW_SIZE][WINDOW_SIZE])
{
    for (int y = 0; y < WINDOW_SIZE; y++)
        for (int x = 0; x < WINDOW_SIZE; x++)
            candidates[y][x].cost = INT_MAX;
}

/* Writes the positions that have a candidate to `cells`, in row-major order,
 * and returns their count. */
static int
list_reached_cells(struct path_candidate candidates[WINDOW_SIZE][WINDOW_SIZE],
                   struct point self,
                   struct point cells[WINDOW_SIZE * WINDOW_SIZE])
{
    int count = 0;
    for (int y = 0; y < WINDOW_SIZE; y++)
        for (int x = 0; x < WINDOW_SIZE; x++)
            if (candidates[y][x].cost != INT_MAX)
                cells[count++] = point_make(self.x - WINDOW_RADIUS + x,
                                            self.y - WINDOW_RADIUS + y);
    return count;
}

static unsigned find_best_move(const struct threat_map *threat_map,
                               struct distance_field *route, uint32_t current)
{
    const struct point self = threat_map->context->self->position;
    struct path_candidate candidates[2][WINDOW_SIZE][WINDOW_SIZE];
    struct path_candidate best = {INT_MAX, 0};
    reset_candidates(candidates[0]);
    expand_candidates(threat_map, route, self, (struct path_candidate){0, 0}, 0,
                      candidates[0]);
    for (int ply = 0; ply < PLY_COUNT; ply++) {
        struct point cells[WINDOW_SIZE * WINDOW_SIZE];
        const int count = list_reached_cells(candidates[ply % 2], self, cells);
        reset_candidates(candidates[(ply + 1) % 2]);
        for (int i = 0; i < count; i++) {
            const int cost =
                get_cell_cost(threat_map, route, cells[i], ply, current);
            if (cost == INT_MAX)
                continue;
            struct path_candidate candidate =
                WINDOW_CELL(candidates[ply % 2], self, cells[i]);
            candidate.cost += cost;
            if (ply + 1 < PLY_COUNT)
                expand_candidates(threat_map, route, cells[i], candidate,
                                  ply + 1, candidates[(ply + 1) % 2]);
            else if (candidate.cost < best.cost)
                best = candidate;
        }
    }
    return best.first_flags;
}

static unsigned choose_counterattack(const struct threat_map *threat_map)
{
    const struct pilot_context *context = threat_map->context;
    /* A nest replaces its members, so combat with them may not terminate. */
    if (get_total_stall_cost(context->memory) >= COUNTERATTACK_COST_LIMIT)
        return 0;
    for (int i = 0; i < threat_map->threat_count; i++) {
        const struct actor *enemy = threat_map->threats[i];
        const bool would_kill_target =
            enemy == threat_map->target_actor &&
            get_terrain_kill_flags(context, context->self->position, enemy);
        const unsigned flags =
            would_kill_target ? 0 : get_counterattack_flags(context, enemy);
        if (flags)
            return flags;
    }
    return 0;
}

/* Returns the flags of a shot whose windup no threat can interrupt, or 0. */
static unsigned choose_preemptive_fire(const struct threat_map *threat_map)
{
    const struct pilot_context *context = threat_map->context;
    const unsigned flags =
        get_preemptive_fire_flags(context, threat_map->target_actor);
    const struct occupancy_interval windup = {
        context->self->position, 0,
        actor_get_species(context->world, context->self)->act.windup_ticks};
    return flags &&
                   get_total_stall_cost(context->memory) <
                       COUNTERATTACK_COST_LIMIT &&
                   !get_risk_cost(threat_map, windup)
               ? flags
               : 0;
}

/* Returns true if a dash along `heading` follows `route` and ends where no
 * threat can strike, apart from those that it dazes on the way. */
static bool should_dash(const struct threat_map *threat_map,
                        struct distance_field *route, int heading)
{
    const struct pilot_context *context = threat_map->context;
    if (heading == HEADING_NONE || !is_dash_on_route(context, route, heading))
        return false;
    const struct point from = context->self->position;
    const struct point to = get_dash_destination(context, heading);
    struct threat_map remaining = *threat_map;
    remaining.threat_count = 0;
    for (int i = 0; i < threat_map->threat_count; i++) {
        const struct point position = threat_map->threats[i]->position;
        if (!point_is_aligned(from, position) ||
            heading_from_points(from, position) != heading ||
            chebyshev_distance(from, position) > chebyshev_distance(from, to))
            remaining.threats[remaining.threat_count++] =
                threat_map->threats[i];
    }
    const int move_ticks =
        actor_get_species(context->world, context->self)->move_ticks;
    return !get_risk_cost(&remaining, (struct occupancy_interval){
                                          to, 0, DASH_CELLS * move_ticks});
}

bool is_attack_imminent(const struct pilot_context *context)
{
    struct threat_map threat_map = {.context = context};
    collect_threats(&threat_map);
    int windup_count = 0;
    for (int i = 0; i < threat_map.threat_count; i++)
        if (threat_map.threats[i]->state == STATE_WINDUP)
            threat_map.threats[windup_count++] = threat_map.threats[i];
    threat_map.threat_count = windup_count;
    return get_risk_cost(&threat_map,
                         (struct occupancy_interval){context->self->position, 0,
                                                     TICKS_PER_SECOND / 2}) > 0;
}

unsigned evade_threats(const struct pilot_context *context,
                       struct distance_field *route, unsigned flags,
                       const struct actor *target_actor)
{
    const struct point self = context->self->position;
    struct threat_map threat_map = {.context = context,
                                    .target_actor = target_actor};
    collect_threats(&threat_map);
    if (should_dash(&threat_map, route, flags_to_heading(flags)))
        return flags | FLAG_ACT;
    const unsigned recruit_flags =
        threat_map.threat_count > 1 || threat_map.bolt_count || target_actor
            ? 0
            : get_recruit_flags(context);
    if (recruit_flags)
        return recruit_flags;
    const unsigned fire_flags = choose_preemptive_fire(&threat_map);
    if (fire_flags)
        return fire_flags;
    if (!threat_map.threat_count && !threat_map.bolt_count &&
        !is_move_blocked(&threat_map, flags))
        return flags;
    const unsigned attack_flags = choose_counterattack(&threat_map);
    const uint32_t current = distance_field_get(
        route, grid_get_cell(route->grid, self), DISTANCE_UNREACHABLE);
    return attack_flags || current == DISTANCE_UNREACHABLE
               ? attack_flags
               : find_best_move(&threat_map, route, current);
}
