/* The conditions that win or lose a world. With no `win` line, the goal is an
 * exit or, if there is none, every gem. */
#ifndef WORLD_MECHANICS_GOALS_H
#define WORLD_MECHANICS_GOALS_H

#include "world/state.h"

constexpr int GOAL_MAX_SECONDS = 1'000'000;
constexpr int GOAL_TEXT_SIZE = 256;

/* The meaning of `value` in struct goal. */
enum goal_argument {
    GOAL_ARGUMENT_NONE,
    GOAL_ARGUMENT_SPECIES,
    GOAL_ARGUMENT_COUNT,
    GOAL_ARGUMENT_SECONDS /* from tick 0 */
};

struct goal_type {
    const char *name;
    enum goal_argument argument;
    bool is_loss;          /* it belongs to `lose` */
    bool is_passive;       /* satisfiable without player input */
    uint64_t target_tiles; /* the player's navigation targets */
    /* Returns the amount that remains; the goal is met at 0. */
    int (*count_remaining)(const struct world *world, int value);
    /* For players. "%s" stands for the argument, and in `status` "%d" stands
     * for the remaining amount. */
    const char *description, *status, *result;
};

extern const struct goal_type goal_types[GOAL_KIND_COUNT];

/* Returns the goals in effect: those of the world, with the default added if
 * none of them wins. */
struct goal_list goals_get_effective(const struct world *world);

/* Returns the index in `goals` of the first that is met, a loss if `is_loss`
 * and otherwise a win, or -1. */
int goals_find_met(const struct world *world, const struct goal_list *goals,
                   bool is_loss);

/* Returns true if a `win` or `lose` line has `kind`. */
bool goals_has_kind(const struct world *world, enum goal_kind kind);

/* Returns true if the world has a `win` line. */
bool goals_has_explicit_win(const struct world *world);

/* Returns the mask of tile kinds that are on the map and lead to a win. */
uint64_t goals_get_target_tiles(const struct world *world);

/* Returns true if the map has an exit and reaching it wins. */
static inline bool goals_has_winning_exit(const struct world *world)
{
    return mask_has(goals_get_target_tiles(world), TILE_EXIT);
}

/* Returns the mask of the species whose extinction wins. */
uint64_t goals_get_target_species(const struct world *world);

/* Returns true if the world can be won without player input. */
bool goals_has_passive_win(const struct world *world);

/* Returns true if the goal is a score and the world has no `lives` line. */
bool goals_has_unlimited_lives(const struct world *world);

/* Returns the first tick at which a timer ends the world, or 0 for none. */
int32_t goals_get_deadline(const struct world *world);

/* Writes the `win` and `lose` lines as sentences, or "" if there are none. */
void goals_format_description(const struct world *world,
                              char text[GOAL_TEXT_SIZE]);

/* Writes those goals with the progress toward them, such as "kill rat: 3 left
 * time 0:42". With `is_abbreviated`, such as "r3 0:42". */
void goals_format_status(const struct world *world, bool is_abbreviated,
                         char text[GOAL_TEXT_SIZE]);

/* Writes the sentence for the goal that goals_find_met() finds. Returns false
 * if there is none. */
bool goals_format_result(const struct world *world, bool is_loss,
                         char text[GOAL_TEXT_SIZE]);

#endif
