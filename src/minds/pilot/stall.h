/* The stall cost rises while the pilot makes no progress, and the retry count
 * while it completes no goal. Their limits bound every loop. An idle tick costs
 * 1. */
#ifndef MINDS_PILOT_STALL_H
#define MINDS_PILOT_STALL_H

#include "minds/pilot/context.h"

constexpr int WASTED_STEP_COST = 12;

void add_stall_cost(struct mind_state *memory, int delta);

/* Charges the cost of pressing `flags` while following `route`. */
void charge_route_step(const struct pilot_context *context,
                       struct distance_field *route, unsigned flags);

static inline int get_retry_count(const struct mind_state *memory)
{
    return memory->pilot_bits & RETRY_COUNT_MASK;
}

/* Returns the stall cost plus that of repeated retries, each of which has
 * lowered it. */
int get_total_stall_cost(const struct mind_state *memory);

void increment_retry_count(struct mind_state *memory);

/* Updates the counters for an aim that has just become invalid. */
void record_aim_end(struct mind_state *memory);

/* Abandons an aim whose limit is reached. Returns true if the pilot is now
 * stuck. */
bool check_stall_limits(const struct pilot_context *context);

#endif
