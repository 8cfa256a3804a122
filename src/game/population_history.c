#include "game/population_history.h"

#include <assert.h>
#include <string.h>
#include <sys/param.h>

static int get_current_second(const struct world *world)
{
    return world->tick / TICKS_PER_SECOND;
}

static void store_sample(struct population_history *history,
                         const struct world *world)
{
    const int second = get_current_second(world);
    memcpy(history->counts[second % HISTORY_CAPACITY_SECONDS],
           world->population, sizeof world->population);
    if (history->first_second <= second - HISTORY_CAPACITY_SECONDS)
        history->first_second = second - HISTORY_CAPACITY_SECONDS + 1;
}

void population_history_init(struct population_history *history,
                             const struct world *world)
{
    history->first_second = get_current_second(world);
    store_sample(history, world);
}

void population_history_update(struct population_history *history,
                               const struct world *world)
{
    if (world->tick % TICKS_PER_SECOND == 0)
        store_sample(history, world);
}

int population_history_get_duration(const struct population_history *history,
                                    const struct world *world)
{
    return get_current_second(world) - history->first_second;
}

int population_history_get_count(const struct population_history *history,
                                 const struct world *world, int species,
                                 int seconds_ago)
{
    assert(seconds_ago >= 0 && seconds_ago <= get_current_second(world));
    const int ring_index =
        (get_current_second(world) - seconds_ago) % HISTORY_CAPACITY_SECONDS;
    return seconds_ago ? history->counts[ring_index][species]
                       : world->population[species];
}

int population_history_get_peak(const struct population_history *history,
                                const struct world *world, int species)
{
    int peak = 0;
    for (int seconds_ago = population_history_get_duration(history, world);
         seconds_ago >= 0; seconds_ago--) {
        const int count =
            population_history_get_count(history, world, species, seconds_ago);
        peak = MAX(peak, count);
    }
    return peak;
}
