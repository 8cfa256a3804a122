/* End-to-end tests of worlds with zero or several players. */
#include "support/run.h"
#include "support/test.h"

#include <string.h>

#define TWO_PILOTS " --player ann=pilot --player bob=pilot"

static void test_both_players_play_the_tutorial(void **)
{
    const struct run *run = assert_run_result(
        run_shell("bodyhop tutorial --headless --seed 1" TWO_PILOTS), 0,
        "\"outcome\":\"won\"");
    const char *ann =
        strstr(run->output, "{\"name\":\"ann\",\"mind\":\"pilot\"");
    const char *bob =
        strstr(run->output, "{\"name\":\"bob\",\"mind\":\"pilot\"");
    assert_non_null(ann);
    assert_non_null(bob);
    assert_run_result(
        run_shell("bodyhop tutorial --headless --seed 1 --write -" TWO_PILOTS
                  " | grep '^spirit bob'"),
        0, " straight=");
}

static void test_first_to_the_exit_is_the_winner(void **)
{
    write_text_file("race.map", "@.....>\n...@..>\n");
    assert_run_result(run_shell("bodyhop race.map --headless" TWO_PILOTS), 0,
                      "\"winner\":\"bob\"");
    write_text_file("tie.map", "@..>\n####\n@..>\n");
    assert_run_result(run_shell("bodyhop tie.map --headless" TWO_PILOTS), 0,
                      "\"winner\":null");
}

static void test_most_gems_is_the_winner(void **)
{
    write_text_file("gems.map", "@..*\n####\n@*.*\n");
    assert_run_result(run_shell("bodyhop gems.map --headless" TWO_PILOTS), 0,
                      "\"gems\":2,\"lives\":1}],\"winner\":\"bob\"");
}

static void test_world_without_players_keeps_running(void **)
{
    write_text_file("none.world",
                    "bodyhop 1\nplayer none\nfog\ngrid\n@r.>\nend\n");
    const struct run *run =
        RUN("none.world", "--headless", "--ticks", "90", "--write", "again");
    assert_non_null(
        strstr(run->output, "\"ticks\":90,\"outcome\":\"running\""));
    assert_non_null(strstr(run->output, "\"human\":0"));
    assert_run_result(RUN("again", "--headless"), 0,
                      "\"player\":null,\"players\":[],\"winner\":null");
}

static void test_written_players_continue_exactly(void **)
{
    static const char *const maps[] = {"tutorial --fog", "--new", "meadow"};
    for (size_t i = 0; i < sizeof maps / sizeof *maps; i++) {
        const char *command = format_test_string(
            "bodyhop %s --seed 5 --headless --player cy=hunt" TWO_PILOTS,
            maps[i]);
        assert_run_result(run_shell("%s --ticks 150 --write half", command), 0,
                          "");
        assert_string_equal(RUN("half", "--headless", "--ticks", "150")->output,
                            run_shell("%s --ticks 300", command)->output);
    }
}

static void test_replay_shows_all_players(void **)
{
    const char *command =
        "bodyhop --new --seed 2 --headless --ticks 1500 $(seq "
        "-f --player=p%g=pilot 16)";
    const struct run *live = run_shell("%s --print --record run", command);
    assert_int_equal(live->status, 0);
    assert_string_equal(
        RUN("--replay", "run", "--print", "--ticks", "1500")->output,
        live->output);
}

static void test_invalid_players_are_refused(void **)
{
    assert_run_result(
        RUN("--headless", "--player", "a=pilot", "--player", "a=hunt"), 2,
        "player name 'a' is already in use");
    assert_run_result(RUN("--headless", "--player", "a\"=pilot"), 2,
                      "; expected NAME=MIND");
    assert_run_result(RUN("--headless", "--player", "a=nobody"), 2, "'nobody'");
    assert_run_result(
        run_shell("bodyhop --headless $(seq -f --player=p%%g=pilot 17)"), 2,
        "the limit of 16 players");
    write_text_file("small.map", "@>\n");
    assert_run_result(run_shell("bodyhop small.map --headless" TWO_PILOTS), 1,
                      "cannot spawn player 'bob'");
}

static void test_only_the_pilot_can_be_stuck(void **)
{
    write_text_file(
        "aim.world",
        "bodyhop 1\nactor human 0,1 mind=march aim=21\ngrid\n..>\n@..\nend\n");
    assert_run_result(RUN("aim.world", "--headless", "--ticks", "30"), 0,
                      "\"outcome\":\"running\"");
}

static void test_start_option_needs_a_player(void **)
{
    write_text_file("w", "bodyhop 1\nplayer none\ngrid\n..>\nend\n");
    assert_run_result(RUN("w", "--print", "--start=1,0"), 1,
                      "--start 1,0 needs a player");
    assert_run_result(RUN("w", "--print", "--start=1,0", "--player=a=pilot"), 0,
                      ".@>");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RUN_TEST(test_both_players_play_the_tutorial),
        RUN_TEST(test_first_to_the_exit_is_the_winner),
        RUN_TEST(test_most_gems_is_the_winner),
        RUN_TEST(test_world_without_players_keeps_running),
        RUN_TEST(test_written_players_continue_exactly),
        RUN_TEST(test_replay_shows_all_players),
        RUN_TEST(test_invalid_players_are_refused),
        RUN_TEST(test_only_the_pilot_can_be_stuck),
        RUN_TEST(test_start_option_needs_a_player),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
