/* Tests the intended behavior of each built-in world, on seeds that were not
 * used for tuning. */
#include "minds/solvability.h"
#include "support/map_fixture.h"
#include "support/test.h"
#include "support/world_fixture.h"
#include "world/fog.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

constexpr int FIRST_SEED = 1001;

static struct map_fixture fixture;
static struct game *const game = &fixture.game;
static const struct world *const world = &fixture.game.level.world;

/* Loads the built-in map name with the pilot as the player's mind, as
 * --headless does. */
static void load_built_in(const char *name, int seed_offset,
                          const char *options)
{
    char all_options[80];
    snprintf(all_options, sizeof all_options, "seed %d mind player=pilot %s",
             FIRST_SEED + seed_offset, options);
    map_fixture_load_map(&fixture, name, all_options);
}

static void test_built_ins_have_titles_fit_screen_and_are_winnable(void **)
{
    for (int i = 0; i < source_built_in_count; i++) {
        /* Its levels are other entries; see tests/cli/campaign_test.c. */
        if (strcmp(source_get_built_in_name(i), "puzzles") == 0)
            continue;
        char title[SOURCE_TITLE_SIZE];
        source_get_built_in_title(i, title);
        load_built_in(source_get_built_in_name(i), 0, "");
        assert_string_equal(game->level.title, title);
        assert_string_equal(fixture.report.warning, "");
        assert_in_range(world->tiles.width, 1, 78);
        assert_in_range(world->tiles.height, 1, 20);
        /* tests/cli/crowds_test.c wins the worlds that have no player. */
        if (world->player_count)
            assert_true(check_solvability(world, world->players).is_solvable);
        game_free(game);
    }
}

static void test_pilot_wins_yard_and_maze(void **)
{
    int previous_ticks = 0;
    int changed_duration_count = 0;
    for (int seed_offset = 0; seed_offset < 10; seed_offset++) {
        load_built_in("yard", seed_offset, "");
        assert_int_equal(run_pilot_until_outcome(game, 50000), OUTCOME_WON);
        game_free(game);

        load_built_in("maze", seed_offset, "");
        if (seed_offset % 2)
            fog_enable(&game->level.world);
        game_notify_changed(game);
        assert_int_equal(run_pilot_until_outcome(game, 50000), OUTCOME_WON);
        changed_duration_count += world->tick != previous_ticks;
        previous_ticks = world->tick;
        game_free(game);
    }
    assert_int_equal(changed_duration_count, 10);
}

static void test_minds_map_has_one_species_and_six_labeled_minds(void **)
{
    static const char *const names[] = {"keyboard", "ai-1", "ai-2",
                                        "ai-3",     "ai-4", "ai-5"};
    map_fixture_load_map(&fixture, "minds", nullptr);
    assert_int_equal(world->actors.count, COUNT_OF(names));
    assert_int_equal(world->population[world_get_first_body(world)->species],
                     COUNT_OF(names));
    for (int i = 0; i < COUNT_OF(names); i++) {
        const struct actor *actor = &world->actors.items[i];
        bool is_labeled = false;
        assert_int_equal(actor->mind,
                         registry_find_mind(&game->registry, names[i]));
        for (int n = 0; n < game->level.annotations.count; n++) {
            const struct annotation *annotation =
                &game->level.annotations.items[n];
            is_labeled |= strstr(annotation->text, names[i]) &&
                          abs(annotation->position.x - actor->position.x) < 8;
        }
        assert_true(is_labeled);
    }
    game_free(game);
}

/* Returns true if, from tick 10000 to 100000, every initial species survives
 * and at least one population varies by a factor of 2. */
static bool populations_persist_and_oscillate(void)
{
    int initial[SPECIES_MAX];
    int min[SPECIES_MAX] = {};
    int max[SPECIES_MAX] = {};
    memcpy(initial, world->population, sizeof initial);
    for (int species = 0; species < get_builtin_rules()->species_count;
         species++)
        min[species] = INT_MAX;
    fixture_run_ticks(game, 0, 10000);
    while (world->tick < 100000) {
        fixture_run_ticks(game, 0, 100);
        for (int species = 0; species < get_builtin_rules()->species_count;
             species++) {
            const int population = world->population[species];
            min[species] =
                population < min[species] ? population : min[species];
            max[species] =
                population > max[species] ? population : max[species];
        }
    }
    bool is_oscillating = false;
    for (int species = 0; species < get_builtin_rules()->species_count;
         species++) {
        if (initial[species] && !min[species])
            return false;
        is_oscillating |= initial[species] && max[species] >= 2 * min[species];
    }
    return is_oscillating;
}

static void test_meadow_populations_oscillate_without_nests(void **)
{
    for (int seed_offset = 0; seed_offset < 2; seed_offset++) {
        load_built_in("meadow", seed_offset, "");
        assert_int_equal(world->nests.count, 0);
        assert_true(world->population[RAT] && world->population[MONSTER]);
        assert_true(populations_persist_and_oscillate());
        game_free(game);
    }
}

/* Returns the percentage of bird pairs within 3 cells whose headings differ by
 * at most 45 degrees. Random headings give 37.5%. */
static int measure_alignment_percent(const char *options)
{
    int pair_count = 0;
    int aligned_count = 0;
    load_built_in("flock", 0, options);
    assert_true(world->population[BIRD] >= 200);
    for (int sample = 0; sample < 10; sample++) {
        fixture_run_ticks(game, 0, 200);
        for (int i = 0; i < world->actors.count; i++) {
            const struct actor *bird = &world->actors.items[i];
            for (const struct actor *other = world->actors.items; other < bird;
                 other++) {
                const bool is_neighbor =
                    chebyshev_distance(bird->position, other->position) <= 3;
                pair_count += is_neighbor;
                aligned_count +=
                    is_neighbor &&
                    heading_rotate(bird->facing, 1 - other->facing) <= 2;
            }
        }
    }
    game_free(game);
    return 100 * aligned_count / pair_count;
}

static void test_flock_aligns_headings_and_wander_does_not(void **)
{
    const int flock_percent = measure_alignment_percent("");
    const int wander_percent = measure_alignment_percent("mind bird=wander");
    print_message("aligned: flock %d%%, wander %d%%\n", flock_percent,
                  wander_percent);
    assert_in_range(flock_percent, 65, 100);
    assert_in_range(wander_percent, 30, 45);
}

static void test_either_species_can_win_outbreak(void **)
{
    constexpr int RUN_COUNT = 40;
    constexpr int MAX_TICKS = 20000;
    int human_wins = 0;
    int zombie_wins = 0;
    for (int seed_offset = 0; seed_offset < RUN_COUNT; seed_offset++) {
        load_built_in("outbreak", seed_offset, "");
        assert_int_equal(world->population[ZOMBIE], 1);
        while (world->population[ZOMBIE] && world->population[HUMAN] &&
               world->tick < MAX_TICKS)
            fixture_run_tick(game, make_player_keys(0, 0));
        human_wins += !world->population[ZOMBIE];
        zombie_wins += !world->population[HUMAN];
        game_free(game);
    }
    assert_in_range(human_wins, RUN_COUNT / 5, RUN_COUNT);
    assert_in_range(zombie_wins, RUN_COUNT / 5, RUN_COUNT);
}

static void test_chase_has_four_rule_minds_and_is_hard_but_winnable(void **)
{
    int win_count = 0;
    for (int seed_offset = 0; seed_offset < 20; seed_offset++) {
        load_built_in("chase", seed_offset, "");
        uint64_t pursuer_minds = 0;
        for (int i = 0; i < world->actors.count; i++) {
            const struct actor *actor = &world->actors.items[i];
            if (mask_has(world->rules.predators[HUMAN], actor->species) &&
                actor->mind >= FIRST_RULE_MIND)
                pursuer_minds |= BIT(actor->mind - FIRST_RULE_MIND);
        }
        assert_int_equal(__builtin_popcountll(pursuer_minds), 4);
        win_count += run_pilot_until_outcome(game, 9000) == OUTCOME_WON;
        game_free(game);
    }
    assert_in_range(win_count, 1, 18);
}

static void test_cat_catches_rats_by_its_own_rules(void **)
{
    for (int seed_offset = 0; seed_offset < 5; seed_offset++) {
        load_built_in("cat", seed_offset, "");
        actor_set_mind(world_get_first_body(&game->level.world),
                       minds_find(&game->registry, &world->rules, "prowl"));
        while (!game_is_over(game))
            fixture_run_tick(game, make_player_keys(0, 0));
        assert_int_equal(game->level.progress.outcome, OUTCOME_WON);
        game_free(game);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            test_built_ins_have_titles_fit_screen_and_are_winnable),
        cmocka_unit_test(test_pilot_wins_yard_and_maze),
        cmocka_unit_test(test_minds_map_has_one_species_and_six_labeled_minds),
        cmocka_unit_test(test_meadow_populations_oscillate_without_nests),
        cmocka_unit_test(test_flock_aligns_headings_and_wander_does_not),
        cmocka_unit_test(test_either_species_can_win_outbreak),
        cmocka_unit_test(
            test_chase_has_four_rule_minds_and_is_hard_but_winnable),
        cmocka_unit_test(test_cat_catches_rats_by_its_own_rules),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
