/* Reachability over (cell, species) states, including hops. Assumes that hosts
 * do not move, and that a strong host can be entered from an adjacent cell by a
 * species that can damage or daze it. */
#ifndef MINDS_REACHABILITY_H
#define MINDS_REACHABILITY_H

#include "world/world.h"

struct reachability_query {
    const struct ruleset *rules;
    const struct grid *tiles;
    /* One layer per species; nullptr disables hops. */
    const struct spatial_index *hosts;
    struct point start;
    int species;
    int extra_hop_range; /* added to HOP_RANGE */
    bool avoids_melee;   /* enter strong hosts only by dazing or shooting */
    /* A cleared door or rubble is passable by all species. */
    bool shares_cleared_tiles;
    bool crosses_exits;  /* an exit does not end the level */
    uint64_t goal_tiles; /* stop at the first of these; 0 searches everything */
};

/* Describes the route with the fewest hops. */
struct reachability_result {
    bool is_found;
    int hop_count;
    struct point host_position; /* the first host, if hop_count > 0 */
    /* The host's cell if it is reachable, otherwise one in hop range. */
    struct point hop_position;
    int species;  /* the first host's species */
    int obstacle; /* the tile that requires that host, or TILE_FLOOR */
    /* per cell: mask of the species that reached it */
    uint32_t *reached_species;
};

/* The caller frees `reached_species` in the result. */
struct reachability_result
reachability_search(const struct reachability_query *query);

/* The resumable form of reachability_search(). `query->rules` and
 * `query->tiles` must stay valid and unchanged until reachability_free(), which
 * accepts nullptr. */
struct search_state *reachability_start(const struct reachability_query *query);
void reachability_free(struct search_state *search);

/* Expands nodes, each charged to `*node_budget`, while it is positive. Returns
 * the result, which `search` owns, or nullptr if it is not complete. */
const struct reachability_result *
reachability_advance(struct search_state *search, int64_t *node_budget);

/* Initializes `hosts` with the non-player actors and the active nests of
 * `world`. */
void index_all_hosts(struct spatial_index *hosts, const struct world *world);

#endif
