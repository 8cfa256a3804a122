#include "minds/pilot/goal.h"

#include "minds/aim.h"
#include "minds/pilot/cell_iterator.h"
#include "minds/pilot/duel.h"
#include "minds/pilot/host.h"
#include "minds/pilot/knowledge.h"
#include "minds/pilot/plate.h"
#include "minds/pilot/pursuit.h"
#include "minds/pilot/shrine.h"
#include "minds/pilot/stall.h"
#include "minds/pilot/stroll.h"
#include "minds/reachability.h"
#include "minds/solvability.h"

#include "world/mechanics/goals.h"
#include "world/mechanics/seals.h"
#include "world/spirit.h"

#include <limits.h>
#include <string.h>

/* Steps past the nearest unseen tile within which a gem or an exit is
 * preferred. */
constexpr int EXTRA_SEARCH_STEPS = 12;
/* Steps beyond the exit's distance within which a gem is worth collecting. */
constexpr int MAX_GEM_DETOUR_STEPS = 24;
constexpr int MAX_VAULT_STEPS = 32; /* to a gem behind a portcullis */
/* Retry counts from which a vault is ignored, and from which exploring takes
 * precedence over waiting for a rival. */
constexpr int MAX_VAULT_RETRY_COUNT = 3;
constexpr int MAX_EXIT_WAIT_COUNT = 8;
constexpr int MAX_ENCLOSURE_CELL_COUNT = 2000;

/* The searches for a goal, in order of preference. */
enum plan_stage {
    STAGE_WALK,
    STAGE_SAFE_HOST,
    STAGE_ANY_HOST,
    STAGE_PLATE,
    /* With fog, gems may be the goal if no exit has been seen. */
    STAGE_GEM,
    STAGE_GEM_HOST,
    STAGE_SOLVABILITY,
    /* Targets a door or rubble, since clearing it may open a route for another
     * species. */
    STAGE_CLEAR,
    STAGE_CLEARING_HOST,
    STAGE_FALLBACK,
    STAGE_DONE
};

static struct planner *get_planner(const struct pilot_context *context)
{
    return &get_player_searches(context->cache, context->world, context->player)
                ->planner;
}

static bool is_lost_to_flood(const struct pilot_context *context, int cell)
{
    return context->world->flood_column &&
           mask_has(BIT(TILE_GEM) | BIT(TILE_SHRINE),
                    context->tiles->cells[cell]) &&
           flood_get_lead(context->world,
                          grid_get_position(context->tiles, cell)) <
               MIN_REWARD_LEAD;
}

/* Expands the field from the player until it reaches a tile in `goal_tiles` or
 * a distance of `max_steps`, and records the nearest cell of each kind.
 * Returns false if `*node_budget` is exhausted first. */
[[nodiscard]] static bool
advance_tile_search(const struct pilot_context *context, uint64_t goal_tiles,
                    int max_steps, int64_t *node_budget)
{
    struct planner *planner = get_planner(context);
    if (!planner->is_stage_started) {
        get_field_from_player(context->cache, context->world, context->player);
        memset(planner->nearest_cells, 0, sizeof planner->nearest_cells);
        planner->remaining_buckets = max_steps;
    }
    struct distance_field *field =
        &get_player_searches(context->cache, context->world, context->player)
             ->player_field;
    int *nearest = planner->nearest_cells;
    while (*node_budget > 0) {
        const int32_t *cells;
        const int count = distance_field_expand(field, &cells);
        uint64_t new_kinds = 0;
        for (int i = 0; i < count; i++) {
            const int kind = context->tiles->cells[cells[i]];
            if (is_lost_to_flood(context, cells[i]))
                continue;
            if (!nearest[kind])
                new_kinds |= BIT(kind);
            if (mask_has(new_kinds, kind) &&
                (!nearest[kind] ||
                 field->distances[cells[i]] < field->distances[nearest[kind]]))
                nearest[kind] = cells[i];
        }
        if (count < 0 || new_kinds & goal_tiles)
            return true;
        *node_budget -= count;
        if (planner->stage == STAGE_WALK) {
            if (mask_has(new_kinds & field->terminal_tiles, TILE_EXIT))
                planner->remaining_buckets = MAX_GEM_DETOUR_STEPS;
            else if (mask_has(new_kinds, TILE_UNSEEN) && !nearest[TILE_EXIT])
                planner->remaining_buckets = EXTRA_SEARCH_STEPS;
        }
        if (--planner->remaining_buckets < 0)
            return true;
    }
    return false;
}

/* Sets `aim` and targets the nearest found tile of `kind`. Returns false if
 * there is none. */
static bool aim_at_nearest(const struct pilot_context *context, int aim,
                           int kind)
{
    const int cell = get_planner(context)->nearest_cells[kind];
    if (cell)
        pilot_set_aim(context, aim, grid_get_position(context->tiles, cell));
    return cell;
}

static uint64_t get_stage_goal_tiles(const struct pilot_context *context,
                                     int stage)
{
    if (stage == STAGE_CLEARING_HOST)
        return context->world->rules.clearable_tiles;
    if (stage == STAGE_GEM_HOST)
        return BIT(TILE_GEM);
    const bool are_gems_deferred =
        context->world->has_fog && mask_has(context->goal_tiles, TILE_EXIT);
    return (context->goal_tiles & ~(are_gems_deferred ? BIT(TILE_GEM) : 0)) |
           BIT(TILE_UNSEEN);
}

/* A host may never come as near as its nest, so a stalled pilot first looks for
 * one that it can walk up to. */
static int get_planned_hop_range(const struct pilot_context *context, int stage)
{
    return stage == STAGE_SAFE_HOST && context->world->has_fog &&
                   get_total_stall_cost(context->memory) >= LAST_SEEN_COST_LIMIT
               ? 1
               : player_get_hop_range(context->player);
}

static struct search_state *
start_host_search(const struct pilot_context *context, int stage)
{
    struct spatial_index hosts;
    index_known_hosts(context, &hosts);
    /* With no host, this search would only repeat the tile search. */
    struct search_state *search =
        !hosts.used_layers
            ? nullptr
            : reachability_start(&(struct reachability_query){
                  .rules = &context->world->rules,
                  .tiles = context->tiles,
                  .hosts = &hosts,
                  .start = context->self->position,
                  .species = context->self->species,
                  .extra_hop_range =
                      get_planned_hop_range(context, stage) - HOP_RANGE,
                  .crosses_exits = !mask_has(context->goal_tiles, TILE_EXIT),
                  .avoids_melee = stage == STAGE_SAFE_HOST,
                  .goal_tiles = get_stage_goal_tiles(context, stage)});
    spatial_index_free(&hosts);
    return search;
}

/* Selects an offer or a gem among the tiles that the walk stage has found. */
static bool select_reward(const struct pilot_context *context)
{
    const int *nearest = get_planner(context)->nearest_cells;
    return (nearest[TILE_SHRINE] && player_is_active(context->player) &&
            plan_shrine(context, nearest[TILE_SHRINE])) ||
           aim_at_nearest(context, AIM_GEM, TILE_GEM) ||
           (nearest[TILE_PLATE] &&
            get_retry_count(context->memory) < MAX_VAULT_RETRY_COUNT &&
            plan_plate(context, BIT(TILE_GEM), MAX_VAULT_STEPS));
}

static bool select_walk_goal(const struct pilot_context *context)
{
    const struct planner *planner = get_planner(context);
    if (planner->includes_gems && select_reward(context))
        return true;
    const int exit_cell = planner->nearest_cells[TILE_EXIT];
    if (exit_cell && mask_has(context->goal_tiles, TILE_EXIT))
        return context->player->is_absent
                   ? plan_wait_near_exit(context, exit_cell)
                   : aim_at_nearest(context, AIM_EXIT, TILE_EXIT);
    const int sealed_exit = planner->nearest_cells[TILE_SEALED_EXIT];
    const bool should_explore =
        !context->player->is_rival &&
        (get_due_gem_count(context->world) ||
         (planner->nearest_cells[TILE_UNSEEN] &&
          get_retry_count(context->memory) >= MAX_EXIT_WAIT_COUNT));
    return (sealed_exit && !should_explore &&
            (plan_damaging_host(context, sealed_exit) ||
             plan_wait_near_exit(context, sealed_exit))) ||
           aim_at_nearest(context, AIM_EXPLORE, TILE_UNSEEN);
}

/* Each run_*_stage() function continues the planner's current stage, and
 * returns the next stage: the same one if `*node_budget` is exhausted. */

static int run_walk_stage(const struct pilot_context *context,
                          int64_t *node_budget)
{
    const struct world *world = context->world;
    const bool includes_gems = get_planner(context)->includes_gems;
    /* AIM_STROLL follows a failed search of the whole map, so limit the
     * radius. */
    const bool is_local = context->memory->aim == AIM_STROLL;
    if (!advance_tile_search(context, BIT(includes_gems ? TILE_GEM : TILE_EXIT),
                             is_local ? STROLL_STEPS : INT_MAX, node_budget))
        return STAGE_WALK;
    if (select_walk_goal(context))
        return STAGE_DONE;
    return (is_local && !(world->has_fog && has_known_host(context))) ||
                   (!world->has_fog &&
                    are_exits_enclosed(world, context->player))
               ? STAGE_FALLBACK
               : STAGE_SAFE_HOST;
}

static int run_gem_stage(const struct pilot_context *context,
                         int64_t *node_budget)
{
    if (!context->world->has_fog || !mask_has(context->goal_tiles, TILE_GEM) ||
        !has_seen_tile(context, TILE_GEM) ||
        (has_seen_tile(context, TILE_EXIT) &&
         !goals_has_explicit_win(context->world)))
        return STAGE_SOLVABILITY;
    if (!advance_tile_search(context, BIT(TILE_GEM), INT_MAX, node_budget))
        return STAGE_GEM;
    return aim_at_nearest(context, AIM_GEM, TILE_GEM) ? STAGE_DONE
                                                      : STAGE_GEM_HOST;
}

static int run_clear_stage(const struct pilot_context *context,
                           int64_t *node_budget)
{
    if (!advance_tile_search(context, context->world->rules.clearable_tiles,
                             INT_MAX, node_budget))
        return STAGE_CLEAR;
    for (uint64_t kinds = context->world->rules.clearable_tiles; kinds;
         kinds &= kinds - 1)
        if (aim_at_nearest(context, AIM_CLEAR, __builtin_ctzll(kinds)))
            return STAGE_DONE;
    return STAGE_CLEARING_HOST;
}

static int run_host_stage(const struct pilot_context *context,
                          int64_t *node_budget)
{
    struct planner *planner = get_planner(context);
    if (!planner->is_stage_started)
        planner->search = start_host_search(context, planner->stage);
    if (!planner->search)
        return planner->stage + 1;
    const struct reachability_result *result =
        reachability_advance(planner->search, node_budget);
    if (!result)
        return planner->stage;
    if (!result->is_found || !result->hop_count)
        return planner->stage + 1;
    aim_at_host(context, result->species, result->obstacle,
                result->host_position, result->hop_position);
    return STAGE_DONE;
}

/* Without fog, proceeds to STAGE_CLEAR only if the map is solvable. */
static int run_solvability_stage(const struct pilot_context *context,
                                 int64_t *node_budget)
{
    const struct world *world = context->world;
    struct planner *planner = get_planner(context);
    if (world->has_fog)
        return STAGE_CLEAR;
    if (!world_has_any_tile(world, world->rules.clearable_tiles))
        return STAGE_FALLBACK;
    if (!planner->is_stage_started)
        planner->search = solvability_start_search(world, context->player);
    const struct reachability_result *result =
        reachability_advance(planner->search, node_budget);
    if (!result)
        return STAGE_SOLVABILITY;
    return solvability_from_result(world, context->player, result).is_solvable
               ? STAGE_CLEAR
               : STAGE_FALLBACK;
}

static void choose_fallback(const struct pilot_context *context)
{
    const struct world *world = context->world;
    /* With fog or other actors, a host may still appear. */
    const bool can_wait =
        world->has_fog || (world->actors.count > 1 &&
                           !are_exits_enclosed(world, context->player));
    if (world->has_fog && pursuit_select_target(context))
        return;
    if (can_be_stuck(context) &&
        (!world->has_fog || has_seen_tile(context, TILE_EXIT) ||
         has_seen_tile(context, TILE_SEALED_EXIT) ||
         has_seen_tile(context, TILE_GEM)))
        pilot_set_aim(context, can_wait ? AIM_WAIT : AIM_NO_ROUTE,
                      context->self->position);
    else
        select_random_target(context);
}

static int run_stage(const struct pilot_context *context, int64_t *node_budget)
{
    switch (get_planner(context)->stage) {
    case STAGE_WALK:
        return run_walk_stage(context, node_budget);
    case STAGE_PLATE:
        return context->world->fixtures.count &&
                       plan_plate(context, BIT(TILE_PORTCULLIS), INT_MAX)
                   ? STAGE_DONE
                   : STAGE_GEM;
    case STAGE_GEM:
        return run_gem_stage(context, node_budget);
    case STAGE_CLEAR:
        return run_clear_stage(context, node_budget);
    case STAGE_SOLVABILITY:
        return run_solvability_stage(context, node_budget);
    case STAGE_FALLBACK:
        choose_fallback(context);
        return STAGE_DONE;
    default:
        return run_host_stage(context, node_budget);
    }
}

/* Returns true if the player needs a host to reach the exit and no nest can
 * replace a lost one. Returns false in a region of more than
 * MAX_ENCLOSURE_CELL_COUNT cells. */
static bool is_host_urgent(const struct pilot_context *context)
{
    const struct world *world = context->world;
    if (world->has_fog || world->nests.count || world->actors.count == 1 ||
        !mask_has(context->goal_tiles, TILE_EXIT))
        return false;
    struct cell_iterator cells = iterate_reachable_cells(context, INT_MAX);
    while (cell_iterator_advance(&cells))
        if (cells.kind == TILE_EXIT ||
            cells.field->node_count >= MAX_ENCLOSURE_CELL_COUNT)
            return false;
    return true;
}

static void start_planner(const struct pilot_context *context)
{
    const struct world *world = context->world;

    struct planner *planner = get_planner(context);
    reset_planner(planner);
    planner->is_valid = true;
    planner->tick = world->tick;
    planner->input = planner->output = *context->memory;
    planner->output.pilot_bits &= (uint8_t)~HOST_VISIBLE_BIT;
    planner->includes_gems =
        !context->player->is_rival &&
        (!(context->memory->pilot_bits & SKIP_GEMS_BIT) ||
         get_due_gem_count(world)) &&
        (world->has_fog || world->tile_counts[TILE_GEM] ||
         world->tile_counts[TILE_SHRINE]) &&
        flood_get_lead(world, context->self->position) >= MIN_REWARD_LEAD &&
        !is_host_urgent(context);
    planner->stage =
        world->has_fog || context->goal_tiles ? STAGE_WALK : STAGE_FALLBACK;
    struct pilot_context working_copy = *context;
    working_copy.memory = &planner->output;
    if (!mask_has(context->goal_tiles, TILE_EXIT) &&
        pursuit_select_target(&working_copy))
        planner->stage = STAGE_DONE;
}

bool select_goal(const struct pilot_context *context, int64_t *node_budget)
{
    struct planner *planner = get_planner(context);
    if (!planner->is_valid || planner->tick != context->world->tick ||
        memcmp(&planner->input, context->memory, sizeof planner->input) != 0)
        start_planner(context);
    struct pilot_context working_copy = *context;
    working_copy.memory = &planner->output;
    while (planner->stage != STAGE_DONE) {
        const int64_t initial_budget = *node_budget;
        const int next_stage = run_stage(&working_copy, node_budget);
        planner->node_count += initial_budget - *node_budget;
        planner->is_stage_started = next_stage == planner->stage;
        if (planner->is_stage_started)
            return false;
        reachability_free(planner->search);
        planner->search = nullptr;
        planner->stage = next_stage;
    }
    *context->memory = planner->output;
    return true;
}
