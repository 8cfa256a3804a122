/* Tests of the last line, notes, contests and traces, and of the bots of
 * release 1.0. */
#include "support/run.h"
#include "support/test.h"

#include "recording/replay.h"

#include <string.h>

#define EAST_BOT "while read l; do echo R; done"
#define RACE_WORLD                                                             \
    "bodyhop 1\nplayer a\nplayer "                                             \
    "b\ngrid\n#######\n#@...>#\n#######\n#@..>##\n#######\nend\n"

static const char *get_shell_output(const char *command)
{
    return assert_run_result(run_shell("%s", command), 0, "")->output;
}

static void test_last_line_lists_the_dead_player(void **)
{
    write_text_file("w", "bodyhop 1\nhint Run!\nrule maul -> press=A\nspecies "
                         "monster mind=maul\ngrid\n#####\n#@M>#\n#####\nend\n");
    assert_run_result(RUN("w", "--headless", "--mind", "player=b", "--bot",
                          ("b=while read -r l; do printf '%s\\n' \"$l\" "
                           ">>lines; echo -; done")),
                      0, "\"died\"");
    assert_string_equal(
        get_shell_output(
            "jq -c 'select(.outcome) | [.outcome, .cause, .winner, "
            ".messages[-1], (.actors[] | .health, .x, .view[8][8:9])]' lines"),
        "[\"died\",\"monster\",null,\"You died, killed by a "
        "monster.\",0,1,\"@\"]\n");
    assert_string_equal(
        get_shell_output(
            "jq -cs '[.[-1].outcome, (map(.messages[] | select(. == \"Run!\")) "
            "| length), (map(select(.rules)) | length), .[1].danger]' lines"),
        "[\"died\",1,1,[[1,1],[3,1]]]\n");
}

static void test_each_campaign_level_sends_its_rules(void **)
{
    write_text_file("w", "bodyhop 1\ngrid\n@>\nend\nbodyhop 1\nspecies cat "
                         "like=rat glyph=c health=5\ngrid\n@.>\nend\n");
    assert_run_result(RUN("w", "--headless", "--mind", "player=b", "--bot",
                          ("b=while read -r l; do printf '%s\\n' \"$l\" "
                           ">>lines; echo R; done")),
                      0, "\"won\"");
    assert_string_equal(
        get_shell_output(
            "jq -c 'select(.rules) | [.depth, .map, (.rules.species.cat | "
            ".like, .health, .act, .strong)]' lines"),
        "[1,[\"@>\"],null,null,null,null]\n[2,[\"@.>\"],\"rat\",5,\"dash\","
        "false]\n");
}

/* The second shrine is behind a wall. */
static void test_request_has_status_and_visible_features(void **)
{
    write_text_file("w", "bodyhop 1\nmechanics burnout=45\nspirit spare=echo "
                         "perks=long-hop\nwin survive=9\nlives 3\n"
                         "fixture 1,0 group=1 perk=mend\nfixture 4,0 group=2 "
                         "mind=guard\ngrid\n@$*#$\nend\n");
    assert_run_result(RUN("w", "--headless", "--fog", "--ticks", "1", "--mind",
                          "player=b", "--bot", "b=head -n 1 >line; echo -"),
                      0, "running");
    assert_string_equal(
        get_shell_output(
            "jq -c '[.features[] | [.x, .tile, .perk]], (.actors[0].player | "
            "[.lives, .gems_left, .hop_range, .burnout_ticks, .spare_mind, "
            ".perks, .goals[0].win, .terrain])' line"),
        "[[1,\"shrine\",\"mend\"]]\n[3,1,8,1350,\"echo\",[\"long-hop\"],"
        "\"survive\",[\".$*#$\"]]\n");
}

static void test_notes_are_recorded(void **)
{
    assert_run_result(
        RUN_WITH_INPUT("@....>\n", "-", "--headless", "--record", "r", "--mind",
                       "player=b", "--bot",
                       ("b=read l; printf 'R#  a \\033 #1 "
                        "\\r\\n'; read l; echo R; read l; exit 3")),
        1, "status 3");
    static const struct {
        int time;
        const char *note;
    } cases[] = {{0, ""},
                 {1, "a ? #1"},
                 {5, ""},
                 {8, "failed: exited with status 3"},
                 {4, "a ? #1"}};
    struct replay replay;
    struct error error;
    assert_true(replay_open_file(&replay, "r", &error));
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_true(replay_seek(&replay, cases[i].time, &error));
        assert_string_equal(
            replay.registry.notes[registry_find_mind(&replay.registry, "b")],
            cases[i].note);
        assert_int_equal(replay.level.progress.outcome,
                         cases[i].time == 8 ? OUTCOME_ERROR : OUTCOME_RUNNING);
    }
    replay_free(&replay);
}

/* The first bot responds only once the second has its request. */
static void test_bots_compute_concurrently(void **)
{
    assert_run_result(
        RUN_WITH_INPUT(
            RACE_WORLD, "-", "--headless", "--player", "a=first", "--player",
            "b=second", "--bot-timeout", "60", "--bot",
            ("first=until test -e started; do sleep 0.01; done; " EAST_BOT),
            "--bot",
            ("second=read l; touch started; echo -; while read l; do echo -; "
             "done")),
        0, "\"winner\":\"a\"");
}

static void test_starts_rotate_with_the_seed(void **)
{
    write_text_file("w", RACE_WORLD);
    assert_string_equal(
        get_shell_output("bodyhop w --player ann=pilot --player bob=pilot "
                         "--seeds 1-4 | jq -j .winner"),
        "bobannbobann");
    assert_run_result(RUN("w", "--player", "ann=pilot", "--player", "bob=pilot",
                          "--headless", "--seed", "2"),
                      0, "\"winner\":\"ann\"");
}

static void test_each_seed_moves_a_player_to_the_next_start(void **)
{
    write_text_file("w", "bodyhop 1\nplayer a\nplayer b\nplayer c\ngrid\n"
                         "@@@\nend\n");
    assert_string_equal(
        get_shell_output("bodyhop w --player ann=pilot --player bob=pilot "
                         "--player cy=pilot --seeds 1-4 --ticks 0 | "
                         "jq -j .player.x"),
        "0120");
}

static void test_failed_bot_forfeits_despite_its_score(void **)
{
    /* The 6 gems outscore the other player's life. */
    write_text_file("w", "bodyhop 1\nwin score=2\nplayer a\nplayer b\ngrid\n"
                         "@******#@.\nend\n");
    struct run *run =
        RUN("w", "--headless", "--player", "ann=b", "--player", "bob=keyboard",
            "--record", "r", "--trace", "live", "--bot",
            "b=for i in 1 2 3 4 5 6; do read l; echo R; done; read l; exit 3");
    assert_run_result(run, 0, "exited with status 3\nplayer 'ann' forfeits");
    assert_run_result(run, 0, "\"winner\":\"bob\"");
    assert_run_result(run, 0, "\"gems\":6,\"lives\":0,\"forfeited\":true}");
    assert_run_result(run_shell("bodyhop --replay r --trace - | cmp - live"), 0,
                      "");
    assert_run_result(RUN("w", "--headless", "--player", "ann=a", "--player",
                          "bob=b", "--bot", "a=read l; exit 1", "--bot",
                          "b=read l; exit 1"),
                      1, "\"outcome\":\"error\"");
}

static struct run *run_race(const char *command, const char *seed_option)
{
    write_text_file("w", RACE_WORLD);
    return RUN("w", "--headless", seed_option, "--player", "ann=pilot",
               "--player", "bob=b", "--bot",
               format_test_string("b=%s", command));
}

static void test_bot_that_fails_to_start_is_an_error(void **)
{
    static const char *const commands[] = {"./absent",
                                           "absent --flag",
                                           "./w",
                                           "sh absent.sh",
                                           "awk -f absent.awk",
                                           "echo 'unclosed",
                                           "head -n 1 >log; ./absent",
                                           "kill -9 $$"};
    static const char *const seed_options[] = {"--seed=1", "--seeds=1-2"};
    for (int i = 0; i < COUNT_OF(commands); i++) {
        for (int j = 0; j < COUNT_OF(seed_options); j++) {
            struct run *run = run_race(commands[i], seed_options[j]);
            assert_run_result(
                run, 1,
                format_test_string("at startup; check its command \"%s\"",
                                   commands[i]));
            assert_run_result(run, 1, "\"outcome\":\"error\"");
            assert_null(strstr(run->output, "forfeited"));
        }
    }
}

static void test_bot_that_fails_after_startup_forfeits(void **)
{
    static const char *const commands[] = {"read l; exit 1", "echo R",
                                           "read l; echo R; ./absent"};
    for (int i = 0; i < COUNT_OF(commands); i++)
        assert_run_result(run_race(commands[i], "--seed=1"), 0,
                          "player 'bob' forfeits");
}

static void test_trace_has_a_row_for_each_change(void **)
{
    write_text_file("w",
                    "bodyhop 1\ngrid\n@.>\nend\nbodyhop 1\ngrid\n>@\nend\n");
    assert_string_equal(RUN("w", "--headless", "--trace", "-")->output,
                        "tick,depth,id,species,mind,player,x,y,health,flags\n"
                        "0,1,1,human,pilot,player,0,0,6,\n"
                        "1,1,1,human,pilot,player,1,0,6,R\n"
                        "5,1,1,human,pilot,player,1,0,0,R\n"
                        "5,2,1,human,pilot,player,1,0,6,\n"
                        "6,2,1,human,pilot,player,0,0,6,L\n");
}

static void test_replay_trace_equals_live_trace(void **)
{
    static const char *const games[] = {
        "--seed 3 --ticks 2500", "meadow --seed 1 --ticks 900",
        "outbreak --seed 1 --ticks 600", "arena --seed 1 --ticks 900"};
    for (int i = 0; i < COUNT_OF(games); i++)
        assert_run_result(
            run_shell("bodyhop %s --headless --record r --trace live && "
                      "bodyhop --replay r --trace replayed && cmp live "
                      "replayed && grep -q ',0,[A-Z]*$' live",
                      games[i]),
            0, "");
}

static void test_trace_never_replaces_other_files(void **)
{
    write_text_file("data.csv", "user data\n");
    assert_run_result(
        RUN("yard", "--headless", "--ticks", "2", "--record", "r"), 0, "");
    assert_run_result(RUN("yard", "--headless", "--trace", "data.csv"), 1,
                      "--force");
    assert_run_result(RUN("--replay", "r", "--trace", "data.csv"), 1,
                      "--force");
    assert_string_equal(read_text_file("data.csv"), "user data\n");
    assert_run_result(RUN("--replay", "r", "--trace", "r", "--force"), 2,
                      "overwrite the recording");
    assert_run_result(
        RUN("yard", "--headless", "--trace", "t", "--record", "t"), 2,
        "the same file");
    assert_run_result(RUN("yard", "--print", "--trace", "-"), 2,
                      "both write to standard output");
    assert_run_result(RUN("yard", "--headless", "--trace", "/dev/full"), 1,
                      "cannot write the trace");
    assert_run_result(RUN("--replay", "r", "--trace", "data.csv", "--force"), 0,
                      "");
}

/* The bot does not respond, yet the server's clock ends the match. */
static void test_unresponsive_bot_does_not_stall_a_shared_game(void **)
{
    write_text_file("w", "bodyhop 1\nwin survive=1\ngrid\n@..\nend\n");
    assert_run_result(RUN("w", "--join", "g", "--name", "ada", "--bot",
                          "b=cat >lines", "--bot-timeout", "0"),
                      0, "You won!");
    assert_string_equal(get_shell_output("jq -cs 'map(.outcome)' lines"),
                        "[null,\"won\"]\n");
}

static void test_bot_wins_a_shared_game(void **)
{
    write_text_file("w", "bodyhop 1\ngrid\n@.>\nend\n");
    assert_run_result(
        RUN("w", "--join", "g", "--name", "ada", "--mind", "player=b", "--bot",
            ("b=flags=L; while read -r l; do printf '%s\\n' \"$l\" "
             ">>lines; echo $flags; flags=R; done")),
        0, "You won!");
    assert_string_equal(
        get_shell_output(
            "jq -cs 'map(.actors[] | [.player.name, .x, .bumped])[:3]' lines"),
        "[[\"ada\",0,false],[\"ada\",0,true],[\"ada\",1,false]]\n");
}

static void test_released_bots_run_unchanged(void **)
{
    assert_run_result(
        run_shell("cp \"$BODYHOP_SOURCE\"/tests/fixtures/bots-1.0/* . && cc "
                  "east.c -o east && bodyhop hall.map --headless --bot "
                  "east=./east --mind player=east"),
        0, "\"won\"");
    assert_run_result(RUN("maze", "--fog", "--seed", "1", "--headless",
                          "--mind", "player=b", "--bot",
                          "b=python3 explorer.py 2>errors"),
                      0, "\"won\"");
    assert_run_result(RUN("yard", "--headless", "--ticks", "90", "--spawn",
                          "rat=40", "--mind", "rat=b", "--bot",
                          "b=python3 bounce.py 2>>errors"),
                      0, "\"ticks\":90");
    assert_string_equal(read_text_file("errors"), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RUN_TEST(test_last_line_lists_the_dead_player),
        RUN_TEST(test_each_campaign_level_sends_its_rules),
        RUN_TEST(test_request_has_status_and_visible_features),
        RUN_TEST(test_notes_are_recorded),
        RUN_TEST(test_bots_compute_concurrently),
        RUN_TEST(test_starts_rotate_with_the_seed),
        RUN_TEST(test_each_seed_moves_a_player_to_the_next_start),
        RUN_TEST(test_failed_bot_forfeits_despite_its_score),
        RUN_TEST(test_bot_that_fails_to_start_is_an_error),
        RUN_TEST(test_bot_that_fails_after_startup_forfeits),
        RUN_TEST(test_trace_has_a_row_for_each_change),
        RUN_TEST(test_replay_trace_equals_live_trace),
        RUN_TEST(test_trace_never_replaces_other_files),
        RUN_TEST(test_unresponsive_bot_does_not_stall_a_shared_game),
        RUN_TEST(test_bot_wins_a_shared_game),
        RUN_TEST(test_released_bots_run_unchanged),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
