/* Tests of rewind and the population history. */
#include "game/population_history.h"
#include "game/rewind.h"
#include "level/hash.h"
#include "support/command_fixture.h"
#include "support/test.h"
#include "support/world_fixture.h"
#include "world/fog.h"

#include <limits.h>

constexpr int TICKS_PER_MINUTE = 60 * TICKS_PER_SECOND;

#define MIXED_SPECIES_MAP                                                      \
    "################\n"                                                       \
    "#@..\"\"..r&..~~f#\n"                                                     \
    "#.b.\"\"..r...~~.#\n"                                                     \
    "###+####_#######\n"                                                       \
    "#h..R....Z..%.M#\n"                                                       \
    "#h.........Z%..#\n"                                                       \
    "################\n"

static struct game game;
static struct rewind rewind_history;
static struct error error;
static struct world *const world = &game.level.world;

static int free_game(void **)
{
    rewind_free(&rewind_history);
    game_free(&game);
    return 0;
}

static void init_game(const char *rows)
{
    fixture_init_game(&game, rows, nullptr);
    rewind_init(&rewind_history, &game);
}

static void run_ticks(unsigned keys, int ticks)
{
    for (int i = 0; i < ticks; i++)
        while (rewind_run_tick(&rewind_history, &game,
                               make_player_keys(0, keys)) == TICK_PENDING)
            continue;
}

static unsigned get_keys_for_tick(int tick)
{
    return random_mix((uint64_t)tick / 7) & FLAGS_ALL;
}

static void apply_random_edit(struct random *random)
{
    const int x = random_get_below(random, world->tiles.width);
    const struct point position =
        point_make(x, random_get_between(random, 1, 5));
    if (random_get_below(random, 2))
        fixture_add_actor(
            &game, position,
            random_get_below(random, get_builtin_rules()->species_count),
            &error);
    else
        fixture_set_tile(&game, position, x % 2 ? TILE_NEST : TILE_WALL,
                         &error);
}

static void test_seek_restores_every_tick_exactly(void **)
{
    static uint64_t hashes[TICKS_PER_MINUTE + 1];
    struct random random = {1};
    fixture_init_game(&game, MIXED_SPECIES_MAP, nullptr);
    fog_enable(world);
    world->ecology.is_enabled = true;
    game_notify_changed(&game);
    rewind_init(&rewind_history, &game);
    for (int tick = 0; tick < TICKS_PER_MINUTE; tick++) {
        if (tick % 100 == 50)
            apply_random_edit(&random);
        hashes[tick] = level_hash(&game.level);
        run_ticks(get_keys_for_tick(tick), 1);
    }
    hashes[TICKS_PER_MINUTE] = level_hash(&game.level);
    for (int i = 0; i < 500; i++) {
        const int tick = random_get_below(&random, TICKS_PER_MINUTE + 1);
        if (abs(tick - world->tick) <= 1)
            continue;
        assert_true(rewind_seek(&rewind_history, &game, tick - world->tick));
        assert_int_equal(world->tick, tick);
        assert_int_equal(level_hash(&game.level), hashes[tick]);
    }
}

static void test_same_keys_reproduce_run_after_rewind(void **)
{
    init_game(MIXED_SPECIES_MAP);
    for (int tick = 0; tick < TICKS_PER_MINUTE; tick++)
        run_ticks(get_keys_for_tick(tick), 1);
    const uint64_t hash = level_hash(&game.level);
    assert_true(rewind_seek(&rewind_history, &game, 47 - TICKS_PER_MINUTE));
    for (int tick = 47; tick < TICKS_PER_MINUTE; tick++)
        run_ticks(get_keys_for_tick(tick), 1);
    assert_int_equal(level_hash(&game.level), hash);
}

static void test_edits_undo_and_redo_as_one_step(void **)
{
    init_game("@...\n");
    assert_false(rewind_seek(&rewind_history, &game, -1));
    fixture_set_tile(&game, point_make(2, 0), TILE_WALL, &error);
    fixture_set_tile(&game, point_make(3, 0), TILE_WATER, &error);
    assert_true(rewind_seek(&rewind_history, &game, -1));
    fixture_assert_map(&game, "@...\n");
    assert_int_equal(rewind_get_redo_ticks(&rewind_history, &game), 0);
    assert_true(rewind_seek(&rewind_history, &game, 1));
    fixture_assert_map(&game, "@.#~\n");
    assert_false(rewind_seek(&rewind_history, &game, 1));
}

static void test_tick_discards_redo_history(void **)
{
    init_game("@.........\n");
    run_ticks(FLAG_RIGHT, 100);
    assert_true(rewind_seek(&rewind_history, &game, -TICKS_PER_MINUTE));
    assert_int_equal(rewind_get_redo_ticks(&rewind_history, &game), 100);
    run_ticks(0, 5);
    assert_int_equal(rewind_get_redo_ticks(&rewind_history, &game), -1);
    assert_false(rewind_seek(&rewind_history, &game, TICKS_PER_SECOND));
    assert_true(rewind_seek(&rewind_history, &game, -1));
    assert_int_equal(world->tick, 4);
    fixture_assert_map(&game, "@.........\n");
}

static void test_finished_game_can_be_rewound(void **)
{
    init_game("@.>\n");
    run_ticks(FLAG_RIGHT, 100);
    assert_true(game_is_over(&game));
    assert_true(rewind_seek(&rewind_history, &game, -1));
    assert_int_equal(game.level.progress.outcome, OUTCOME_RUNNING);
    fixture_assert_map(&game, ".@>\n");
}

static void init_empty_game(int side_length)
{
    struct grid tiles;
    grid_init(&tiles, side_length, side_length, TILE_FLOOR, TILE_WALL);
    game_init(&game);
    level_init(&game.level, get_builtin_rules(), tiles, 1, &game.registry);
}

/* Runs an empty square map for two minutes, and returns how many ticks can be
 * rewound. */
static int measure_rewind_ticks(int side_length)
{
    init_empty_game(side_length);
    rewind_init(&rewind_history, &game);
    for (int tick = 0; tick < 2 * TICKS_PER_MINUTE; tick++) {
        run_ticks(0, 1);
        assert_true(rewind_history.used_bytes < 64 << 20);
    }
    assert_true(rewind_seek(&rewind_history, &game, -2 * TICKS_PER_MINUTE));
    return 2 * TICKS_PER_MINUTE - world->tick;
}

/* This map's snapshot size equals that of 100,000 actors on a million cells. */
static void test_large_world_keeps_one_minute_of_history(void **)
{
    assert_true(measure_rewind_ticks(2300) >= TICKS_PER_MINUTE);
}

static void test_merged_history_keeps_keys_edits_and_recent_snapshots(void **)
{
    constexpr int TICK_COUNT = 20 * TICKS_PER_SECOND;
    constexpr int EDIT_TICK = 100;
    static struct point positions[TICK_COUNT];
    const struct point wall_position = {1, 1};
    init_empty_game(2300);
    level_add_player(&game.level, world->players, HUMAN, point_make(999, 999),
                     game.registry.keyboard_index);
    rewind_init(&rewind_history, &game);
    for (int tick = 0; tick < TICK_COUNT; tick++) {
        if (tick == EDIT_TICK)
            fixture_set_tile(&game, wall_position, TILE_WALL, &error);
        positions[tick] = world_get_first_body(world)->position;
        run_ticks(get_keys_for_tick(tick) & FLAGS_MOVE, 1);
    }
    const struct checkpoint *end =
        rewind_history.checkpoints.items + rewind_history.checkpoints.count;
    assert_in_range(rewind_history.checkpoints.count, 8, 11);
    assert_true(end[-2].tick >= TICK_COUNT - 2 * TICKS_PER_SECOND);
    for (int tick = TICK_COUNT - 30; tick > 0; tick -= 160) {
        assert_true(rewind_seek(&rewind_history, &game, tick - world->tick));
        assert_true(point_is_equal(world_get_first_body(world)->position,
                                   positions[tick]));
        assert_int_equal(grid_get_kind(&world->tiles, wall_position),
                         tick < EDIT_TICK ? TILE_FLOOR : TILE_WALL);
    }
    assert_true(world->tick < EDIT_TICK);
}

static void test_maximum_world_stays_within_memory_limit(void **)
{
    assert_in_range(measure_rewind_ticks(WORLD_MAX_SIDE), 10 * TICKS_PER_SECOND,
                    TICKS_PER_MINUTE);
}

static void test_population_history_tracks_ticks_and_rewinds(void **)
{
    static struct population_history history;
    init_game("@#...\n");
    population_history_init(&history, world);
    for (int second = 0; second < HISTORY_CAPACITY_SECONDS + 10; second++) {
        if (second == HISTORY_CAPACITY_SECONDS)
            fixture_add_actor(&game, point_make(3, 0), RAT, &error);
        for (int tick = 0; tick < TICKS_PER_SECOND; tick++) {
            run_ticks(0, 1);
            population_history_update(&history, world);
        }
    }
    assert_int_equal(population_history_get_duration(&history, world),
                     HISTORY_CAPACITY_SECONDS - 1);
    assert_int_equal(population_history_get_count(&history, world, RAT, 9), 1);
    assert_int_equal(population_history_get_count(&history, world, RAT, 10), 0);
    assert_int_equal(population_history_get_peak(&history, world, RAT), 1);
    assert_true(rewind_seek(&rewind_history, &game, -TICKS_PER_MINUTE));
    assert_int_equal(population_history_get_duration(&history, world),
                     HISTORY_CAPACITY_SECONDS - 61);
    assert_int_equal(population_history_get_peak(&history, world, RAT), 0);
    assert_int_equal(population_history_get_peak(&history, world, HUMAN), 1);
}

static int poll_count, max_poll_count;

static bool is_poll_limit_exceeded(void)
{
    return ++poll_count > max_poll_count;
}

/* The pilot's first search covers the map, so it takes several slices. */
static void test_seek_retries_pending_ticks_until_interrupted(void **)
{
    constexpr int SIDE_LENGTH = 1200;
    init_empty_game(SIDE_LENGTH);
    level_add_player(&game.level, world->players, HUMAN, point_make(1, 1),
                     game.registry.pilot_index);
    world_set_tile(world, point_make(SIDE_LENGTH - 1, SIDE_LENGTH - 1),
                   TILE_EXIT);
    game_notify_changed(&game);
    rewind_init(&rewind_history, &game);
    rewind_history.is_interrupted = is_poll_limit_exceeded;
    const uint64_t initial_hash = level_hash(&game.level);
    run_ticks(0, 1);
    const uint64_t expected_hash = level_hash(&game.level);
    assert_true(rewind_seek(&rewind_history, &game, -1));

    max_poll_count = 1;
    assert_true(rewind_seek(&rewind_history, &game, 1));
    assert_int_equal(poll_count, 2);
    assert_int_equal(level_hash(&game.level), initial_hash);

    max_poll_count = INT_MAX;
    assert_true(rewind_seek(&rewind_history, &game, 1));
    assert_int_equal(level_hash(&game.level), expected_hash);
}

#define TEST(test) cmocka_unit_test_teardown(test, free_game)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_seek_restores_every_tick_exactly),
        TEST(test_seek_retries_pending_ticks_until_interrupted),
        TEST(test_same_keys_reproduce_run_after_rewind),
        TEST(test_edits_undo_and_redo_as_one_step),
        TEST(test_tick_discards_redo_history),
        TEST(test_finished_game_can_be_rewound),
        TEST(test_large_world_keeps_one_minute_of_history),
        TEST(test_merged_history_keeps_keys_edits_and_recent_snapshots),
        TEST(test_maximum_world_stays_within_memory_limit),
        TEST(test_population_history_tracks_ticks_and_rewinds)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
