/* Tests of the pilot and of the reachability search that --check also uses. */
#include "minds/aim.h"
#include "minds/pilot/route.h"
#include "minds/solvability.h"
#include "support/run.h"
#include "support/test.h"
#include "support/world_fixture.h"
#include "world/fog.h"

#include <ctype.h>
#include <stdio.h>

static struct game game;
static struct world *const world = &game.level.world;

static int free_fixture(void **)
{
    game_free(&game);
    return 0;
}

static int run_pilot(bool has_fog)
{
    actor_set_mind(world_get_first_body(world), game.registry.pilot_index);
    if (has_fog)
        fog_enable(world);
    game_notify_changed(&game);
    while (game.level.progress.outcome == OUTCOME_RUNNING && world->tick < 6000)
        fixture_run_tick(&game, make_player_keys(0, 0));
    return game.level.progress.outcome;
}

constexpr int UNSOLVABLE = -1;

static const struct puzzle {
    const char *rows;
    int min_hops; /* or UNSOLVABLE */
} puzzles[] = {
    {"@.+.>\n", 0},
    {"@.#.>\n", UNSOLVABLE},
    {"@.>.*\n", 0},
    {"@*#*\n", UNSOLVABLE},
    {"r.@__>\n", 1},
    {"b.@~~::*\n", 1},
    {"f.@~.:.>\n", 1},
    {"f.@::>\n", UNSOLVABLE},
    {"@:::r._>\n", 1},
    {"@::::r_>\n", UNSOLVABLE},
    {"@#r._>\n", UNSOLVABLE},
    {"r..@......+.__>\n", 1},
    {"r..@.+......::>\n", UNSOLVABLE},
    {".R.@==>\n", 1},
    {".Z.@^^>\n", 1},
    {".M.@%%>\n", UNSOLVABLE},
    {".R.@.......M.%%>\n", 2},
    {"r.@__......b.::......h.+>\n", 3},
};

/* Duplicates the tiles of `row` as a second row, so that the pilot can pass its
 * former bodies. */
static void init_two_row_map(const char *row)
{
    char rows[80];
    const int length = snprintf(rows, sizeof rows, "%s%s", row, row);
    for (int i = length / 2; i < length; i++)
        if (isalpha(rows[i]) || rows[i] == PLAYER_GLYPH)
            rows[i] = '.';
    fixture_init_game(&game, rows, IDLE_MIND_NAME);
}

static void test_pilot_outcome_matches_solvability(void **)
{
    for (int i = 0; i < 2 * COUNT_OF(puzzles); i++) {
        const struct puzzle *puzzle = &puzzles[i / 2];
        init_two_row_map(puzzle->rows);
        const struct solvability solvability =
            check_solvability(world, world->players);
        assert_int_equal(solvability.is_solvable,
                         puzzle->min_hops != UNSOLVABLE);
        if (run_pilot(i % 2) !=
            (solvability.is_solvable ? OUTCOME_WON : OUTCOME_STUCK))
            fail_msg("pilot outcome does not match is_solvable=%d with fog=%d, "
                     "map:\n%s",
                     solvability.is_solvable, i % 2, puzzle->rows);
        if (solvability.is_solvable)
            assert_int_equal(world->players[0].progress.hop_count,
                             puzzle->min_hops);
        game_free(&game);
    }
}

static void test_pilot_collects_reachable_gems_before_exit(void **)
{
    fixture_init_game(&game, "@.>.*#*\n.....##\n*......\n", nullptr);
    assert_int_equal(run_pilot(false), OUTCOME_WON);
    assert_int_equal(world->players[0].progress.gem_count, 2);
}

static void test_pilot_follows_shortest_route(void **)
{
    fixture_init_game(&game, "@....#..\n.....#..\n.......>\n", nullptr);
    assert_int_equal(run_pilot(false), OUTCOME_WON);
    assert_int_equal(world->players[0].progress.diagonal_steps, 2);
    assert_int_equal(world->players[0].progress.straight_steps, 5);
}

static void test_pilot_reports_unreachable_exit_immediately(void **)
{
    fixture_init_game(&game, "@..#>\n", nullptr);
    assert_int_equal(run_pilot(false), OUTCOME_STUCK);
    assert_int_equal(world->statistics.move_count, 0);
    assert_int_equal(world_get_first_body(world)->memory.aim, AIM_NO_ROUTE);
    actor_set_mind(world_get_first_body(world), game.registry.keyboard_index);
    fixture_run_tick(&game, make_player_keys(0, 0));
    assert_int_equal(game.level.progress.outcome, OUTCOME_RUNNING);
}

static void test_pilot_detours_around_blocked_corridor(void **)
{
    fixture_init_game(&game,
                      "@....M.........>\n"
                      ".#########.#####\n"
                      ".#########.#####\n"
                      "...........#####\n",
                      IDLE_MIND_NAME);
    assert_int_equal(run_pilot(false), OUTCOME_WON);
}

static void test_pilot_hops_past_blocker_without_detour(void **)
{
    fixture_init_game(&game, "@..rr.......>\n", IDLE_MIND_NAME);
    assert_int_equal(run_pilot(false), OUTCOME_WON);
    game_free(&game);
    fixture_init_game(&game, "@..M.......>\n", IDLE_MIND_NAME);
    assert_int_equal(run_pilot(false), OUTCOME_STUCK);
    assert_int_equal(world_get_first_body(world)->memory.aim, AIM_BLOCKED);
}

static void test_pilot_skips_blocked_gem(void **)
{
    fixture_init_game(&game, "*M..@..>\n", IDLE_MIND_NAME);
    assert_int_equal(run_pilot(false), OUTCOME_WON);
    assert_int_equal(world->players[0].progress.gem_count, 0);
}

static void test_pilot_evades_predators(void **)
{
    int undamaged_count = 0;
    for (uint64_t seed = 0; seed < 20; seed++) {
        fixture_init_game(&game,
                          "..............................\n"
                          "..............................\n"
                          "..............................\n"
                          "@.........M.........M........>\n"
                          "..............................\n"
                          "..............................\n"
                          "..............................\n",
                          nullptr);
        world->seed = seed;
        assert_int_equal(run_pilot(false), OUTCOME_WON);
        undamaged_count += world_get_first_body(world)->health ==
                           get_builtin_rules()->species[HUMAN].max_health;
        game_free(&game);
    }
    assert_in_range(undamaged_count, 18, 20);
}

/* At depth 7 of this fixture a monster blocks a gem, and evasion cycles through
 * three cells. */
static void test_pilot_exits_movement_cycle(void **)
{
    assert_run_result(run_shell("bodyhop "
                                "\"$BODYHOP_SOURCE\"/tests/"
                                "fixtures/circling.world "
                                "--headless --ticks 30000"),
                      0, "\"depth\":8");
}

static void test_pilot_explores_map_without_goal(void **)
{
    bool visited[5][20] = {{false}};
    int count = 0;
    fixture_init_game(&game,
                      "@....#........#.....\n"
                      ".....#........#.....\n"
                      "....................\n"
                      ".....#........#.....\n"
                      ".....#........#.....\n",
                      nullptr);
    fixture_set_mind(&game, 0, 0, "pilot");
    for (int tick = 0; tick < 3000; tick++) {
        fixture_run_tick(&game, make_player_keys(0, 0));
        const struct point position = world_get_first_body(world)->position;
        count += !visited[position.y][position.x];
        visited[position.y][position.x] = true;
    }
    assert_int_equal(game.level.progress.outcome, OUTCOME_RUNNING);
    assert_true(count > 50);
}

static void test_pilot_exposes_aim_and_route(void **)
{
    struct point route[8];
    char text[AIM_TEXT_SIZE];
    fixture_init_game(&game, "b.........@::>\n", IDLE_MIND_NAME);
    fixture_set_mind(&game, 10, 0, "pilot");
    fixture_run_tick(&game, make_player_keys(0, 0));
    aim_describe(get_builtin_rules(), &world_get_first_body(world)->memory,
                 text);
    assert_string_equal(text, "needs a bird for the chasm");
    assert_int_equal(
        pilot_get_route(world, world->players, &game.mind_cache, route, 8), 8);
    assert_int_equal(route[7].x, 1);
}

static void test_pilot_hops_through_blocker_without_pacing(void **)
{
    struct run *run = RUN_WITH_INPUT("bodyhop 1\nmind human=march\ngrid\n"
                                     "#############\n"
                                     "#@....h....>#\n"
                                     "#.#########.#\n"
                                     "#.....h.....#\n"
                                     "#############\nend\n",
                                     "-", "--headless", "--seed=1");
    assert_run_result(run, 0, "\"won\"");
    assert_int_equal(get_json_number(run->output, "hops"), 1);
    assert_true(get_json_number(run->output, "distance") <= 10);
    run = assert_run_result(
        RUN_WITH_INPUT("###########\n#@...h...>#\n###########\n", "-",
                       "--headless", "--seed=1"),
        0, "\"won\"");
    assert_true(get_json_number(run->output, "distance") <= 10);
}

static void test_pilot_ignores_distant_gem_near_exit(void **)
{
    const struct run *run = assert_run_result(
        RUN("tutorial", "--headless", "--seed=1", "--start=1,14"), 0,
        "\"won\"");
    assert_true(get_json_number(run->output, "distance") <= 2);
}

static void test_pilot_takes_irreplaceable_host_before_gems(void **)
{
    fixture_init_game(&game, "*.@.........b::>\n", IDLE_MIND_NAME);
    fixture_set_mind(&game, 2, 0, "pilot");
    fixture_run_tick(&game, make_player_keys(0, 0));
    assert_int_equal(world_get_first_body(world)->memory.aim, AIM_HOST);
}

static void test_check_states_its_assumptions(void **)
{
    static const struct {
        const char *map, *expected;
        int status;
    } cases[] = {
        {"#########\n#@b.+..>#\n#########\n",
         "\nIf creatures stay put and none is in the way, it can be won.\n", 0},
        {"#########\n#h.>..~@#\n#########\n",
         "\nNo way was found, if creatures stay put: the exit at 3,1", 1},
        {"#########\n#@..+..>#\n#########\n", "\nIt can be won.\n", 0},
        {"#########\n#..>..~@#\n#########\n", "\nIt cannot be won: ", 1},
        {"#########\n#h.>.#.@#\n#########\n", "\nIt cannot be won: ", 1},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_run_result(RUN_WITH_INPUT(cases[i].map, "-", "--check"),
                          cases[i].status, cases[i].expected);
}

#define TEST(name) cmocka_unit_test_teardown(name, free_fixture)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_pilot_outcome_matches_solvability),
        TEST(test_pilot_collects_reachable_gems_before_exit),
        TEST(test_pilot_follows_shortest_route),
        TEST(test_pilot_reports_unreachable_exit_immediately),
        TEST(test_pilot_detours_around_blocked_corridor),
        TEST(test_pilot_hops_past_blocker_without_detour),
        TEST(test_pilot_skips_blocked_gem),
        TEST(test_pilot_evades_predators),
        RUN_TEST(test_pilot_exits_movement_cycle),
        TEST(test_pilot_explores_map_without_goal),
        TEST(test_pilot_exposes_aim_and_route),
        RUN_TEST(test_pilot_hops_through_blocker_without_pacing),
        RUN_TEST(test_pilot_ignores_distant_gem_near_exit),
        TEST(test_pilot_takes_irreplaceable_host_before_gems),
        RUN_TEST(test_check_states_its_assumptions),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
