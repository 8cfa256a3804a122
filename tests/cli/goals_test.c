/* End-to-end tests of the win, lose and lives directives. */
#include "support/run.h"
#include "support/test.h"

#include <string.h>

#define WON "\"outcome\":\"won\""
#define DIED "\"outcome\":\"died\""
#define DAZE_TICKS 60 /* of a predator near a respawn */
#define ADJACENT_MONSTER_GRID "#####\n#@M.#\n#####\n#>..#\n"

static struct run *run_world(const char *directives, const char *grid,
                             const char *options)
{
    write_text_file("a.world",
                    format_test_string("bodyhop 1\nseed 1\n%s\ngrid\n%send\n",
                                       directives, grid));
    return run_shell("bodyhop a.world %s", options);
}

static void assert_outcome(const char *directives, const char *grid,
                           const char *outcome, int expected_ticks)
{
    const struct run *run = assert_run_result(
        run_world(directives, grid, "--headless"), 0, outcome);
    assert_int_equal(get_json_number(run->output, "ticks"), expected_ticks);
}

static void test_gems_goal_crosses_the_exit(void **)
{
    const struct run *run = assert_run_result(
        run_world("win gems", "@.>.*\n", "--headless"), 0, WON);
    assert_int_equal(get_json_number(run->output, "gems"), 1);
    assert_run_result(run_world("win gems", "@.>.*\n", "--check"), 0,
                      "It can be won");
    assert_run_result(run_world("win gems", "@>#*\n", "--check"), 1,
                      "the gem at 3,0 cannot be reached");
}

static void test_exit_goal_ignores_the_last_gem(void **)
{
    assert_run_result(run_world("win exit", "@.*\n", "--check"), 1,
                      "there is no exit");
    assert_run_result(RUN("a.world", "--headless", "--mind", "player=wander"),
                      0, "\"outcome\":\"running\"");
}

static void test_timers_end_at_their_tick(void **)
{
    assert_outcome("win survive=90", "@..\n", WON, 2700);
    assert_outcome("win exit survive=90", "@.#>\n", WON, 2700);
    assert_outcome("win survive=90\nplayer none", "r..\n", WON, 2700);
    assert_outcome("win survive=3\nlose timeout=3", "@..\n", WON, 90);
    assert_outcome("win survive=3\nlose timeout=2", "@..\n", DIED, 60);
    assert_run_result(RUN("a.world", "--check"), 1, "the timeout comes first");
}

static void test_pilot_hunts_a_species_to_extinction(void **)
{
    assert_run_result(
        run_world("win extinct=frog\nactor zombie 0,0\nmind frog=wander",
                  "@.........\n......f...\n..f......f\n", "--headless"),
        0, WON);
    assert_run_result(RUN("a.world", "--check"), 0,
                      "goal: To win, leave no frog alive.\n");
}

static void test_extinction_is_a_loss(void **)
{
    assert_run_result(
        run_world("win survive=60\nlose extinct=rat", "@.#rM#\n", "--headless"),
        0, DIED);
    assert_run_result(run_world("lose extinct=rat", "@.>\n", "--check"), 1,
                      "lost at the start: No rat is left.");
}

static void test_burnout_is_reported_as_cause(void **)
{
    const char *cause = "\"cause\":\"burnout\"";
    assert_run_result(run_world("mechanics burnout=2\nwin survive=100", "@..\n",
                                "--headless --record r --write w.world"),
                      0, cause);
    assert_run_result(RUN("w.world", "--headless"), 0, cause);
    assert_run_result(RUN("--replay", "r", "--print", "--ticks", "3000"), 0,
                      "...\n");
}

static void test_lose_condition_is_the_cause(void **)
{
    assert_run_result(
        run_world("win extinct=rat\nlose timeout=1", "@#r\n", "--headless"), 0,
        "\"cause\":\"timeout\"");
}

static void test_each_life_respawns_the_player(void **)
{
    const char *options = "--headless --mind player=keyboard";
    const double one_life_ticks = get_json_number(
        assert_run_result(run_world("", ADJACENT_MONSTER_GRID, options), 0,
                          DIED)
            ->output,
        "ticks");
    const struct run *run = assert_run_result(
        run_world("lives 3", ADJACENT_MONSTER_GRID, options), 0, DIED);
    assert_true(get_json_number(run->output, "ticks") >
                2 * one_life_ticks + 2 * DAZE_TICKS);
    assert_int_equal(get_json_number(run->output, "lives"), 0);

    /* The run is split at a tick in each of the three lives. */
    const int total_ticks = (int)get_json_number(run->output, "ticks");
    for (int split_tick = 0; split_tick < total_ticks;
         split_tick += total_ticks / 6)
        assert_string_equal(
            run_shell("bodyhop a.world %s --ticks %d --write - | bodyhop - %s",
                      options, split_tick, options)
                ->output,
            run->output);
}

static void test_best_score_wins_and_death_costs_no_life(void **)
{
    const struct run *run = assert_run_result(
        run_world("win score=20\nplayer ann=keyboard\nplayer bob=pilot",
                  "#@M.#\n#####\n@.*.*\n", "--headless"),
        0, "\"gems\":2,\"lives\":1}],\"winner\":\"bob\"");
    assert_int_equal(get_json_number(run->output, "ticks"), 600);
    assert_non_null(strstr(run->output, "\"player\":{\"species\":\"human\""));
}

static void test_invalid_directives_report_their_location(void **)
{
    static const char *const cases[][2] = {
        {"win", "a.world:3:4: win: invalid condition ''; expected one of: "
                "exit, gems, extinct=SPECIES, survive=SECONDS, score=SECONDS"},
        {"win timeout=3", "3:5: win: invalid condition 'timeout=3'"},
        {"win gems exit=1", "3:10: win: invalid condition 'exit=1'"},
        {"lose timeout", "expected one of: extinct=SPECIES, timeout=SECONDS"},
        {"win survive=0",
         "invalid survive='0'; expected an integer from 1 to 1000000"},
        {"lose extinct=elk", "3:6: extinct: unknown species 'elk'"},
        {"lives 1000",
         "3:7: invalid lives='1000'; expected an integer from 1 to 999"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_run_result(run_world(cases[i][0], "@>\n", "--check"), 1,
                          cases[i][1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RUN_TEST(test_gems_goal_crosses_the_exit),
        RUN_TEST(test_exit_goal_ignores_the_last_gem),
        RUN_TEST(test_timers_end_at_their_tick),
        RUN_TEST(test_pilot_hunts_a_species_to_extinction),
        RUN_TEST(test_extinction_is_a_loss),
        RUN_TEST(test_burnout_is_reported_as_cause),
        RUN_TEST(test_lose_condition_is_the_cause),
        RUN_TEST(test_each_life_respawns_the_player),
        RUN_TEST(test_best_score_wins_and_death_costs_no_life),
        RUN_TEST(test_invalid_directives_report_their_location),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
