/* The planning state of the `seek` mind for one batch in one tick. */
#ifndef MINDS_SEEK_PLAN_H
#define MINDS_SEEK_PLAN_H

#include "minds/mind.h"
#include "minds/seek/distances.h"
#include "world/mechanics/allies.h"

enum agent_state : uint8_t {
    AGENT_UNDECIDED,
    AGENT_PLANNING, /* in the current recursion chain */
    AGENT_MOVING,
    AGENT_WAITING, /* blocked by an actor in cooldown */
    AGENT_STAYING
};

/* The planning state of one actor of the batch. */
struct agent {
    struct actor *actor;
    uint32_t distance; /* goal distance, or DISTANCE_UNREACHABLE */
    enum agent_state state;
    uint8_t heading;        /* HEADING_NONE unless AGENT_MOVING */
    uint8_t detour_heading; /* around foreign actors, or HEADING_NONE */
    bool is_jammed;         /* if true, random noise is added to its costs */
    bool is_obstructed;     /* output: blocked by a foreign actor */
};

struct plan_cell {
    int32_t agent_number; /* index + 1 of the agent on it, or 0 */
    bool is_reserved;     /* an agent moves here in this tick */
};

/* Caches and scratch buffers. A zeroed value is valid and empty. */
struct seek_cache {
    struct goal_tables tables;
    struct plan_cell *cells; /* all zero between batches */
    VECTOR(struct agent) agents;
    VECTOR(struct queued_action) order; /* `actor` is an index in `agents` */
};

struct plan {
    const struct world *world;
    struct seek_cache *cache;
};

static inline struct plan_cell *plan_get_cell(const struct plan *plan,
                                              struct point position)
{
    return &plan->cache->cells[grid_get_cell(&plan->world->tiles, position)];
}

/* Returns the agent at `position`, or nullptr. */
static inline struct agent *plan_get_agent(const struct plan *plan,
                                           struct point position)
{
    const int number = plan_get_cell(plan, position)->agent_number;
    return number ? &plan->cache->agents.items[number - 1] : nullptr;
}

static inline uint32_t plan_get_distance(const struct plan *plan,
                                         const struct actor *actor,
                                         struct point position)
{
    return get_goal_distance(&plan->cache->tables, plan->world, actor,
                             position);
}

/* Returns true if `actor` can step from `from` along `heading` without leaving
 * through an exit that it does not seek. Other actors are ignored. */
static inline bool plan_can_step(const struct plan *plan,
                                 const struct actor *actor, struct point from,
                                 int heading)
{
    const struct world *world = plan->world;
    const struct point to = point_step(from, heading);
    return grid_can_step(&world->tiles,
                         actor_get_species(world, actor)->passable_tiles,
                         grid_get_cell(&world->tiles, from), heading) &&
           (grid_get_kind(&world->tiles, to) != TILE_EXIT ||
            !world->crowd_rules.has_open_exits ||
            !plan_get_distance(plan, actor, to));
}

/* Returns true if `other`, which may be nullptr, is an actor that `actor`
 * cannot push: it is under another mind, or a step into it is an attack. */
static inline bool plan_is_foreign(const struct plan *plan,
                                   const struct actor *actor,
                                   const struct actor *other)
{
    return other && (other->mind != actor->mind ||
                     actors_are_hostile(plan->world, actor, other) ||
                     (world_is_ready(plan->world, other) &&
                      !plan_get_agent(plan, other->position)));
}

#endif
