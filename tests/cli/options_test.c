/* Tests of the command line: usage errors, exit statuses, summaries and
 * --write. */
#include "support/run.h"
#include "support/test.h"

#include "minds/registry.h"

#include <string.h>

#define CORRIDOR_MAP "############\n#@........>#\n############\n"
#define NO_GOAL_MAP "#########\n#@..r..b#\n#.......#\n#########\n"

static void test_usage_errors_report_cause(void **)
{
    static const char *const cases[][2] = {
        {"--frob", "unknown or ambiguous option --frob; choose from --new"},
        {"-x", "unknown option -x"},
        {"--seed", "--seed requires N"},
        {"--fog=1", "--fog takes no value"},
        {"a b", "unexpected operand b"},
        {"--seed x", "--seed x: "},
        {"--mind rat=genius", "wander"},
        {"--mind cat=wander", "robot"},
        {"--spawn cat=1", "robot"},
        {"--level 9", "--level 9: "},
        {"--start 3", "--start 3: "},
        {"--headless --ticks -1", "from 0 to 2000000000"},
        {"--every 0", "from 1 to"},
        {"--seeds 5-4", "1-100"},
        {"--seeds 1-", "1-100"},
        {"--seeds 1-2 --jobs 0", "from 1 to"},
        {"--ticks 5",
         "--ticks requires --headless, --every, --seeds, --print or --trace"},
        {"--headless --jobs 2", "--jobs requires --seeds"},
        {"--bot-timeout 1", "--bot-timeout requires --bot"},
        {"--legend x=wall", "--legend requires a MAP"},
        {"--seeds 1-2 --write w", "--write conflicts with --seeds"},
        {"--seeds 1-2 --record r", "--record conflicts with --seeds"},
        {"--seeds 1-2 --seed 1", "--seed conflicts with --seeds"},
        {"--seeds 1-2 --print", "--print conflicts with --seeds"},
        {"--print --every 5", "--every conflicts with --print"},
        {"--headless --turns", "--turns conflicts with --headless"},
        {"--headless --resume", "--resume conflicts with --headless"},
        {"--resume --new", "--resume conflicts with --new"},
        {"--resume --seed 1", "--resume conflicts with --seed"},
        {"--new yard", "--new conflicts with a MAP"},
        {"--level 0 puzzles", "--level 0: "},
        {"--check --headless", "--headless conflicts with --check"},
        {"--list yard", "a MAP conflicts with --list"},
        {"--list --scores", "--scores conflicts with --list"},
        {"--replay r yard", "a MAP conflicts with --replay"},
        {"--replay r --ticks 1", "--ticks with --replay requires --print"},
        {"--write -", "--write - requires --headless"},
        {"--write - --print", "both write to standard output"},
        {"--write - --every 1", "both write to standard output"},
        {"--record -", "a file path"},
        {"--headless --write w --record w", "the same file, w"},
        {"--bot cat", "--bot cat: expected NAME=COMMAND"},
        {"--bot a=", "expected NAME=COMMAND"},
        {"--bot 'a\"b=cat'", "expected NAME=COMMAND"},
        {"--bot pilot=cat", "name pilot is already registered"},
        {"--bot a=cat --bot a=tac", "--bot a=tac: mind name a is already"},
        {"--bot a=cat --bot-timeout nan", "expected seconds"},
        {"--bot a=cat --headless", "bot a is not assigned"},
        {"--bot a=cat --seeds 1-9 --jobs 2", "bot a is not assigned"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const struct run *run = run_shell("bodyhop %s", cases[i][0]);
        if (run->status != 2 || *run->output ||
            !strstr(run->error_output, cases[i][1]))
            fail_msg(
                "bodyhop %s: expected status 2, empty stdout and error '%s'; "
                "got status %d, stderr: %s",
                cases[i][0], cases[i][1], run->status, run->error_output);
    }
}

static void test_arguments_are_sanitized_in_errors(void **)
{
    assert_run_result(RUN("--\033[2J"), 2, "--?[2J");
    assert_run_result(RUN("--mind", "\033[2J"), 2, "--mind ?[2J");
    assert_run_result(RUN("\033[2J", "--print"), 1, "?[2J");
}

static void test_summary_is_one_json_line(void **)
{
    write_text_file("bend.map", "#####\n#@..#\n#..>#\n#####\n");
    assert_run_result(
        run_shell("bodyhop bend.map --headless --seed 7 >out && wc -l <out && "
                  "jq -c '.hash |= test(\"^[0-9a-f]{16}$\") | .ticks |= . > 0 "
                  "| .population |= [.human, .rat]' out"),
        0,
        "1\n{\"seed\":7,\"ticks\":true,\"outcome\":\"won\",\"depth\":1,"
        "\"width\":5,\"height\":4,\"actions\":2,\"moves\":2,\"hash\":true,"
        "\"population\":[1,0],"
        "\"escaped\":0,\"deliveries\":0,"
        "\"goals\":{\"total\":0,\"reached\":0,\"cost\":0,\"bound\":0},"
        "\"score\":150,\"gems\":0,\"lives\":1,\"cause\":null,"
        "\"difficulty\":1,\"themes\":[],\"bodies\":[],\"choices\":[],"
        "\"player\":{\"species\":\"human\",\"mind\":"
        "\"pilot\",\"x\":3,\"y\":2,\"distance\":2.414,\"hops\":0},"
        "\"players\":[{\"name\":\"player\",\"mind\":\"pilot\","
        "\"score\":150,\"gems\":0,\"lives\":1}],\"winner\":null}\n");
}

static void test_non_error_outcomes_exit_with_0(void **)
{
    assert_run_result(
        RUN_WITH_INPUT(CORRIDOR_MAP, "-", "--headless", "--ticks", "3"), 0,
        "\"ticks\":3,\"outcome\":\"running\"");
    assert_run_result(
        RUN_WITH_INPUT(CORRIDOR_MAP, "-", "--headless", "--exit", "1,1"), 0,
        "\"ticks\":0,\"outcome\":\"won\"");
    struct run *run =
        RUN_WITH_INPUT("#####\n#@#>#\n#####\n", "-", "--headless");
    assert_run_result(run, 0, "\"outcome\":\"stuck\"");
    assert_run_result(run, 0, "the pilot is stuck: no body can reach the goal");
    run = RUN_WITH_INPUT("######\n#@M#>#\n######\n", "-", "--headless",
                         "--mind", "player=keyboard");
    assert_run_result(run, 0, "\"outcome\":\"died\"");
    assert_run_result(run, 0, "\"player\":null,");
}

static void test_default_tick_limit_depends_on_goal(void **)
{
    assert_run_result(RUN_WITH_INPUT(NO_GOAL_MAP, "-", "--headless"), 0,
                      "\"ticks\":1800,");
    assert_run_result(RUN_WITH_INPUT(CORRIDOR_MAP, "-", "--headless", "--mind",
                                     "player=keyboard"),
                      0, "\"ticks\":1000000,");
}

static void test_print_outputs_only_grid(void **)
{
    const struct run *run =
        RUN_WITH_INPUT(CORRIDOR_MAP, "-", "--print", "--fog");
    assert_string_equal(run->output, CORRIDOR_MAP);
    assert_string_equal(run->error_output, "");
    assert_string_equal(
        RUN_WITH_INPUT(CORRIDOR_MAP, "-", "--print", "--ticks", "1")->output,
        "############\n#.@.......>#\n############\n");
    assert_run_result(
        RUN_WITH_INPUT(CORRIDOR_MAP, "-", "--print", "--headless"), 0,
        "#.........@#");
}

static void test_generated_seed_reproduces_run(void **)
{
    const struct run *run = RUN("--headless", "--ticks", "200");
    const char *seed =
        format_test_string("%.0f", get_json_number(run->output, "seed"));
    assert_string_equal(
        RUN("--headless", "--ticks", "200", "--seed", seed)->output,
        run->output);

    run = RUN("maze", "--print");
    assert_string_equal(run_shell("bodyhop maze --print --seed%s",
                                  strrchr(run->error_output, ' '))
                            ->output,
                        run->output);
}

static void test_periodic_summaries_match_shorter_runs(void **)
{
    static const char command[] = "bodyhop pen.map --seed 1 --headless --ticks";
    write_text_file("pen.map", NO_GOAL_MAP);
    assert_string_equal(
        run_shell("%s 25 --every 10", command)->output,
        run_shell("%s 10; %s 20; %s 25", command, command, command)->output);
    assert_string_equal(run_shell("%s 20 --every 10", command)->output,
                        run_shell("%s 10; %s 20", command, command)->output);
}

static void test_written_world_resumes_identically(void **)
{
    const char *expected =
        RUN("--seed", "3", "--headless", "--ticks", "900")->output;
    assert_run_result(
        RUN("--seed", "3", "--print", "--ticks", "401", "--write", "w"), 0,
        "@");
    assert_string_equal(RUN("w", "--headless", "--ticks", "499")->output,
                        expected);
    assert_string_equal(
        run_shell("bodyhop --seed 3 --headless --ticks 77 --write - | "
                  "bodyhop - --headless --ticks 823")
            ->output,
        expected);
    assert_null(strstr(read_text_file("w"), "pilot"));
}

static void test_stuck_outcome_persists_until_world_changes(void **)
{
    const char *expected = RUN_WITH_INPUT("######\n#@.#>#\n######\n", "-",
                                          "--headless", "--write", "w")
                               ->output;
    assert_string_equal(RUN("w", "--headless")->output, expected);
    assert_run_result(RUN("w", "--headless", "--exit", "2,1"), 0, "\"won\"");
}

static void test_map_is_never_overwritten(void **)
{
    write_text_file("hall.map", CORRIDOR_MAP);
    assert_run_result(run_shell("ln -s hall.map link; ln hall.map twin"), 0,
                      "");
    assert_run_result(RUN("hall.map", "--headless", "--write", "link"), 2,
                      "--write link would overwrite the map");
    assert_run_result(RUN("hall.map", "--headless", "--record", "twin"), 2,
                      "--record twin would overwrite the map");
    assert_run_result(
        run_shell("bodyhop - --headless --write hall.map <hall.map"), 2,
        "would overwrite the map");
    assert_string_equal(read_text_file("hall.map"), CORRIDOR_MAP);
}

static void test_failures_exit_with_1(void **)
{
    assert_run_result(RUN("missing.map", "--headless"), 1, "missing.map");
    assert_run_result(RUN("--seed", "1"), 1, "--headless");
    assert_run_result(RUN_WITH_INPUT(CORRIDOR_MAP, "-", "--check"), 0, "1,1");
    assert_run_result(RUN_WITH_INPUT("#####\n#@#>#\n#####\n", "-", "--check"),
                      1, "3,1");
    assert_run_result(run_shell("bodyhop yard --headless >/dev/full"), 1,
                      "cannot write to standard output");
    assert_run_result(
        run_shell("ulimit -f 1; bodyhop yard --headless --write w"), 1,
        "File too large");

    const struct run *run = RUN("yard", "--headless", "--write", "no/such");
    assert_int_equal(run->status, 1);
    assert_string_equal(run->output, ""); /* Detected before the run starts. */

    write_text_file("bad.map", "bodyhop 1\nfrob\ngrid\n@\nend\n");
    run = assert_run_result(RUN("bad.map"), 1, "frob");
    assert_memory_equal(run->error_output, "bad.map:2:1: ", 13);
}

static void test_headless_run_writes_no_state_files(void **)
{
    assert_run_result(RUN("--headless", "--seed", "1"), 0, "\"outcome\"");
    assert_string_equal(run_shell("ls -A")->output, "");
}

static void test_list_includes_every_table_entry(void **)
{
    struct run *run = RUN("--list");
    struct mind_registry registry;
    registry_init(&registry);
    for (int mind_index = 0; mind_index < registry.count; mind_index++)
        assert_run_result(
            run, 0,
            format_test_string("\n  %s ", registry.minds[mind_index].name));
    for (int i = 0; i < get_builtin_rules()->species_count; i++)
        assert_run_result(
            run, 0,
            format_test_string("\n  %c %s ",
                               get_builtin_rules()->species[i].glyph,
                               get_builtin_rules()->species[i].name));
    for (int i = 0; i < get_builtin_rules()->tile_count; i++)
        assert_run_result(
            run, 0,
            format_test_string(" %s ", get_builtin_rules()->tiles[i].name));
    assert_run_result(run, 0, "\n  yard ");
    assert_run_result(run, 0, "Saved games");
    assert_run_result(RUN("--version"), 0, PACKAGE_STRING "\n");
    assert_run_result(RUN("yard", "--seed", "x", "--help"), 0,
                      "Usage: bodyhop");
    assert_int_equal(RUN("--scores")->status, 0);
}

static void test_summary_has_route_and_survives_saving(void **)
{
    assert_run_result(
        run_shell(
            "bodyhop --seed 3 --headless >whole && "
            "bodyhop --seed 3 --headless --ticks 6000 --write save >part && "
            "bodyhop save --headless | diff - whole && jq -c '[(.themes | "
            "unique | length) == .depth, "
            "(.bodies | length) == .depth, (.bodies[0] | startswith(\"h\")), "
            "(.choices | length) > 0]' whole"),
        0, "[true,true,true,true]");
}

static void test_difficulty_and_daily_select_the_dungeon(void **)
{
    assert_run_result(RUN("--difficulty=5", "--headless", "--ticks=0"), 0,
                      "\"lives\":1,\"cause\":null,\"difficulty\":5");
    assert_run_result(RUN("--difficulty=6", "--headless"), 2,
                      "'6' is not an integer from 1 to 5");
    assert_run_result(RUN("yard", "--difficulty=2", "--headless"), 2,
                      "--difficulty conflicts with a MAP");
    assert_run_result(RUN("--daily", "--seed=1", "--headless"), 2,
                      "--daily conflicts with --seed");
    /* At any time, the date in one of `zones` differs from the UTC date, which
     * may change between the commands. */
    static const char *const zones[] = {"XXX-14", "XXX+12"};
    for (int i = 0; i < COUNT_OF(zones); i++)
        assert_run_result(
            run_shell("date -u +%%Y%%m%%d >dates; TZ=%s bodyhop --daily "
                      "--headless --ticks 0 | jq .seed >seed; "
                      "date -u +%%Y%%m%%d >>dates; grep -qxf seed dates",
                      zones[i]),
            0, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RUN_TEST(test_summary_has_route_and_survives_saving),
        RUN_TEST(test_difficulty_and_daily_select_the_dungeon),
        RUN_TEST(test_usage_errors_report_cause),
        RUN_TEST(test_arguments_are_sanitized_in_errors),
        RUN_TEST(test_summary_is_one_json_line),
        RUN_TEST(test_non_error_outcomes_exit_with_0),
        RUN_TEST(test_default_tick_limit_depends_on_goal),
        RUN_TEST(test_print_outputs_only_grid),
        RUN_TEST(test_generated_seed_reproduces_run),
        RUN_TEST(test_periodic_summaries_match_shorter_runs),
        RUN_TEST(test_written_world_resumes_identically),
        RUN_TEST(test_stuck_outcome_persists_until_world_changes),
        RUN_TEST(test_map_is_never_overwritten),
        RUN_TEST(test_failures_exit_with_1),
        RUN_TEST(test_headless_run_writes_no_state_files),
        RUN_TEST(test_list_includes_every_table_entry),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
