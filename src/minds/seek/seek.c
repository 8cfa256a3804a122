/* An actor's mind_state holds:
 *   target         the position at which it was nearest to its goal
 *   count          the tick at which it was last on its goal, modulo 2^16
 *   subject, mood  a 16-bit word: enum seek_status, above the tick at which
 *                  `target` was set, modulo 2^PROGRESS_TICK_BITS
 * `obstacle` is unused, because a rule mind with `as=seek` overwrites it. */
#include "minds/seek/seek.h"

#include "minds/aim.h"
#include "minds/path_cache.h"
#include "minds/seek/detour.h"
#include "minds/seek/pibt.h"

/* Until the next progress, the status only increases. */
enum seek_status {
    STATUS_NEW,
    STATUS_ADVANCING,
    STATUS_OBSTRUCTED,
    STATUS_STUCK
};

constexpr int PROGRESS_TICK_BITS = 14;
constexpr unsigned PROGRESS_TICK_MASK = BIT(PROGRESS_TICK_BITS) - 1;
static_assert(SEEK_STUCK_TICKS < PROGRESS_TICK_MASK);

/* After each JAM_PERIOD_STEPS without progress, an actor adds random noise to
 * its move costs for JAM_STEPS. */
constexpr int JAM_PERIOD_STEPS = 70;
constexpr int JAM_STEPS = 10;

static unsigned get_progress_word(const struct mind_state *memory)
{
    return (unsigned)memory->subject << 8 | memory->mood;
}

static void set_progress(struct mind_state *memory, enum seek_status status,
                         unsigned tick)
{
    const unsigned word =
        (unsigned)status << PROGRESS_TICK_BITS | (tick & PROGRESS_TICK_MASK);
    memory->subject = (uint8_t)(word >> 8);
    memory->mood = (uint8_t)word;
}

static enum seek_status get_status(const struct mind_state *memory)
{
    return (enum seek_status)(get_progress_word(memory) >> PROGRESS_TICK_BITS);
}

static void raise_status(struct mind_state *memory, enum seek_status status)
{
    if (status > get_status(memory))
        set_progress(memory, status, get_progress_word(memory));
}

static int get_stalled_ticks(const struct world *world,
                             const struct mind_state *memory)
{
    return (int)(((unsigned)world->tick - get_progress_word(memory)) &
                 PROGRESS_TICK_MASK);
}

static void update_memory(const struct plan *plan, const struct agent *agent)
{
    const struct world *world = plan->world;
    struct actor *actor = agent->actor;
    struct mind_state *memory = &actor->memory;
    const bool is_new_trip =
        get_status(memory) == STATUS_NEW ||
        !grid_contains(&world->tiles, memory->target) ||
        actor_get_trip(world, actor).start_tick == world->tick;
    memory->aim = AIM_NONE;
    if (is_new_trip || !agent->distance)
        memory->count = (uint16_t)world->tick;
    if (is_new_trip ||
        (!point_is_equal(memory->target, actor->position) &&
         agent->distance < plan_get_distance(plan, actor, memory->target))) {
        memory->target = actor->position;
        set_progress(memory, STATUS_ADVANCING, (unsigned)world->tick);
    } else if (get_stalled_ticks(world, memory) >= SEEK_STUCK_TICKS) {
        raise_status(memory, STATUS_STUCK);
    }
}

static bool is_traveling(const struct agent *agent)
{
    return agent->distance && agent->distance != DISTANCE_UNREACHABLE;
}

/* Selects the recovery strategy of a blocked agent that is not at its goal. */
static void select_recovery(const struct plan *plan, struct agent *agent)
{
    const struct actor *actor = agent->actor;
    const int move_ticks = actor_get_species(plan->world, actor)->move_ticks;
    const int stalled_steps =
        get_stalled_ticks(plan->world, &actor->memory) / move_ticks;
    agent->is_jammed =
        stalled_steps % JAM_PERIOD_STEPS >= JAM_PERIOD_STEPS - JAM_STEPS;
    if (get_status(&actor->memory) >= STATUS_OBSTRUCTED)
        agent->detour_heading = (uint8_t)find_detour_heading(
            plan, actor, plan_get_distance(plan, actor, actor->memory.target));
}

/* Returns the sort key of `actor`: the one that has been off its goal longest
 * plans first. The id makes the key unique, and so independent of the array
 * order. */
static uint64_t get_priority(const struct world *world,
                             const struct actor *actor)
{
    const struct trip trip = actor_get_trip(world, actor);
    const int age = (uint16_t)(world->tick - actor->memory.count);
    return (uint64_t)(UINT16_MAX - age) << 48 |
           (uint64_t)chebyshev_distance(trip.origin, trip.goal) << 32 |
           actor->id;
}

static int compare_priorities(const void *first, const void *second)
{
    const uint64_t a = ((const struct queued_action *)first)->priority;
    const uint64_t b = ((const struct queued_action *)second)->priority;
    return (a > b) - (a < b);
}

static void add_agent(const struct plan *plan, struct actor *actor)
{
    const bool is_on_goal =
        point_is_equal(actor_get_goal(plan->world, actor), actor->position);
    const struct agent agent = {
        .actor = actor,
        .distance =
            is_on_goal ? 0 : plan_get_distance(plan, actor, actor->position),
        .heading = HEADING_NONE,
        .detour_heading = HEADING_NONE};
    update_memory(plan, &agent);
    if (is_traveling(&agent))
        VECTOR_PUSH(plan->cache->order) =
            (struct queued_action){.priority = get_priority(plan->world, actor),
                                   .actor = plan->cache->agents.count};
    VECTOR_PUSH(plan->cache->agents) = agent;
    plan_get_cell(plan, actor->position)->agent_number =
        plan->cache->agents.count;
}

/* Writes the input flags of `agent`, and clears its cells in `plan`. */
static void finish_agent(const struct plan *plan, const struct agent *agent)
{
    struct actor *actor = agent->actor;
    actor->flags = (uint8_t)heading_to_flags(agent->heading);
    if (agent->is_obstructed)
        raise_status(&actor->memory, STATUS_OBSTRUCTED);
    plan_get_cell(plan, actor->position)->agent_number = 0;
    plan_get_cell(plan, point_step(actor->position, agent->heading))
        ->is_reserved = false;
}

static void run_batch(const struct mind_batch *batch)
{
    struct seek_cache *cache = &batch->cache->seek;
    const struct plan plan = {batch->world, cache};
    if (!cache->cells)
        cache->cells = alloc_zeroed(grid_get_cell_count(&batch->world->tiles),
                                    sizeof *cache->cells);
    cache->agents.count = cache->order.count = 0;
    for (int i = 0; i < batch->count; i++)
        add_agent(&plan, &batch->actors[batch->indexes[i]]);
    VECTOR_SORT(cache->order, compare_priorities);
    for (int i = 0; i < cache->order.count; i++)
        select_recovery(&plan,
                        &cache->agents.items[cache->order.items[i].actor]);
    for (int i = 0; i < cache->order.count; i++) {
        struct agent *agent = &cache->agents.items[cache->order.items[i].actor];
        if (agent->state == AGENT_UNDECIDED)
            pibt_plan_agent(&plan, agent);
    }
    for (int i = 0; i < cache->agents.count; i++)
        finish_agent(&plan, &cache->agents.items[i]);
}

static bool is_stuck(const struct mind_state *memory)
{
    return get_status(memory) == STATUS_STUCK;
}

void seek_cache_clear(struct seek_cache *cache)
{
    goal_tables_clear(&cache->tables);
    free(cache->cells);
    free(cache->agents.items);
    free(cache->order.items);
    *cache = (struct seek_cache){.tables = cache->tables};
}

const struct mind seek_mind = {.name = "seek",
                               .qualified_name = "builtin:seek",
                               .description =
                                   "goes to its goal or an exit, and makes way",
                               .run_batch = run_batch,
                               .is_stuck = is_stuck};
