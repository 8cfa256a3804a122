/* End-to-end tests of --scenario, `exits all` and the built-in crowd worlds. */
#include "support/run.h"
#include "support/test.h"

#define WON "\"outcome\":\"won\""
#define FIRST_LINE "0\tyard.map\t4\t2\t0\t0\t3\t0\t3\n"

static struct run *run_scenario(const char *second_line, const char *options)
{
    write_text_file("yard.map",
                    "type octile\nheight 2\nwidth 4\nmap\n....\n.@..\n");
    write_text_file("a.scen", format_test_string("version 1\n" FIRST_LINE "%s",
                                                 second_line));
    return run_shell("bodyhop yard.map --scenario a.scen --headless %s",
                     options);
}

static void test_scenario_adds_its_first_lines(void **)
{
    const char *line = "0 maps/yard.map 4 2 3 0 0 0 3\r\n";
    struct run *run = assert_run_result(run_scenario(line, ""), 0, WON);
    assert_run_result(run, 0, "\"goals\":{\"total\":2,\"reached\":2,");
    assert_run_result(run, 0, "\"player\":null");
    assert_run_result(run_scenario(line, "--agents 1"), 0,
                      "{\"total\":1,\"reached\":1,\"cost\":12,\"bound\":12}");
    assert_run_result(run_scenario(line, "--seeds 1-2 --jobs 2"), 0, WON);
    assert_run_result(run_scenario(line, "--agents 3"), 1,
                      "a.scen:3:1: scenario has 2 agents");
    assert_run_result(RUN("yard.map", "--agents", "1"), 2,
                      "--agents requires --scenario");
    assert_run_result(RUN("yard.map", "--scenario", "absent", "--headless"), 1,
                      "absent: No such file");
}

static void test_scenario_errors_have_locations(void **)
{
    static const char *const cases[][2] = {
        {"0 park.map 4 2 3 0 0 0 3",
         "3:3: scenario map name 'park.map' differs"},
        {"0 yard.map 9 2 3 0 0 0 3", "3:12: scenario map size 9x2 differs"},
        {"0 yard.map 4 2 1 1 0 0 3", "3:16: start 1,1 is on impassable tile"},
        {"0 yard.map 4 2 3 0 1 1 3", "3:20: goal 1,1 is on impassable tile"},
        {"0 yard.map 4 2 3 0 4 0 3", "3:20: goal 4,0 is outside the 4x2 grid"},
        {"0 yard.map 4 2 0 0 2 0 3", "3:16: start 0,0 is occupied"},
        {"0 yard.map 4 2 3 x 0 0 3", "3:18: start: 'x' is not an integer"},
        {"0 yard.map 4 2 3 0", "3:1: expected 9 fields"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_run_result(run_scenario(cases[i][0], ""), 1,
                          format_test_string("a.scen:%s", cases[i][1]));
}

static struct run *run_world(const char *directives, const char *grid)
{
    write_text_file("a.world",
                    format_test_string("bodyhop 1\nmind human=seek\n%s\n"
                                       "grid\n%s\nend\n",
                                       directives, grid));
    return RUN("a.world", "--headless");
}

static void test_actors_leave_only_under_exits_all(void **)
{
    assert_run_result(run_world("player none", "hh.>"), 0, "\"escaped\":0,");
    assert_run_result(run_world("player none\nexits all", "hh.>"), 0,
                      "\"escaped\":2,");
    assert_run_result(run_world("exits all", "@h.>"), 0, WON);
    assert_run_result(run_world("mind player=seek\nwin escaped=2", "@h.>"), 0,
                      WON);
    assert_run_result(run_world("player none\nwin escaped=3", "hh.>"), 0,
                      "the crowd is stuck");
}

static void test_invalid_directives_are_refused(void **)
{
    assert_run_result(run_world("exits some", "@.>"), 1,
                      "exits: invalid value 'some'; expected 'all'");
    assert_run_result(run_world("actor human 1,0 goal=3,0", "@.>"), 1,
                      "goal=3,0 is outside the 3x1 grid");
}

static void test_second_door_shortens_evacuation(void **)
{
    const double one_door_ticks = get_json_number(
        assert_run_result(RUN("evacuation", "--headless", "--seed", "1"), 0,
                          WON)
            ->output,
        "ticks");
    const struct run *run = assert_run_result(
        run_shell("awk '/^grid/ { top = NR } top && NR == top + 4 "
                  "{ $0 = substr($0, 1, 56) \".\" substr($0, 58) } 1' "
                  "\"$BODYHOP_SOURCE/maps/evacuation.world\" | "
                  "bodyhop - --headless --seed 1"),
        0, WON);
    assert_true(get_json_number(run->output, "ticks") < 0.8 * one_door_ticks);
}

static void test_warehouse_renews_every_goal(void **)
{
    struct run *run = RUN("warehouse", "--headless", "--seed", "1");
    assert_run_result(run, 0, WON);
    assert_run_result(run, 0, "\"goals\":{\"total\":48,\"reached\":0,");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RUN_TEST(test_scenario_adds_its_first_lines),
        RUN_TEST(test_scenario_errors_have_locations),
        RUN_TEST(test_actors_leave_only_under_exits_all),
        RUN_TEST(test_invalid_directives_are_refused),
        RUN_TEST(test_second_door_shortens_evacuation),
        RUN_TEST(test_warehouse_renews_every_goal),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
