#include "batch/standings.h"

#include "game/progression.h"
#include "view/ending.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

constexpr double Z_SCORE_95 = 1.959964;

struct win_rate {
    double percent, low_percent, high_percent;
};

struct run_result standings_get_run_result(const struct level *level)
{
    const struct world *world = &level->world;
    struct run_result result = {.outcome = level->progress.outcome};
    for (int i = 0; i < world->player_count; i++) {
        const struct player *player = &world->players[i];
        if (player->is_rival)
            continue;
        struct contestant_result *contestant =
            &result.contestants[result.contestant_count++];
        memcpy(contestant->name, player->name, PLAYER_NAME_SIZE);
        contestant->win_count = player == ending_get_winner(level);
        contestant->forfeit_count = player->progress.has_forfeited;
        contestant->total_score = progression_compute_score(level, player);
        result.is_contest |= player->team != world->players[0].team;
    }
    return result;
}

void standings_add_result(struct standings *standings,
                          const struct run_result *result)
{
    standings->win_count += result->outcome == OUTCOME_WON;
    standings->error_count += result->outcome == OUTCOME_ERROR;
    /* In a contest, an error means that the match was not played. */
    if (result->is_contest && result->outcome == OUTCOME_ERROR)
        return;
    if (!standings->run_count++) {
        standings->totals = *result;
        return;
    }
    /* Every seed has the same players, in the same order. */
    for (int i = 0; i < result->contestant_count; i++) {
        struct contestant_result *total = &standings->totals.contestants[i];
        total->win_count += result->contestants[i].win_count;
        total->forfeit_count += result->contestants[i].forfeit_count;
        total->total_score += result->contestants[i].total_score;
    }
}

static struct win_rate compute_win_rate(int64_t win_count, int64_t run_count)
{
    const double count = (double)run_count;
    const double rate = (double)win_count / count;
    const double correction = Z_SCORE_95 * Z_SCORE_95 / count;
    const double center = (rate + correction / 2) / (1 + correction);
    const double half_width =
        Z_SCORE_95 * sqrt((rate * (1 - rate) + correction / 4) / count) /
        (1 + correction);
    return (struct win_rate){100 * rate,
                             win_count ? 100 * (center - half_width) : 0,
                             100 * (center + half_width)};
}

static int compare_ranks(const void *first_item, const void *second_item)
{
    const struct contestant_result *first = first_item, *second = second_item;
    if (first->win_count != second->win_count)
        return first->win_count > second->win_count ? -1 : 1;
    if (first->total_score != second->total_score)
        return first->total_score > second->total_score ? -1 : 1;
    return strcmp(first->name, second->name);
}

static void print_table(FILE *output, struct run_result totals,
                        int64_t run_count)
{
    qsort(totals.contestants, (size_t)totals.contestant_count,
          sizeof *totals.contestants, compare_ranks);
    fprintf(output, "%-20s %6s %7s %17s %11s %9s\n", "player", "wins", "rate",
            "95% interval", "mean score", "forfeits");
    int64_t undecided_count = run_count;
    for (int i = 0; i < totals.contestant_count; i++) {
        const struct contestant_result *row = &totals.contestants[i];
        const struct win_rate rate =
            compute_win_rate(row->win_count, run_count);
        fprintf(output,
                "%-20s %6" PRId64 " %6.1f%% %6.1f%% to %5.1f%% %11.1f %9" PRId64
                "\n",
                row->name, row->win_count, rate.percent, rate.low_percent,
                rate.high_percent, (double)row->total_score / (double)run_count,
                row->forfeit_count);
        undecided_count -= row->win_count;
    }
    fprintf(output, "%" PRId64 " of %" PRId64 " seeds had no winner\n",
            undecided_count, run_count);
}

static void print_win_rate(FILE *output, const struct standings *standings)
{
    const struct win_rate rate =
        compute_win_rate(standings->win_count, standings->run_count);
    fprintf(output,
            "won %" PRId64 " of %" PRId64
            ": %.1f%% (95%% interval %.1f%% to %.1f%%)\n",
            standings->win_count, standings->run_count, rate.percent,
            rate.low_percent, rate.high_percent);
}

void standings_print(FILE *output, const struct standings *standings)
{
    if (standings->totals.is_contest)
        print_table(output, standings->totals, standings->run_count);
    else if (standings->run_count)
        print_win_rate(output, standings);
    if (standings->error_count)
        fprintf(output, "seeds that ended in an error: %" PRId64 "\n",
                standings->error_count);
}
