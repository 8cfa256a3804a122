#include "minds/pilot/stall.h"

#include "minds/pilot/dash.h"
#include "minds/pilot/knowledge.h"
#include "minds/pilot/route.h"
#include "world/actions.h"
#include "world/mechanics/seals.h"

constexpr int STEP_COST = 2;
/* Per cell of distance to the target. */
constexpr int COST_PER_CELL = WASTED_STEP_COST - STEP_COST;
constexpr int MAX_STEP_CREDIT = COST_PER_CELL - STEP_COST;
/* Mean number of steps towards the exit per decrement of the retry count. */
constexpr int STEPS_PER_RETRY_DECAY = 8;

constexpr int FREE_RETRY_COUNT = 4;
constexpr int RETRY_COST = 100;

constexpr int GEM_COST_LIMIT = 400;
constexpr int MAX_STALL_COST = 1500;
constexpr int WAIT_TIMEOUT_TICKS = 45 * TICKS_PER_SECOND;
constexpr int MAX_STROLL_COUNT = 24; /* in search of a goal under fog */

void add_stall_cost(struct mind_state *memory, int delta)
{
    const int count = memory->stall_cost + delta;
    memory->stall_cost = (uint16_t)(count < 0                ? 0
                                    : count > MAX_STALL_COST ? MAX_STALL_COST
                                                             : count);
}

int get_total_stall_cost(const struct mind_state *memory)
{
    const int excess_count = get_retry_count(memory) - FREE_RETRY_COUNT;
    return memory->stall_cost +
           (excess_count > 0 ? excess_count * RETRY_COST : 0);
}

void increment_retry_count(struct mind_state *memory)
{
    if ((memory->pilot_bits & RETRY_COUNT_MASK) < RETRY_COUNT_MASK)
        memory->pilot_bits++;
}

/* Returns the stall cost of a step to `next`. Progress earns at most
 * MAX_STEP_CREDIT, while regress and blocked moves cost at least
 * WASTED_STEP_COST, so every cycle has a positive total. */
static int get_step_cost(const struct actor *self, struct distance_field *route,
                         struct point next)
{
    const uint32_t current_distance =
        distance_field_get(route, grid_get_cell(route->grid, self->position),
                           DISTANCE_UNREACHABLE);
    const uint32_t next_distance =
        current_distance == DISTANCE_UNREACHABLE
            ? DISTANCE_UNREACHABLE
            : distance_field_get(route, grid_get_cell(route->grid, next),
                                 current_distance +
                                     DASH_MAX_DISTANCE * LENGTH_DIAGONAL + 1);
    const int distance_cost =
        next_distance == DISTANCE_UNREACHABLE
            ? 0
            : ((int)next_distance - (int)current_distance) * COST_PER_CELL /
                  LENGTH_STRAIGHT;
    if (self->was_blocked)
        return WASTED_STEP_COST + (distance_cost > 0 ? distance_cost : 0);
    const int min_cost =
        distance_cost < 0 ? -MAX_STEP_CREDIT : WASTED_STEP_COST;
    return STEP_COST + distance_cost > min_cost ? STEP_COST + distance_cost
                                                : min_cost;
}

void charge_route_step(const struct pilot_context *context,
                       struct distance_field *route, unsigned flags)
{
    const struct actor *self = context->self;
    struct mind_state *memory = context->memory;
    const struct point next =
        flags & FLAG_ACT && !route->movement.leapable
            ? get_dash_destination(context, flags_to_heading(flags))
            : get_destination(self->position, flags);
    const int cost = flags ? get_step_cost(self, route, next) : 1;
    if (cost < 0 && memory->aim == AIM_EXIT && get_retry_count(memory) &&
        get_random_bits(context->world, self) % STEPS_PER_RETRY_DECAY == 0)
        memory->pilot_bits--;
    add_stall_cost(memory, cost);
}

void record_aim_end(struct mind_state *memory)
{
    switch (memory->aim) {
    case AIM_EXPLORE:
    case AIM_GEM:
    case AIM_SHRINE:
    case AIM_CLEAR:
        memory->pilot_bits &= (uint8_t)~RETRY_COUNT_MASK;
        memory->stall_cost /= 2;
        break;
    case AIM_STROLL:
    case AIM_REST:
    case AIM_WAIT_NEAR_EXIT:
    case AIM_PLATE:
        increment_retry_count(memory);
        memory->stall_cost /= 2;
        break;
    default:
        break;
    }
}

bool check_stall_limits(const struct pilot_context *context)
{
    struct mind_state *memory = context->memory;
    const bool is_over_limit = memory->stall_cost >= MAX_STALL_COST ||
                               get_retry_count(memory) == RETRY_COUNT_MASK;
    if (!can_be_stuck(context)) {
        /* The hops and waits of a siege are no sign of a stall after it. */
        if (get_due_defeat_count(context->world))
            memory->pilot_bits &= (uint8_t)~RETRY_COUNT_MASK;
        if (memory->stall_cost >= GEM_COST_LIMIT)
            *memory = (struct mind_state){};
    } else if (memory->aim == AIM_WAIT) {
        /* Under burnout, each hop lowers the stall cost. */
        if (is_over_limit || memory->stall_cost >= WAIT_TIMEOUT_TICKS ||
            (context->world->mechanics.burnout_seconds &&
             get_retry_count(memory) >= MAX_STROLL_COUNT))
            memory->aim = AIM_NO_ROUTE;
    } else if (memory->aim == AIM_STROLL || memory->aim == AIM_REST) {
        if (is_over_limit || get_retry_count(memory) >= MAX_STROLL_COUNT)
            memory->aim = AIM_NO_ROUTE;
    } else if ((memory->aim == AIM_GEM || memory->aim == AIM_SHRINE) &&
               !(memory->pilot_bits & SKIP_GEMS_BIT) &&
               mask_has(context->goal_tiles, TILE_EXIT) &&
               (is_over_limit || memory->stall_cost >= GEM_COST_LIMIT)) {
        *memory = (struct mind_state){.pilot_bits = SKIP_GEMS_BIT};
    } else if (is_over_limit && !aim_is_stuck(memory)) {
        memory->aim = memory->aim == AIM_HOST ? AIM_NO_HOST : AIM_BLOCKED;
    }
    return aim_is_stuck(memory);
}
