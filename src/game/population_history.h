/* The population of each species, sampled once per second of game time. */
#ifndef GAME_POPULATION_HISTORY_H
#define GAME_POPULATION_HISTORY_H

#include "world/world.h"

/* Exceeds the maximum rewind distance. */
constexpr int HISTORY_CAPACITY_SECONDS = 20 * 60;

struct population_history {
    int first_second; /* of the oldest retained sample */
    /* Ring buffer indexed by second. */
    int counts[HISTORY_CAPACITY_SECONDS][SPECIES_MAX];
};

void population_history_init(struct population_history *history,
                             const struct world *world);

/* Call after each tick. No call is needed after a rewind. */
void population_history_update(struct population_history *history,
                               const struct world *world);

/* Returns the age of the oldest retained sample, in seconds. */
int population_history_get_duration(const struct population_history *history,
                                    const struct world *world);

/* Returns the population of `species` at `seconds_ago`, which is from 0 to
 * population_history_get_duration(). */
int population_history_get_count(const struct population_history *history,
                                 const struct world *world, int species,
                                 int seconds_ago);

/* Returns the maximum population of `species` over the retained samples. */
int population_history_get_peak(const struct population_history *history,
                                const struct world *world, int species);

#endif
