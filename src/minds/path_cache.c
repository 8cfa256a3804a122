#include "minds/path_cache.h"

#include "minds/pilot/knowledge.h"
#include "minds/reachability.h"
#include "world/fog.h"

#include <assert.h>

constexpr int64_t MIN_NODES_PER_REPAIR = 32;

void reset_planner(struct planner *planner)
{
    reachability_free(planner->search);
    *planner = (struct planner){};
}

void mind_cache_invalidate(struct mind_cache *cache)
{
    seek_cache_clear(&cache->seek);
    for (int i = 0; i < PLAYER_MAX; i++) {
        cache->players[i].is_route_valid = false;
        cache->players[i].is_pending = false;
        cache->players[i].stalking_end_tick = 0;
        reset_planner(&cache->players[i].planner);
    }
}

void mind_cache_free(struct mind_cache *cache)
{
    seek_cache_clear(&cache->seek);
    for (int mind_index = 0; mind_index < MIND_INDEX_LIMIT; mind_index++)
        free(cache->ready_by_mind[mind_index].items);
    for (int i = 0; i < PLAYER_MAX; i++) {
        reset_planner(&cache->players[i].planner);
        distance_field_free(&cache->players[i].player_field);
        distance_field_free(&cache->players[i].route);
        distance_field_free(&cache->players[i].stalking_field);
    }
    *cache = (struct mind_cache){};
}

/* Returns the tiles that a route cannot cross, since entering one ends the
 * level or takes an offer. */
static uint64_t get_terminal_tiles(const struct world *world,
                                   const struct player *player)
{
    return (get_possible_goal_tiles(world, player) & BIT(TILE_EXIT)) |
           BIT(TILE_SHRINE);
}

struct distance_field *get_field_from_player(struct mind_cache *cache,
                                             const struct world *world,
                                             const struct player *player)
{
    assert(player->body != NO_ACTOR);
    struct player_searches *searches =
        get_player_searches(cache, world, player);
    const struct actor *body = player_get_body(world, player);
    distance_field_start(
        &searches->player_field, fog_get_tiles(world, player),
        species_get_movement_mask(&world->rules.species[body->species]),
        get_terminal_tiles(world, player) | BIT(TILE_SEALED_EXIT) |
            BIT(TILE_UNSEEN),
        grid_get_cell(&world->tiles, body->position));
    return &searches->player_field;
}

/* Applies the logged tile changes to the cached route. Returns false if it must
 * be restarted, or if a restart is cheaper. */
[[nodiscard]] static bool repair_route(struct player_searches *searches,
                                       const struct player *player)
{
    struct distance_field *route = &searches->route;
    const uint32_t change_count = player->terrain_revision - searches->revision;
    /* On a short route, a restart expands fewer nodes than the repairs. */
    if (change_count > TILE_LOG_CAPACITY ||
        route->node_count < change_count * MIN_NODES_PER_REPAIR)
        return false;
    const int64_t max_node_count = route->node_count + SLICE_NODE_BUDGET;
    for (uint32_t i = searches->revision; i != player->terrain_revision; i++) {
        const struct tile_change change =
            player->tile_log[i % TILE_LOG_CAPACITY];
        if (!distance_field_repair(route, change.cell, change.old_kind,
                                   max_node_count))
            return false;
    }
    return true;
}

struct distance_field *get_field_to_target(struct mind_cache *cache,
                                           const struct world *world,
                                           const struct player *player,
                                           struct point target)
{
    assert(player->body != NO_ACTOR && grid_contains(&world->tiles, target));
    struct player_searches *searches =
        get_player_searches(cache, world, player);
    const struct grid *tiles = fog_get_tiles(world, player);
    const struct movement_mask movement = species_get_movement_mask(
        &world->rules.species[player_get_body(world, player)->species]);
    const int source = grid_get_cell(tiles, target);
    struct distance_field *route = &searches->route;
    if (!searches->is_route_valid || route->grid != tiles ||
        route->source != source ||
        route->movement.passable != movement.passable ||
        route->movement.leapable != movement.leapable ||
        !repair_route(searches, player))
        distance_field_start(route, tiles, movement,
                             get_terminal_tiles(world, player), source);
    searches->is_route_valid = true;
    searches->revision = player->terrain_revision;
    return route;
}

struct distance_field *get_stalking_field(struct mind_cache *cache,
                                          const struct world *world,
                                          const struct player *player,
                                          uint64_t passable_tiles)
{
    struct player_searches *searches =
        get_player_searches(cache, world, player);
    if (searches->stalking_end_tick != world->tick + 1 ||
        searches->stalking_field.movement.passable != passable_tiles)
        distance_field_start(
            &searches->stalking_field, &world->tiles,
            (struct movement_mask){.passable = passable_tiles}, 0,
            grid_get_cell(&world->tiles,
                          player_get_body(world, player)->position));
    searches->stalking_end_tick = world->tick + 1;
    return &searches->stalking_field;
}
