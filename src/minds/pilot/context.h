/* State and constants shared by the parts of the pilot. */
#ifndef MINDS_PILOT_CONTEXT_H
#define MINDS_PILOT_CONTEXT_H

#include "grid/distance_field.h"
#include "minds/aim.h"
#include "minds/mind.h"

/* The inputs of one decision. `memory->stall_cost` rises while the pilot makes
 * no progress, and `memory->pilot_bits` holds the bit fields below. */
struct pilot_context {
    const struct world *world;
    const struct grid *tiles; /* as known to the player */
    const struct player *player;
    const struct actor *self;
    struct mind_state *memory;
    struct mind_cache *cache;

    uint64_t goal_tiles; /* see get_possible_goal_tiles() */
};

/* Number of hops and detours since the last completed goal. */
constexpr int RETRY_COUNT_MASK = 0x3f;

constexpr int SKIP_GEMS_BIT = 0x40; /* gems and shrines are not goals */

/* The target tracks a visible host instead of a fixed position. */
constexpr int HOST_VISIBLE_BIT = 0x80;

/* Maximum steps between the target and a matching host. */
constexpr int HOST_SEARCH_RADIUS = 4;

/* Stall cost from which the pilot plans only with hosts from nests. */
constexpr int LAST_SEEN_COST_LIMIT = 400;

static inline bool aim_is_host(const struct mind_state *memory)
{
    return memory->aim == AIM_HOST || memory->aim == AIM_FRESH_HOST;
}

static inline void pilot_set_aim(const struct pilot_context *context, int aim,
                                 struct point target)
{
    context->memory->aim = (uint8_t)aim;
    context->memory->target = target;
}

#endif
