/* The score file, with one entry per player of each finished dungeon. A
 * `directory` of nullptr selects the state directory. */
#ifndef STORAGE_SCORES_H
#define STORAGE_SCORES_H

#include "base/error.h"
#include "level/level.h"

#include <stdio.h>

#define SCORES_FILE_NAME "scores"
#define SCORES_LOCK_NAME "scores.lock"

/* Returns the seed of today's dungeon: the UTC date as YYYYMMDD. */
uint64_t scores_get_daily_seed(void);

/* Appends the result of `level`. A player called PLAYER_DEFAULT_NAME is listed
 * as `user_name`, which may be nullptr. If the existing file cannot be parsed,
 * fails without modifying it. */
[[nodiscard]] bool scores_add_entry(const char *directory,
                                    const struct level *level,
                                    const char *user_name, struct error *error);

/* Prints the entries by descending score, then those of today's dungeon. */
[[nodiscard]] bool scores_print_table(FILE *output, const char *directory,
                                      struct error *error);

constexpr int SCORE_EXCERPT_MAX_ROWS = 4;
constexpr int SCORE_ROW_SIZE = 80;

/* The best entries and the latest one, each formatted as a line. */
struct score_excerpt {
    char rows[SCORE_EXCERPT_MAX_ROWS][SCORE_ROW_SIZE];
    int row_count, latest_row;
};

/* On failure, `excerpt` has no rows. */
[[nodiscard]] bool scores_read_excerpt(struct score_excerpt *excerpt,
                                       struct error *error);

/* Formats up to `max_count` best entries with their names, and returns their
 * count, or -1. A nonzero `daily_seed` selects only that daily dungeon. */
[[nodiscard]] int scores_read_best(char rows[][SCORE_ROW_SIZE], int max_count,
                                   const char *directory, uint64_t daily_seed,
                                   struct error *error);

bool scores_exist(void);

#endif
