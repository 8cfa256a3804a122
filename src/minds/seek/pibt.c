#include "minds/seek/pibt.h"

#include "minds/seek/corridor.h"

/* Bounds the recursion. The remainder of a longer chain is planned separately.
 */
constexpr int MAX_CHAIN_LENGTH = 256;

/* A move's cost is the length that it adds to the shortest path, plus these
 * penalties. */
constexpr int COST_STAY = LENGTH_STRAIGHT;
constexpr int COST_DISPLACE = COST_STAY - 1; /* into an actor on its goal */
constexpr int COST_PUSH = 50;                /* into any other actor */
constexpr int COST_WAIT = 40;       /* for a cooldown as long as one step */
constexpr int COST_HINDRANCE = 70;  /* remaining on the pusher's path */
constexpr int COST_JAM_NOISE = 200; /* the largest random discount */
constexpr int COST_DETOUR = -4 * LENGTH_DIAGONAL;

struct candidate {
    int heading;
    int cost;
    uint8_t tie_break;
};

struct candidate_list {
    int count;
    struct candidate items[HEADING_COUNT + 1]; /* by ascending cost */
};

static void insert_candidate(struct candidate_list *list,
                             struct candidate candidate)
{
    int index = list->count++;
    for (; index; index--) {
        const struct candidate previous = list->items[index - 1];
        if (previous.cost != candidate.cost
                ? previous.cost < candidate.cost
                : previous.tie_break <= candidate.tie_break)
            break;
        list->items[index] = previous;
    }
    list->items[index] = candidate;
}

/* Returns how much farther from its goal `actor` is at `to` than at `from`, or
 * 0 if either has no path. */
static int get_distance_change(const struct plan *plan,
                               const struct actor *actor, struct point from,
                               struct point to)
{
    const uint32_t before = plan_get_distance(plan, actor, from);
    const uint32_t after = plan_get_distance(plan, actor, to);
    return before == DISTANCE_UNREACHABLE || after == DISTANCE_UNREACHABLE
               ? 0
               : (int)after - (int)before;
}

/* Returns the cost of `actor` entering the cell of `occupant`. It is less than
 * COST_STAY, so that an optimal step is always attempted. */
static int get_occupant_cost(const struct plan *plan, const struct actor *actor,
                             const struct actor *occupant)
{
    const struct world *world = plan->world;
    if (point_is_equal(actor_get_goal(world, occupant), occupant->position))
        return COST_DISPLACE;
    int cost = COST_PUSH;
    if (!world_is_ready(world, occupant))
        cost += (occupant->ready_tick - world->tick) * COST_WAIT /
                actor_get_species(world, actor)->move_ticks;
    return cost < COST_DISPLACE ? cost : COST_DISPLACE;
}

/* Returns the moves of `agent` by ascending cost, including HEADING_NONE unless
 * it has a `pusher`. If `is_retreating`, a move away from the goal costs least.
 */
static struct candidate_list list_candidates(const struct plan *plan,
                                             struct agent *agent,
                                             const struct actor *pusher,
                                             bool is_retreating)
{
    const struct actor *actor = agent->actor;
    const uint64_t random_bits = get_random_bits(plan->world, actor);
    struct candidate_list list = {};
    if (!pusher && !is_retreating)
        insert_candidate(&list, (struct candidate){HEADING_NONE, COST_STAY, 0});
    for (int heading = 0; heading < HEADING_COUNT; heading++) {
        if (!plan_can_step(plan, actor, actor->position, heading))
            continue;
        const struct point to = point_step(actor->position, heading);
        const struct actor *occupant = world_get_actor_at(plan->world, to);
        const int change =
            get_distance_change(plan, actor, actor->position, to);
        if (plan_is_foreign(plan, actor, occupant)) {
            agent->is_obstructed |= change < 0;
            continue;
        }
        struct candidate candidate = {heading,
                                      heading_get_length(heading) +
                                          (is_retreating ? -change : change),
                                      (uint8_t)(random_bits >> 8 * heading)};
        if (occupant)
            candidate.cost += get_occupant_cost(plan, actor, occupant);
        if (pusher &&
            get_distance_change(plan, pusher, actor->position, to) < 0)
            candidate.cost += COST_HINDRANCE;
        if (agent->is_jammed)
            candidate.cost -= candidate.tie_break * COST_JAM_NOISE / UINT8_MAX;
        if (heading == agent->detour_heading)
            candidate.cost += COST_DETOUR;
        insert_candidate(&list, candidate);
    }
    return list;
}

static void commit_move(const struct plan *plan, struct agent *agent,
                        int heading)
{
    plan_get_cell(plan, point_step(agent->actor->position, heading))
        ->is_reserved = true;
    agent->heading = (uint8_t)heading;
    agent->state = AGENT_MOVING;
}

/* Moves `partner`, if it is undecided, into the cell that `actor` vacates. */
static void pull_partner(const struct plan *plan, const struct actor *actor,
                         const struct actor *partner)
{
    struct agent *agent = plan_get_agent(plan, partner->position);
    if (agent->state == AGENT_UNDECIDED)
        commit_move(plan, agent,
                    heading_from_points(partner->position, actor->position));
}

static void plan_agent(const struct plan *plan, struct agent *agent,
                       const struct actor *pusher, int chain_length);

/* Makes `to` available to `actor`, by pushing its occupant if necessary.
 * Returns AGENT_MOVING on success, and AGENT_WAITING if a retry may succeed
 * once a cooldown ends. A cell of the current chain is never available, which
 * rules out cycles. */
/* NOLINTNEXTLINE(misc-no-recursion): bounded by MAX_CHAIN_LENGTH */
static enum agent_state acquire_cell(const struct plan *plan,
                                     const struct actor *actor, struct point to,
                                     int chain_length)
{
    if (plan_get_cell(plan, to)->is_reserved)
        return AGENT_STAYING;
    if (!world_get_actor_at(plan->world, to))
        return AGENT_MOVING;
    struct agent *occupant = plan_get_agent(plan, to);
    if (!occupant || chain_length == MAX_CHAIN_LENGTH)
        return AGENT_WAITING;
    if (occupant->state != AGENT_UNDECIDED)
        return occupant->state == AGENT_MOVING ? AGENT_MOVING : AGENT_STAYING;
    /* Displacing an actor with the same goal does not reduce the total
     * distance. */
    const bool has_same_goal =
        point_is_equal(actor_get_goal(plan->world, actor),
                       actor_get_goal(plan->world, occupant->actor));
    plan_agent(plan, occupant, has_same_goal ? nullptr : actor,
               chain_length + 1);
    /* The occupant may have pulled another agent into its cell. */
    return plan_get_cell(plan, to)->is_reserved ? AGENT_STAYING
                                                : occupant->state;
}

/* Sets `agent->state` to AGENT_MOVING, AGENT_WAITING or AGENT_STAYING. If a
 * chain is blocked by an actor in cooldown, all its agents wait, so that they
 * are ready in the same tick. */
/* NOLINTNEXTLINE(misc-no-recursion): bounded by MAX_CHAIN_LENGTH */
static void plan_agent(const struct plan *plan, struct agent *agent,
                       const struct actor *pusher, int chain_length)
{
    const struct actor *actor = agent->actor;
    struct candidate_list list = list_candidates(plan, agent, pusher, false);
    const struct actor *partner =
        list.count && !agent->is_jammed && agent->detour_heading == HEADING_NONE
            ? find_swap_partner(plan, actor, list.items[0].heading)
            : nullptr;
    if (partner && !world_is_ready(plan->world, partner)) {
        agent->state = AGENT_WAITING;
        return;
    }
    if (partner)
        list = list_candidates(plan, agent, pusher, true);

    agent->state = AGENT_PLANNING;
    for (int i = 0; i < list.count && list.items[i].heading != HEADING_NONE;
         i++) {
        const int heading = list.items[i].heading;
        const enum agent_state state = acquire_cell(
            plan, actor, point_step(actor->position, heading), chain_length);
        if (state == AGENT_STAYING)
            continue;
        agent->state = state;
        if (state == AGENT_MOVING)
            commit_move(plan, agent, heading);
        if (state == AGENT_MOVING && partner && !pusher)
            pull_partner(plan, actor, partner);
        return;
    }
    agent->state = AGENT_STAYING;
}

void pibt_plan_agent(const struct plan *plan, struct agent *agent)
{
    plan_agent(plan, agent, nullptr, 0);
}
