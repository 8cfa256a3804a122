/* Tests of saving, resuming and lock transfer, with the binary on a
 * pseudo-terminal. */
#include "base/alloc.h"
#include "support/pty.h"
#include "support/test.h"

#include <signal.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

#define CORRIDOR_MAP "########\n#@....>#\n########\n"
#define SAVES_PATH "state/bodyhop/saves/"
#define SAVE_PATH SAVES_PATH "map-hall-1.save"

static struct pty *start_game(const char *arguments, const char *row)
{
    if (access("hall.map", F_OK) != 0)
        write_text_file("hall.map", CORRIDOR_MAP);
    struct pty *pty = pty_start(nullptr, "bodyhop %s", arguments);
    pty_expect_text(pty, row);
    return pty;
}

/* Makes two moves: the first is saved immediately, and the second is
 * unsaved. */
static struct pty *start_with_unsaved_move(void)
{
    struct pty *pty = start_game("hall.map --turns", "#@....>#");
    pty_send_and_expect(pty, "d", "#.@...>#");
    wait_until_command_succeeds("test -e " SAVE_PATH);
    pty_send_and_expect(pty, "d", "#..@..>#");
    return pty;
}

static void assert_save_contains(const char *path, const char *row)
{
    assert_run_result(RUN(path, "--print"), 0, row);
}

static void assert_save_names(const char *names)
{
    assert_string_equal(run_shell("ls -A " SAVES_PATH " | xargs")->output,
                        names);
}

static void test_every_exit_path_saves(void **)
{
    for (int exit_method = 0; exit_method < 4; exit_method++) {
        struct pty *pty = start_with_unsaved_move();
        if (exit_method == 0)
            pty_send_keys(pty, "qq");
        else if (exit_method == 1)
            pty_hang_up(pty);
        else
            kill(pty->pid, exit_method == 2 ? SIGTERM : SIGINT);
        pty_wait_for_exit(pty);
        assert_save_contains(SAVE_PATH, "#..@..>#");
        assert_save_names("map-hall-1.save\n");
        unlink(SAVE_PATH);
    }
}

static void test_game_is_saved_periodically(void **)
{
    start_game("hall.map --mind player=march", "#@....>#");
    /* The first save is at tick 1. */
    wait_until_command_succeeds("grep -qE '^clock tick=[0-9]{2}' " SAVE_PATH);
}

static void test_unchanged_game_writes_no_save(void **)
{
    struct pty *pty = start_game("hall.map", "#@....>#");
    pty_send_and_expect(pty, "x", "(you)");
    pty_quit_game(pty);
    assert_int_not_equal(access("state", F_OK), 0);
}

static void test_resumed_game_waits_for_key(void **)
{
    struct pty *pty = start_with_unsaved_move();
    pty_send_and_expect(pty, "p\t", "take over");
    pty_quit_game(pty);
    pty = start_game("--resume", "Resumed");
    pty_expect_text(pty, "Press a key");
    pty_expect_text(pty, "#..@..>#");
    pty_send_and_expect(pty, " ", "You won");
    pty_quit_game(pty);
    assert_save_names("\n");
}

static void test_new_game_preserves_other_saves(void **)
{
    const char *const games[] = {"--seed 5", "--new", "yard"};
    for (int i = 0; i < COUNT_OF(games); i++) {
        struct pty *pty = start_game(games[i], "Press a key");
        pty_send_keys(pty, "p.");
        pty_quit_game(pty);
    }
    assert_save_names("dungeon-1.save dungeon-2.save map-yard-1.save\n");
    assert_run_result(RUN("--list"), 0, SAVES_PATH "dungeon-1.save\n");
    pty_quit_game(start_game("--resume", "Resumed: The yard"));
    const struct run *second = RUN(SAVES_PATH "dungeon-2.save", "--headless");
    pty_quit_game(start_game(
        "", format_test_string("seed %.0f.",
                               get_json_number(second->output, "seed"))));

    /* Opening a save marks it as most recent, even if the game does not change.
     */
    pty_quit_game(start_game(SAVES_PATH "dungeon-1.save", "seed 5."));
    pty_quit_game(start_game("--resume", "seed 5."));
}

static void test_save_never_overwrites_map_or_world_file(void **)
{
    pty_quit_game(start_with_unsaved_move());
    run_shell("bodyhop " SAVE_PATH " --print --write hall.world");
    const char *world_text = read_text_file("hall.world");
    struct pty *pty =
        start_game("hall.world --mind player=keyboard", "#..@..>#");
    pty_send_and_expect(pty, "d", "#...@.>#");
    pty_quit_game(pty);
    assert_string_equal(read_text_file("hall.map"), CORRIDOR_MAP);
    assert_string_equal(read_text_file("hall.world"), world_text);
    assert_save_contains(SAVE_PATH, "#..@..>#");
    assert_save_contains(SAVES_PATH "map-hall-2.save", "#...@.>#");
    assert_int_not_equal(pty_wait_for_exit(pty_start(
                             nullptr, "bodyhop hall.map --write ./hall.map")),
                         0);
    assert_string_equal(read_text_file("hall.map"), CORRIDOR_MAP);
}

static void test_resume_acquires_lock_from_running_process(void **)
{
    struct pty *old_session = start_with_unsaved_move();
    struct pty *new_session = start_game("--resume --turns", "#..@..>#");
    assert_int_equal(pty_wait_for_exit(old_session), 0);
    pty_expect_text(old_session,
                    "resumed elsewhere, and goes on there. Saved.");
    pty_expect_restored(old_session);
    pty_send_and_expect(new_session, "d", "#...@.>#");
    pty_quit_game(new_session);
    assert_save_contains(SAVE_PATH, "#...@.>#");
    assert_save_names("map-hall-1.save\n");
}

/* `old_session` has an unsaved move. `unblock_session` resumes it after a
 * second process has resumed the game and exited. */
static void assert_stale_process_does_not_write(
    struct pty *old_session, void (*unblock_session)(struct pty *old_session))
{
    struct pty *new_session = start_game("--resume --turns", "Resumed");
    pty_send_and_expect(new_session, "aa", "#@....>#");
    pty_quit_game(new_session);
    unblock_session(old_session);
    assert_int_equal(pty_wait_for_exit(old_session), 0);
    pty_expect_text(old_session, "resumed elsewhere");
    assert_save_contains(SAVE_PATH, "#@....>#");
    assert_save_names("map-hall-1.save\n");
}

static void resume_process(struct pty *pty)
{
    kill(pty->pid, SIGCONT);
}

static void test_suspended_process_does_not_write_after_lock_loss(void **)
{
    struct pty *old_session = start_with_unsaved_move();
    kill(old_session->pid, SIGSTOP);
    assert_stale_process_does_not_write(old_session, resume_process);
}

static void resume_output(struct pty *pty)
{
    tcflow(pty->slave_fd, TCOON);
}

static void test_blocked_process_does_not_write_after_lock_loss(void **)
{
    struct pty *old_session = start_with_unsaved_move();
    assert_int_equal(tcflow(old_session->slave_fd, TCOOFF), 0);
    pty_send_keys(old_session, "\f");
    assert_stale_process_does_not_write(old_session, resume_output);
}

static void test_concurrent_games_use_separate_saves(void **)
{
    struct pty *first = start_with_unsaved_move();
    struct pty *second = start_game("hall.map --turns", "#@....>#");
    pty_send_and_expect(second, "d", "#.@...>#");
    pty_quit_game(second);
    second = start_game(SAVES_PATH "map-hall-2.save", "#.@...>#");
    pty_send_and_expect(first, "d", "#...@.>#");
    pty_quit_game(first);
    pty_quit_game(second);
    assert_save_contains(SAVE_PATH, "#...@.>#");
    assert_save_contains(SAVES_PATH "map-hall-2.save", "#.@...>#");
}

static void assert_play_continues_unsaved(const char *wrapper,
                                          const char *cause)
{
    struct pty *pty =
        pty_start(&(struct pty_config){.width = 200, .height = 24},
                  "%s bodyhop --resume --turns", wrapper);
    pty_expect_text(pty, "##. . @ . . >>##");
    pty_send_and_expect(pty, "d", cause);
    pty_send_and_expect(pty, "d", "##. . . . @ >>##");
    pty_quit_game(pty);
    pty_expect_text(pty, "Not saved");
    assert_save_contains(SAVE_PATH, "#..@..>#");
    assert_save_names("map-hall-1.save\n");
}

/* RLIMIT_FSIZE simulates a full disk by making writes fail. */
static void test_full_disk_is_reported_and_play_continues(void **)
{
    pty_quit_game(start_with_unsaved_move());
    assert_play_continues_unsaved("sh -c 'ulimit -f 0; exec \"$@\"' sh",
                                  "File too large");
}

static void test_read_only_home_is_reported_and_play_continues(void **)
{
    /* Root must drop CAP_DAC_OVERRIDE for permissions to apply. */
    const char *wrapper = geteuid() ? ""
                                    : "setpriv --bounding-set=-dac_override "
                                      "--inh-caps=-dac_override";
    pty_quit_game(start_with_unsaved_move());
    if (run_shell("chmod -R a-w .; ! %s touch x && %s true", wrapper, wrapper)
            ->status != 0)
        SKIP("cannot make a directory read-only");
    assert_play_continues_unsaved(wrapper, "Permission denied");
}

static void test_corrupt_save_is_rejected_unmodified(void **)
{
    const char *const corruption_commands[] = {"sed '$d'", "sed 's/@\\./@#/'",
                                               "head -c 40", "sed '1s/1/999/'",
                                               "head -c 0"};
    pty_quit_game(start_with_unsaved_move());
    run_shell("cp " SAVE_PATH " original");
    for (int i = 0; i < COUNT_OF(corruption_commands); i++) {
        run_shell("%s <original >" SAVE_PATH, corruption_commands[i]);
        const char *corrupt_text = read_text_file(SAVE_PATH);
        struct pty *pty = pty_start(nullptr, "bodyhop --resume");
        assert_int_equal(pty_wait_for_exit(pty), 1);
        pty_expect_bytes(pty, 0, SAVE_PATH);
        assert_string_equal(read_text_file(SAVE_PATH), corrupt_text);
        assert_save_names("map-hall-1.save\n");
    }
}

static void test_finished_dungeon_leaves_score_and_no_save(void **)
{
    const struct run *complete_run = RUN("--seed", "5", "--headless");
    const int ticks = (int)get_json_number(complete_run->output, "ticks");
    const char *const options[] = {"", "--name ann"};
    const char *const expected_names[] = {run_shell("id -un")->output, "ann\n"};
    for (int i = 0; i < 2; i++) {
        run_shell("mkdir -p " SAVES_PATH
                  "; bodyhop --seed 5 --headless --ticks %d "
                  "--mind player=pilot --write " SAVES_PATH "dungeon-1.save",
                  ticks - 3);
        struct pty *pty = start_game(options[i], "Resumed");
        pty_send_and_expect(pty, " ", "Bodies worn");
        pty_quit_game(pty);
        assert_save_names("\n");
        assert_run_result(
            RUN("--scores"), 0,
            format_test_string("AI    5          %s", expected_names[i]));
    }
}

static void test_turn_based_preference_persists(void **)
{
    struct pty *pty = start_game("hall.map", "#@....>#");
    pty_send_and_expect(pty, "t", "Turns:");
    pty_quit_game(pty);
    pty = start_game("hall.map", "turns");
    pty_send_and_expect(pty, "t", "in real time.");
    pty_quit_game(pty);
    assert_null(
        strstr(pty_get_screen_text(start_game("hall.map", "help")), "turns"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PTY_TEST(test_every_exit_path_saves),
        PTY_TEST(test_game_is_saved_periodically),
        PTY_TEST(test_unchanged_game_writes_no_save),
        PTY_TEST(test_resumed_game_waits_for_key),
        PTY_TEST(test_new_game_preserves_other_saves),
        PTY_TEST(test_save_never_overwrites_map_or_world_file),
        PTY_TEST(test_resume_acquires_lock_from_running_process),
        PTY_TEST(test_suspended_process_does_not_write_after_lock_loss),
        PTY_TEST(test_blocked_process_does_not_write_after_lock_loss),
        PTY_TEST(test_concurrent_games_use_separate_saves),
        PTY_TEST(test_full_disk_is_reported_and_play_continues),
        PTY_TEST(test_read_only_home_is_reported_and_play_continues),
        PTY_TEST(test_corrupt_save_is_rejected_unmodified),
        PTY_TEST(test_finished_dungeon_leaves_score_and_no_save),
        PTY_TEST(test_turn_based_preference_persists)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
