/* Scratch buffers and cached distance fields. They are never saved and never
 * affect results. */
#ifndef MINDS_PATH_CACHE_H
#define MINDS_PATH_CACHE_H

#include "grid/distance_field.h"
#include "minds/registry.h"
#include "minds/seek/seek.h"

struct search_state;

/* Maximum nodes that the pilot expands in one call of game_tick(). */
constexpr int SLICE_NODE_BUDGET = 1 << 20;

/* The state of one goal selection. It is valid while the world is at `tick` and
 * the pilot's memory equals `input`. */
struct planner {
    bool is_valid;
    int32_t tick;
    struct mind_state input, output;
    bool includes_gems;
    int stage;
    bool is_stage_started;
    int64_t node_count;
    struct search_state *search;        /* of the stage, or nullptr */
    int nearest_cells[TILE_UNSEEN + 1]; /* for each tile kind, or 0 */
    int remaining_buckets;              /* limits the tile search */
};

/* The cached searches of the mind that controls one player. */
struct player_searches {
    struct distance_field player_field; /* distances from the player */
    struct distance_field route;        /* distances to the target */
    bool is_route_valid;                /* as of `revision` */
    uint32_t revision;
    struct distance_field stalking_field;
    int32_t stalking_end_tick; /* the first tick at which that field is stale */
    struct planner planner;
    bool is_pending; /* pilot_prepare() has unfinished work in these caches */
};

/* A zeroed value is valid and empty. */
struct mind_cache {
    /* Ready actor indexes, during dispatch. */
    VECTOR(int32_t) ready_by_mind[MIND_INDEX_LIMIT];
    struct player_searches players[PLAYER_MAX];
    struct seek_cache seek;
};

static inline struct player_searches *
get_player_searches(struct mind_cache *cache, const struct world *world,
                    const struct player *player)
{
    return &cache->players[player - world->players];
}

/* Call this after replacing the world. */
void mind_cache_invalidate(struct mind_cache *cache);
void mind_cache_free(struct mind_cache *cache);
void reset_planner(struct planner *planner);

/* Restarts and returns the field of distances from the player, for its species
 * over its known tiles. */
struct distance_field *get_field_from_player(struct mind_cache *cache,
                                             const struct world *world,
                                             const struct player *player);

/* Returns the cached field of distances to `target`, for the player's species
 * over its known tiles. */
struct distance_field *get_field_to_target(struct mind_cache *cache,
                                           const struct world *world,
                                           const struct player *player,
                                           struct point target);

/* Returns the field of distances to the body of `player`, over
 * `passable_tiles`. It is reused within one tick. */
struct distance_field *get_stalking_field(struct mind_cache *cache,
                                          const struct world *world,
                                          const struct player *player,
                                          uint64_t passable_tiles);

#endif
