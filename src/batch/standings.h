/* Aggregate results of a batch: the win rate, or per-contestant totals. */
#ifndef BATCH_STANDINGS_H
#define BATCH_STANDINGS_H

#include "level/level.h"

#include <stdio.h>

/* Plain data, which a worker sends through a pipe. */
struct run_result {
    int outcome;
    int contestant_count;
    bool is_contest; /* the contestants are on at least two teams */
    struct contestant_result {
        char name[PLAYER_NAME_SIZE];
        int64_t win_count, forfeit_count, total_score;
    } contestants[PLAYER_MAX];
};

/* The zero value has no runs. */
struct standings {
    int64_t run_count, win_count, error_count;
    struct run_result totals;
};

struct run_result standings_get_run_result(const struct level *level);
void standings_add_result(struct standings *standings,
                          const struct run_result *result);

/* Prints each rate with Wilson's 95% interval. Prints nothing without runs. */
void standings_print(FILE *output, const struct standings *standings);

#endif
