/* Breadth-first search by hop count. Each node flood-fills the cells that one
 * species can reach from its start; hosts in range of them become new nodes. */
#include "minds/reachability.h"

#include "world/spirit.h"

#include <assert.h>

/* Costs relative to the expansion of one cell, in a node budget. */
constexpr int LEAP_NODE_COST = 2;
constexpr int HOST_QUERY_NODE_COST = 4;
constexpr int HOP_TEST_NODE_COST = 4;

struct search_node {
    struct point start, hop_position;
    int species, hop_count;
    int first_hop_node; /* index of the node after this route's first hop */
    int obstacle; /* last tile there that the initial species cannot enter */
};

struct search_state {
    struct reachability_query query; /* without `hosts` and `start` */
    struct reachability_result result;
    uint32_t *reached_species;
    int64_t node_budget;
    struct spatial_index unqueued_hosts; /* hosts that have no node yet */
    /* A block is nonzero if a host may be within hop range of it. */
    struct spatial_index host_proximity;
    VECTOR(struct search_node) nodes;
    VECTOR(int32_t) cells; /* reached by the current node */
    int node_index;
    int flood_index, hop_index; /* next index into `cells` */
};

static void visit_cell(struct search_state *search, int cell, int species)
{
    if (mask_has(search->reached_species[cell], species))
        return;
    search->reached_species[cell] |= (uint32_t)BIT(species);
    VECTOR_PUSH(search->cells) = cell;
}

static void record_obstacle(const struct search_state *search,
                            struct search_node *node, int kind)
{
    if (node->hop_count == 1 && kind != TILE_UNSEEN &&
        !mask_has(
            search->query.rules->species[search->query.species].passable_tiles,
            kind))
        node->obstacle = kind;
}

static bool is_cleared(const struct search_state *search, int cell)
{
    return search->query.shares_cleared_tiles &&
           search->reached_species[cell] &&
           mask_has(search->query.rules->clearable_tiles,
                    search->query.tiles->cells[cell]);
}

/* Queues a node at the cleared `cell` for each species that had reached a
 * neighbor of it. */
static void queue_unblocked_species(struct search_state *search,
                                    const struct search_node *node, int cell)
{
    const struct grid *tiles = search->query.tiles;
    uint64_t blocked_species = 0;
    for (int heading = 0; heading < HEADING_COUNT; heading += 2)
        blocked_species |=
            search->reached_species[cell + tiles->offsets[heading]];
    for (blocked_species &= ~search->reached_species[cell]; blocked_species;
         blocked_species &= blocked_species - 1)
        VECTOR_PUSH(search->nodes) =
            (struct search_node){.start = grid_get_position(tiles, cell),
                                 .species = __builtin_ctzll(blocked_species),
                                 .hop_count = node->hop_count + 1,
                                 .first_hop_node = node->first_hop_node};
}

static bool is_leap_redundant(const struct search_state *search, int cell,
                              int heading, int species)
{
    const struct grid *tiles = search->query.tiles;
    const int offset = tiles->offsets[heading];
    /* The wall test also keeps the second cell inside the border. */
    return tiles->cells[cell + offset] == TILE_WALL ||
           mask_has(search->reached_species[cell + 2 * offset], species);
}

/* Returns true if a goal tile is reached. A diagonal step requires both side
 * cells to be passable, so orthogonal steps reach the same cells. */
static bool flood_node(struct search_state *search, struct search_node *node)
{
    const struct grid *tiles = search->query.tiles;
    const struct movement_mask movement =
        species_get_movement_mask(&search->query.rules->species[node->species]);
    const uint64_t passable =
        movement.passable |
        (search->query.goal_tiles & (BIT(TILE_UNSEEN) | BIT(TILE_SEALED_EXIT)));
    visit_cell(search, grid_get_cell(tiles, node->start), node->species);
    const int cell_cost = 1 + (movement.leapable ? LEAP_NODE_COST : 0);
    while (search->flood_index < search->cells.count &&
           search->node_budget > 0) {
        const int cell = search->cells.items[search->flood_index++];
        search->node_budget -= cell_cost;
        record_obstacle(search, node, tiles->cells[cell]);
        if (mask_has(search->query.goal_tiles, tiles->cells[cell]))
            return true;
        if (tiles->cells[cell] == TILE_EXIT && !search->query.crosses_exits)
            continue; /* entering an exit ends the level */
        if (is_cleared(search, cell))
            queue_unblocked_species(search, node, cell);
        for (int heading = 0; heading < HEADING_COUNT; heading += 2) {
            const int next = cell + tiles->offsets[heading];
            if (mask_has(passable, tiles->cells[next]) ||
                is_cleared(search, next))
                visit_cell(search, next, node->species);
        }
        for (int heading = 0; movement.leapable && heading < HEADING_COUNT;
             heading++)
            if (!is_leap_redundant(search, cell, heading, node->species) &&
                grid_can_leap(tiles, movement, cell, heading))
                visit_cell(search, cell + 2 * tiles->offsets[heading],
                           node->species);
    }
    return false;
}

static bool can_enter_host(const struct reachability_query *query, int species,
                           struct point from, int host, struct point position)
{
    const struct act *act = &query->rules->species[species].act;
    if (!query->rules->species[host].is_strong)
        return point_is_within(from, position,
                               HOP_RANGE + query->extra_hop_range) &&
               has_line_of_sight(query->tiles, query->rules->opaque_tiles, from,
                                 position);
    return abs(from.x - position.x) + abs(from.y - position.y) <= 1 &&
           ruleset_can_weaken(query->rules, species, host) &&
           (!query->avoids_melee || act->is_aimed ||
            act->max_daze_size >= query->rules->species[host].size);
}

static void queue_hosts_at(struct search_state *search,
                           const struct search_node *node, struct point from,
                           struct point position)
{
    const struct reachability_query *query = &search->query;
    for (int host = 0; host < query->rules->species_count; host++) {
        if (!spatial_index_contains(&search->unqueued_hosts, host, position) ||
            !can_enter_host(query, node->species, from, host, position))
            continue;
        spatial_index_remove(&search->unqueued_hosts, host, position);
        const bool is_walkable = mask_has(
            search->reached_species[grid_get_cell(query->tiles, position)],
            node->species);
        const struct search_node next = {
            .start = position,
            .hop_position = is_walkable ? position : from,
            .species = host,
            .hop_count = node->hop_count + 1,
            .first_hop_node =
                node->hop_count ? node->first_hop_node : search->nodes.count,
            .obstacle = node->obstacle};
        VECTOR_PUSH(search->nodes) = next;
    }
}

static void queue_hops(struct search_state *search,
                       const struct search_node *node)
{
    const struct reachability_query *query = &search->query;
    while (search->hop_index < search->cells.count && search->node_budget > 0) {
        const int cell = search->cells.items[search->hop_index++];
        search->node_budget--;
        const struct point from = grid_get_position(query->tiles, cell);
        if (!*spatial_index_get_word(&search->host_proximity, 0, from))
            continue;
        struct point nearby[SPATIAL_INDEX_MAX_RESULTS];
        const int count = spatial_index_query(
            &search->unqueued_hosts, query->rules->all_species, from,
            HOP_RANGE + query->extra_hop_range, nearby);
        search->node_budget -=
            HOST_QUERY_NODE_COST + count * HOP_TEST_NODE_COST;
        for (int j = 0; j < count && (query->crosses_exits ||
                                      query->tiles->cells[cell] != TILE_EXIT);
             j++)
            queue_hosts_at(search, node, from, nearby[j]);
    }
}

/* Fills `unqueued_hosts` and `host_proximity` from `hosts`. */
static void index_hosts(struct search_state *search,
                        const struct spatial_index *hosts)
{
    /* A hop ends in an adjacent block at most. */
    assert(HOP_RANGE + search->query.extra_hop_range <= 8);
    spatial_index_init(&search->unqueued_hosts, search->query.tiles,
                       search->query.rules->species_count);
    spatial_index_init(&search->host_proximity, search->query.tiles, 1);
    search->unqueued_hosts.used_layers = hosts->used_layers;
    for (long i = 0; i < search->query.rules->species_count * hosts->layer_size;
         i++) {
        if (!hosts->blocks[i])
            continue;
        search->unqueued_hosts.blocks[i] = hosts->blocks[i];
        uint64_t *block = &search->host_proximity.blocks[i % hosts->layer_size];
        for (int dy = -1; dy <= 1; dy++)
            for (int dx = -1; dx <= 1; dx++)
                block[dy * hosts->column_count + dx] = 1;
    }
}

struct search_state *reachability_start(const struct reachability_query *query)
{
    struct search_state *search = alloc_zeroed(1, sizeof *search);
    search->query = (struct reachability_query){
        .rules = query->rules,
        .tiles = query->tiles,
        .species = query->species,
        .extra_hop_range = query->extra_hop_range,
        .avoids_melee = query->avoids_melee,
        .shares_cleared_tiles = query->shares_cleared_tiles,
        .crosses_exits = query->crosses_exits,
        .goal_tiles = query->goal_tiles};
    search->reached_species =
        alloc_zeroed(grid_get_cell_count(query->tiles), sizeof(uint32_t));
    search->result.reached_species = search->reached_species;
    if (query->hosts && query->hosts->used_layers)
        index_hosts(search, query->hosts);
    VECTOR_PUSH(search->nodes) =
        (struct search_node){.start = query->start, .species = query->species};
    return search;
}

void reachability_free(struct search_state *search)
{
    if (!search)
        return;
    spatial_index_free(&search->unqueued_hosts);
    spatial_index_free(&search->host_proximity);
    free(search->reached_species);
    free(search->nodes.items);
    free(search->cells.items);
    free(search);
}

/* Continues the current node, and advances to the next when it is complete. */
static void advance_node(struct search_state *search)
{
    struct search_node node = search->nodes.items[search->node_index];
    const bool is_found = flood_node(search, &node);
    search->nodes.items[search->node_index] = node;
    if (is_found) {
        const struct search_node *first =
            &search->nodes.items[node.first_hop_node];
        search->result = (struct reachability_result){
            .is_found = true,
            .hop_count = node.hop_count,
            .host_position = first->start,
            .hop_position = first->hop_position,
            .species = first->species,
            .obstacle = node.obstacle,
            .reached_species = search->reached_species};
        return;
    }
    if (search->unqueued_hosts.used_layers)
        queue_hops(search, &node);
    if (search->node_budget > 0) {
        search->node_index++;
        search->cells.count = search->flood_index = search->hop_index = 0;
    }
}

const struct reachability_result *
reachability_advance(struct search_state *search, int64_t *node_budget)
{
    search->node_budget = *node_budget;
    while (!search->result.is_found &&
           search->node_index < search->nodes.count && search->node_budget > 0)
        advance_node(search);
    *node_budget = search->node_budget;
    return search->result.is_found || search->node_index == search->nodes.count
               ? &search->result
               : nullptr;
}

struct reachability_result
reachability_search(const struct reachability_query *query)
{
    struct search_state *search = reachability_start(query);
    const struct reachability_result result =
        *reachability_advance(search, &(int64_t){INT64_MAX});
    search->reached_species = nullptr;
    reachability_free(search);
    return result;
}

void index_all_hosts(struct spatial_index *hosts, const struct world *world)
{
    spatial_index_init(hosts, &world->tiles, world->rules.species_count);
    for (int i = 0; i < world->actors.count; i++)
        if (!world_is_player(world, &world->actors.items[i]))
            spatial_index_add(hosts, world->actors.items[i].species,
                              world->actors.items[i].position);
    for (int i = 0; i < world->nests.count; i++)
        if (world->nests.items[i].target_count)
            spatial_index_add(hosts, world->nests.items[i].species,
                              world->nests.items[i].position);
}
