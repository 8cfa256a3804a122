/* The `win`, `lose` and `lives` lines of a world, as plain data. */
#ifndef WORLD_MECHANICS_GOAL_LIST_H
#define WORLD_MECHANICS_GOAL_LIST_H

#include <stdint.h>

/* Indexes of goal_types[] in world/mechanics/goals.c. */
enum goal_kind {
    GOAL_EXIT,
    GOAL_GEMS,
    GOAL_EXTINCT,
    GOAL_SURVIVE,
    GOAL_SCORE,
    GOAL_LOSE_EXTINCT,
    GOAL_LOSE_TIMEOUT,
    GOAL_ESCAPED,
    GOAL_ARRIVALS,
    GOAL_DELIVERIES,
    GOAL_KIND_COUNT
};

struct goal {
    int32_t kind;
    int32_t value; /* see enum goal_argument */
};

constexpr int GOAL_MAX = 16;
constexpr int GOAL_MAX_LIVES = 999;

struct goal_list {
    int32_t initial_lives; /* 0 with no `lives` line */
    int32_t count;
    struct goal items[GOAL_MAX + 1]; /* the last can hold the default goal */
};

#endif
