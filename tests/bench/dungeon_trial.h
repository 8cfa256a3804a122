/* One measured game of the pilot in the dungeon. */
#ifndef BENCH_DUNGEON_TRIAL_H
#define BENCH_DUNGEON_TRIAL_H

#include "bench/dungeon_metrics.h"

/* A perk or a spare mind. The zeroed value is neither. */
struct forced_choice {
    enum perk perk;
    const char *mind_name;
};

struct trial_config {
    uint64_t seed;
    int difficulty;
    bool is_limited; /* see support/limited_pilot.h */
    /* If nonzero, only this depth is played, with no shrine, with `choice`, and
     * with extra lives. */
    int single_depth;
    struct forced_choice choice;
};

struct trial_result {
    bool is_won, is_unfinished;
    int tick_count, hit_count, lost_life_count, gem_count;
    int restart_count; /* levels that the pilot gave up as stuck */
};

/* Plays one game. Adds its statistics to `metrics` unless that is nullptr. */
struct trial_result run_trial(const struct trial_config *config,
                              struct dungeon_metrics *metrics);

#endif
