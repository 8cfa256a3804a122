/* Dungeon benchmark using the pilot mind. README defines the figures. */
#include "mapgen/dungeon.h"
#include "base/text.h"
#include "bench/dungeon_trial.h"
#include "mapgen/dungeon_tuning.h"
#include "world/mechanics/burnout.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <time.h>

/* The weights of a level's cost, which is in seconds. */
constexpr int SECONDS_PER_LIFE = 60;
constexpr int SECONDS_PER_HIT = 5;
constexpr int SECONDS_PER_GEM = BURNOUT_REWARD_TICKS / TICKS_PER_SECOND;

constexpr int FIRST_COMPARED_DEPTH = 2;
constexpr int MAX_GAME_COUNT = 100'000;

static void measure_games(struct trial_config config, int game_count)
{
    struct dungeon_metrics metrics = {};
    int win_count = 0;
    int unfinished_count = 0;
    int restart_count = 0;
    double won_minutes = 0;
    const clock_t start = clock();
    for (int i = 0; i < game_count; i++, config.seed++) {
        const struct trial_result result = run_trial(&config, &metrics);
        win_count += result.is_won;
        unfinished_count += result.is_unfinished;
        restart_count += result.restart_count;
        won_minutes +=
            result.is_won * result.tick_count / (60.0 * TICKS_PER_SECOND);
        if (result.is_unfinished || result.restart_count)
            fprintf(stderr, "seed %" PRIu64 ": %s\n", config.seed,
                    result.is_unfinished ? "unfinished" : "restarted a level");
    }
    printf("won: %d of %d; unfinished: %d; levels restarted: %d\n", win_count,
           game_count, unfinished_count, restart_count);
    printf("minutes per win: %.1f; CPU seconds per game: %.3f\n",
           win_count ? won_minutes / win_count : 0,
           (double)(clock() - start) / CLOCKS_PER_SEC / game_count);
    dungeon_metrics_print(&metrics, game_count);
    dungeon_metrics_free(&metrics);
}

static double measure_level_cost(struct trial_config config, int depth,
                                 int index)
{
    config.single_depth = depth;
    config.seed += (uint64_t)index;
    const struct trial_result result = run_trial(&config, nullptr);
    return (double)result.tick_count / TICKS_PER_SECOND +
           SECONDS_PER_LIFE * result.lost_life_count +
           SECONDS_PER_HIT * result.hit_count -
           SECONDS_PER_GEM * result.gem_count;
}

/* Prints the mean saving over `base_costs` at each depth, then that over all
 * depths with its standard error. */
static void print_savings(const struct trial_config *config,
                          const double *base_costs, int game_count)
{
    printf("%-10s", config->choice.mind_name
                        ? config->choice.mind_name
                        : perk_definitions[config->choice.perk].name);
    double sum = 0;
    double square_sum = 0;
    int count = 0;
    for (int depth = FIRST_COMPARED_DEPTH; depth <= DUNGEON_DEPTHS; depth++) {
        const double previous_sum = sum;
        for (int i = 0; i < game_count; i++) {
            const double saving =
                base_costs[count++] - measure_level_cost(*config, depth, i);
            sum += saving;
            square_sum += saving * saving;
        }
        printf(" %6.1f", (sum - previous_sum) / game_count);
    }
    const double mean = sum / count;
    printf(" %7.1f +- %.1f\n", mean,
           sqrt((square_sum / count - mean * mean) / (count - 1)));
    fflush(stdout);
}

static void measure_choices(struct trial_config config, int game_count)
{
    double *base_costs =
        alloc_zeroed((size_t)game_count * DUNGEON_DEPTHS, sizeof *base_costs);
    printf("depth     ");
    for (int depth = FIRST_COMPARED_DEPTH, count = 0; depth <= DUNGEON_DEPTHS;
         depth++) {
        printf(" %6d", depth);
        for (int i = 0; i < game_count; i++)
            base_costs[count++] = measure_level_cost(config, depth, i);
    }
    printf("     all\n");
    for (int i = 0; i < COUNT_OF(dungeon_tuning.spare_minds); i++) {
        config.choice =
            (struct forced_choice){.mind_name = dungeon_tuning.spare_minds[i]};
        print_savings(&config, base_costs, game_count);
    }
    for (int perk = PERK_NONE + 1; perk < PERK_COUNT; perk++) {
        config.choice = (struct forced_choice){.perk = (enum perk)perk};
        print_savings(&config, base_costs, game_count);
    }
    free(base_costs);
}

int main(int argc, char **argv)
{
    struct trial_config config = {};
    int64_t difficulty;
    int64_t game_count;
    if (argc != 6 ||
        (strcmp(argv[1], "games") != 0 && strcmp(argv[1], "choices") != 0) ||
        (strcmp(argv[2], "pilot") != 0 && strcmp(argv[2], "limited") != 0) ||
        !parse_int64(argv[3], 1, DIFFICULTY_MAX, &difficulty) ||
        !parse_uint64(argv[4], &config.seed) ||
        !parse_int64(argv[5], 1, MAX_GAME_COUNT, &game_count)) {
        fprintf(stderr,
                "usage: %s games|choices pilot|limited DIFFICULTY FIRST_SEED "
                "COUNT\n"
                "DIFFICULTY is 1 to %d, and COUNT 1 to %d\n",
                argv[0], DIFFICULTY_MAX, MAX_GAME_COUNT);
        return EXIT_FAILURE;
    }
    config.is_limited = strcmp(argv[2], "limited") == 0;
    config.difficulty = (int)difficulty;
    if (strcmp(argv[1], "games") == 0)
        measure_games(config, (int)game_count);
    else
        measure_choices(config, (int)game_count);
    return EXIT_SUCCESS;
}
