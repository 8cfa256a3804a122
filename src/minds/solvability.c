#include "minds/solvability.h"

#include "grid/flood_fill.h"
#include "world/mechanics/goals.h"

#include <string.h>

constexpr int MAX_ENCLOSED_CELL_COUNT = 1 << 18;

static struct point find_first_unreached(const struct grid *tiles, int kind,
                                         const uint32_t *reached_species)
{
    for (int cell = 0; cell < (int)grid_get_cell_count(tiles); cell++)
        if (tiles->cells[cell] == kind && !reached_species[cell])
            return grid_get_position(tiles, cell);
    return NO_POINT;
}

struct search_state *solvability_start_search(const struct world *world,
                                              const struct player *player)
{
    const struct actor *body = player_get_body(world, player);
    struct spatial_index hosts;
    index_all_hosts(&hosts, world);
    struct search_state *search =
        reachability_start(&(struct reachability_query){
            .rules = &world->rules,
            .tiles = &world->tiles,
            .hosts = &hosts,
            .start = body->position,
            .species = body->species,
            .shares_cleared_tiles = true,
            .crosses_exits = !goals_has_winning_exit(world),
            .goal_tiles = goals_has_winning_exit(world)
                              ? BIT(TILE_EXIT) | BIT(TILE_SEALED_EXIT)
                              : 0});
    spatial_index_free(&hosts);
    return search;
}

/* Returns true if the world has a second actor, or a nest that can spawn
 * one. */
static bool has_other_actors(const struct world *world)
{
    for (int i = 0; i < world->nests.count; i++)
        if (world->nests.items[i].target_count)
            return true;
    return world->actors.count > 1;
}

struct solvability
solvability_from_result(const struct world *world, const struct player *player,
                        const struct reachability_result *result)
{
    const int goal = mask_has(goals_get_target_tiles(world), TILE_GEM)
                         ? TILE_GEM
                     : world->tile_counts[TILE_EXIT] ? TILE_EXIT
                                                     : TILE_SEALED_EXIT;
    const struct point unreachable =
        result->is_found ? NO_POINT
                         : find_first_unreached(&world->tiles, goal,
                                                result->reached_species);
    const bool is_solvable = !point_is_valid(unreachable);
    return (struct solvability){
        .is_solvable = is_solvable,
        .hop_count = result->hop_count,
        .unreachable_goal = unreachable,
        .is_certain = !has_other_actors(world) ||
                      (!is_solvable && are_exits_enclosed(world, player))};
}

struct solvability check_solvability(const struct world *world,
                                     const struct player *player)
{
    if (!player_get_body(world, player) || !world_has_goal(world))
        return (struct solvability){.is_solvable = !world_has_goal(world),
                                    .unreachable_goal = NO_POINT,
                                    .is_certain = true};
    struct search_state *search = solvability_start_search(world, player);
    const struct solvability solvability = solvability_from_result(
        world, player, reachability_advance(search, &(int64_t){INT64_MAX}));
    reachability_free(search);
    return solvability;
}

/* Floods from the exits in eight directions: a hop can pass between two walls
 * that touch only at a corner. */
bool are_exits_enclosed(const struct world *world, const struct player *player)
{
    const struct grid *tiles = &world->tiles;
    const int exit_count = world->tile_counts[TILE_EXIT];
    if (goals_get_target_tiles(world) != BIT(TILE_EXIT) ||
        world->tile_counts[TILE_SEALED_EXIT] ||
        exit_count > MAX_ENCLOSED_CELL_COUNT)
        return false;
    struct flood_fill fill;
    flood_fill_init(&fill, tiles, ~BIT(TILE_WALL), CONNECTIVITY_WITH_DIAGONALS);
    int remaining_cells = MAX_ENCLOSED_CELL_COUNT;
    const uint8_t *end = tiles->cells + grid_get_cell_count(tiles);
    for (const uint8_t *tile = tiles->cells;
         remaining_cells >= 0 &&
         (tile = memchr(tile, TILE_EXIT, (size_t)(end - tile)));
         tile++)
        remaining_cells -= flood_fill_component(
            &fill, (int)(tile - tiles->cells), remaining_cells);
    const bool is_enclosed =
        remaining_cells >= 0 &&
        !fill.is_filled[grid_get_cell(
            tiles, player_get_body(world, player)->position)];
    flood_fill_free(&fill);
    return is_enclosed;
}
