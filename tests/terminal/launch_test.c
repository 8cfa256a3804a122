/* Tests of the launcher, bots and recordings on a pseudo-terminal. */
#include "support/pty.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

#define CORRIDOR_MAP "############\n#@........>#\n############\n"
#define RIGHT_ARROW "\033[C"
#define LEFT_ARROW "\033[D"

static void test_replay_plays_steps_and_seeks(void **)
{
    write_text_file("hall.map", CORRIDOR_MAP);
    assert_run_result(RUN("hall.map", "--headless", "--record", "rec", "--mind",
                          "player=eastward", "--bot",
                          "eastward=while read l; do echo R; done"),
                      0, "\"ticks\":33,");
    struct pty *pty = pty_start(nullptr, "bodyhop --replay rec");
    pty_expect_text(pty, "The recording ends: won.");
    pty_expect_text(pty, "#.........@#");
    pty_expect_text(pty, "eastward");
    pty_send_and_expect(pty, ",", "tick 32/33");
    pty_expect_text(pty, "#........@>#");
    pty_send_and_expect(pty, "<", "tick 2/33");
    pty_expect_text(pty, "#.@.......>#");
    pty_send_and_expect(pty, "...", "tick 5/33");
    pty_expect_text(pty, "#..@......>#");
    pty_send_and_expect(pty, RIGHT_ARROW, "tick 33/33");
    pty_send_and_expect(pty, LEFT_ARROW, "tick 0/33");
    pty_expect_text(pty, "#@........>#");
    pty_send_and_expect(pty, ">", "tick 30/33");
    pty_send_and_expect(pty, "G", "tick 33/33");
    pty_send_and_expect(pty, "g", "tick 0/33");
    pty_send_and_expect(pty, "+p", "tick 33/33");
    pty_quit_game(pty);
    assert_int_not_equal(run_shell("ls state/bodyhop/saves/*")->status, 0);
}

static void test_narrow_replay_does_not_truncate_numbers(void **)
{
    write_text_file("hall.map", CORRIDOR_MAP);
    RUN("hall.map", "--headless", "--record=rec", "--ticks=12345",
        "--mind=player=march");
    struct pty *pty = pty_start(&(struct pty_config){.width = 40, .height = 12},
                                "bodyhop --replay rec");
    pty_expect_text(pty, "/12345");
    pty_send_and_expect(pty, "G", " tick 12345\n");
    pty_quit_game(pty);
}

static void test_truncated_recording_is_reported(void **)
{
    run_shell("bodyhop --seed 1 --headless --ticks 600 --record whole; "
              "head -c $(($(wc -c <whole) - 99)) whole >rec");
    struct pty *pty = pty_start(nullptr, "bodyhop --replay - <rec");
    pty_expect_text(pty, "was cut off at tick 5");
    pty_send_and_expect(pty, "G", "was cut off here");
    pty_quit_game(pty);
}

static void test_keyboard_play_is_recorded_and_written(void **)
{
    write_text_file("hall.map", CORRIDOR_MAP);
    struct pty *pty = pty_start(
        nullptr, "bodyhop - --turns --record rec --write w <hall.map");
    pty_expect_text(pty, "#@........>#");
    pty_send_and_expect(pty, "ddd", "#...@.....>#");
    pty_quit_game(pty);
    assert_run_result(RUN("w", "--print"), 0, "#...@.....>#");
    assert_run_result(RUN("--replay", "rec", "--print", "--ticks", "5"), 0,
                      "#..@......>#");
}

static void test_stuck_world_opens_with_keyboard_mind(void **)
{
    assert_run_result(RUN_WITH_INPUT("#######\n#@..#>#\n#######\n", "-",
                                     "--headless", "--write", "w"),
                      0, "\"stuck\"");
    struct pty *pty = pty_start(nullptr, "bodyhop w --turns --write after");
    pty_expect_text(pty, "keyboard");
    pty_send_and_expect(pty, "dd", "#..@#>#");
    pty_quit_game(pty);
    assert_null(strstr(read_text_file("after"), "stuck"));
}

static void test_restart_keeps_seed_and_save(void **)
{
    write_text_file("hall.map", CORRIDOR_MAP);
    struct pty *pty =
        pty_start(nullptr, "bodyhop hall.map --turns --record rec");
    pty_expect_text(pty, "#@........>#");
    for (int iteration = 0; iteration < 3; iteration++) {
        pty_send_and_expect(pty, "dd", "#..@......>#");
        pty_send_and_expect(pty, "RR", "#@........>#");
    }
    pty_send_and_expect(pty, "d", "#.@.......>#");
    pty_quit_game(pty);
    assert_run_result(run_shell("bodyhop state/bodyhop/saves/*.save --print"),
                      0, "#.@.......>#");
    assert_run_result(RUN("--replay", "rec", "--print", "--headless"), 0,
                      "#.@.......>#");
    assert_string_equal(
        run_shell("grep -a '^seed' rec | uniq | grep -c .")->output, "1\n");
}

static void test_restart_prompt_names_target(void **)
{
    write_text_file("hall.map", CORRIDOR_MAP);
    struct pty *pty = pty_start(nullptr, "bodyhop hall.map --turns");
    pty_expect_text(pty, "#@........>#");
    pty_send_and_expect(pty, "ddR", "Start this map again?");
    pty_send_and_expect(pty, ESCAPE_KEY, "#..@......>#");
    pty_quit_game(pty);
    pty = pty_start(nullptr, "bodyhop --resume --turns");
    pty_expect_text(pty, "#..@......>#");
    pty_send_and_expect(pty, "dR", "Start this map again?");
    pty_send_and_expect(pty, "R", "#@........>#");
    pty_send_and_expect(pty, "dd", "#..@......>#");
    pty_quit_game(pty);

    /* A save of release 1.0 has no initial level. */
    assert_run_result(run_shell("rm -r state/bodyhop/starts"), 0, "");
    pty = pty_start(nullptr, "bodyhop --resume --turns");
    pty_expect_text(pty, "#..@......>#");
    pty_send_and_expect(pty, "dR", "Go back to where you opened this game?");
    pty_send_and_expect(pty, "R", "#..@......>#");
    pty_quit_game(pty);
}

static void test_matching_title_does_not_imply_built_in_map(void **)
{
    run_shell("{ echo bodyhop 1; bodyhop yard --headless --ticks 0 --write - | "
              "grep ^title; echo grid; echo '#@........>#'; echo end; } >mine");
    struct pty *pty = pty_start(nullptr, "bodyhop mine --turns");
    pty_expect_text(pty, "#@........>#");
    pty_send_and_expect(pty, "dd", "#..@......>#");
    pty_quit_game(pty);
    pty = pty_start(nullptr, "bodyhop --resume --turns");
    pty_expect_text(pty, "#..@......>#");
    pty_send_and_expect(pty, "dR", "Start this map again?");
    pty_send_and_expect(pty, "R", "#@........>#");
    pty_quit_game(pty);
}

static void test_edited_world_save_is_kept_after_win(void **)
{
    write_text_file("hall.map", "#@..>#\n");
    struct pty *pty = pty_start(nullptr, "bodyhop hall.map --turns");
    pty_expect_text(pty, "#@..>#");
    pty_send_and_expect(pty, "dxaar" ESCAPE_KEY, "..@.>#");
    pty_quit_game(pty);
    pty = pty_start(nullptr, "bodyhop --resume --turns --write w");
    pty_expect_text(pty, "..@.>#");
    pty_send_and_expect(pty, "dd", "You won");
    pty_quit_game(pty);
    assert_run_result(run_shell("bodyhop state/bodyhop/saves/*.save --print"),
                      0, ">#");
    assert_run_result(RUN("w", "--print"), 0, ".@..>#");
}

static void test_quit_warns_of_unwritten_edits(void **)
{
    write_text_file("hall.map", "#@..>#\n");
    struct pty *pty = pty_start(nullptr, "bodyhop hall.map --turns --write w");
    pty_expect_text(pty, "#@..>#");
    pty_send_and_expect(pty, "xv", "Wrote w");
    pty_send_and_expect(pty, "ar" ESCAPE_KEY, ".@..>#");
    pty_quit_game(pty);
    assert_non_null(strstr(pty->output, "lacks your edits since v"));
}

static void test_seed_option_applies_only_to_initial_map(void **)
{
    write_text_file("hall.map", "#@>#\n");
    struct pty *pty = pty_start(nullptr, "bodyhop hall.map --seed 5 --turns");
    pty_expect_text(pty, "#@>#");
    pty_send_and_expect(pty, "d", "You won");
    pty_send_and_expect(pty, "E", "lives 3");
    pty_send_and_expect(pty, "RR", "lives 2");
    pty_send_and_expect(pty, "RR", "lives 1");
    pty_send_and_expect(pty, "RR", "Seed ");
    pty_expect_text(pty, "lives 0");
    const long previous_seed =
        strtol(strstr(pty_get_screen_text(pty), "Seed ") + 5, nullptr, 10);
    pty_send_and_expect(pty, "\r", "lives 3");
    pty_expect_text(pty, ", seed ");
    assert_null(strstr(pty_get_screen_text(pty),
                       format_test_string("seed %ld.", previous_seed)));
    pty_quit_game(pty);
}

static void test_bot_runs_with_stdin_closed(void **)
{
    write_text_file("hall.map", CORRIDOR_MAP);
    assert_run_result(run_shell("bodyhop hall.map --headless --mind player=e "
                                "--bot 'e=while read l; do echo R; done' <&-"),
                      0, "\"won\"");
    assert_run_result(run_shell("bodyhop --help >&-"), 1, "cannot write");
}

static void test_only_located_errors_omit_program_name(void **)
{
    assert_run_result(RUN("--headless", "--seeds", "1:10"), 2,
                      "bodyhop: --seeds");
    assert_null(
        strstr(RUN_WITH_INPUT("", "-", "--check")->error_output, "bodyhop:"));
}

static void test_slow_bot_does_not_block_input(void **)
{
    write_text_file("hall.map", CORRIDOR_MAP);
    struct pty *pty = pty_start(
        nullptr, "bodyhop hall.map --mind player=slow --bot-timeout 0 "
                 "--bot 'slow=echo NOISE >&2; touch asked; cat >/dev/null'");
    pty_expect_text(pty, "slow");
    wait_until_command_succeeds("test -e asked");
    pty_send_and_expect(pty, "\t", "keyboard");
    pty_send_and_expect(pty, "d", "#.@.......>#");
    pty_quit_game(pty);
    assert_null(strstr(pty->output, "NOISE"));
}

static void test_bot_failure_pauses_game(void **)
{
    write_text_file("hall.map", CORRIDOR_MAP);
    struct pty *pty = pty_start(
        nullptr, "bodyhop hall.map --mind player=b "
                 "--bot 'b=read l; echo R; read l; echo Oh >&2; exit 3'");
    pty_expect_text(pty, "bot b, tick 4: exited with status 3");
    pty_expect_text(pty, "Oh");
    pty_expect_text(pty, "keyboard");
    pty_send_and_expect(pty, "pd", "#..@......>#");
    pty_quit_game(pty);
}

static void test_daily_resumes_its_own_save(void **)
{
    struct pty *pty = pty_start(nullptr, "bodyhop --daily");
    pty_expect_text(pty, "lives 3");
    pty_send_and_expect(pty, "RR", "lives 2");
    pty_quit_game(pty);
    pty = pty_start(nullptr, "bodyhop --daily");
    pty_expect_text(pty, "Resumed: ");
    pty_expect_text(pty, "lives 2");
    pty_quit_game(pty);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PTY_TEST(test_replay_plays_steps_and_seeks),
        PTY_TEST(test_narrow_replay_does_not_truncate_numbers),
        PTY_TEST(test_truncated_recording_is_reported),
        PTY_TEST(test_keyboard_play_is_recorded_and_written),
        PTY_TEST(test_stuck_world_opens_with_keyboard_mind),
        PTY_TEST(test_restart_keeps_seed_and_save),
        PTY_TEST(test_restart_prompt_names_target),
        PTY_TEST(test_matching_title_does_not_imply_built_in_map),
        PTY_TEST(test_edited_world_save_is_kept_after_win),
        PTY_TEST(test_quit_warns_of_unwritten_edits),
        PTY_TEST(test_seed_option_applies_only_to_initial_map),
        RUN_TEST(test_bot_runs_with_stdin_closed),
        RUN_TEST(test_only_located_errors_omit_program_name),
        PTY_TEST(test_slow_bot_does_not_block_input),
        PTY_TEST(test_bot_failure_pauses_game),
        PTY_TEST(test_daily_resumes_its_own_save),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
