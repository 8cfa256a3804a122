/* Tests shared games with real processes, on pseudo-terminals and over SSH. */
#include "base/alloc.h"
#include "support/pty.h"
#include "support/sshd.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#define SHARE "state/bodyhop/shared/"
#define SSH_COMMAND "ssh -F ssh_config -t server "

/* Returns the process that holds the lock of the game "g", or 0. */
static pid_t get_server_pid(void)
{
    struct flock lock = {.l_type = F_WRLCK};
    const int descriptor = open(SHARE "g.lock", O_RDWR);
    if (descriptor < 0)
        return 0;
    const bool is_held =
        fcntl(descriptor, F_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
    close(descriptor);
    return is_held ? lock.l_pid : 0;
}

static int teardown_game(void **state)
{
    const pid_t server_pid = get_server_pid();
    if (server_pid > 0) {
        kill(server_pid, SIGTERM);
        wait_until_command_succeeds("test ! -e " SHARE "g.lock");
    }
    sshd_stop();
    return pty_teardown(state);
}

static void write_room(void)
{
    /* The exit is unreachable, so the pilot does not move. */
    write_text_file("room.map", "####################\n"
                                "#@.................#\n"
                                "####################\n"
                                "#>##################\n");
}

/* The terminal suppresses status replies, so that stall detection stays
 * disabled while the test reads another terminal. */
static struct pty *join_room(const char *launcher, const char *name)
{
    struct pty *pty = pty_start(
        &(struct pty_config){.suppresses_replies = true},
        "%s bodyhop $PWD/room.map --join g --name %s", launcher, name);
    pty_expect_text(pty, "Shared game g");
    return pty;
}

static void wait_for_listing(const char *text)
{
    wait_until_command_succeeds(
        format_test_string("bodyhop --list | grep -q '^  g  *%s'", text));
}

/* Waits until the room's row has bodies at exactly the columns `first_x` and
 * `second_x`, whatever their glyphs. */
static void expect_bodies(struct pty *pty, int first_x, int second_x)
{
    for (int attempt = 0; attempt < 6000; attempt++) {
        const struct point corner =
            pty_expect_text(pty, "####################");
        bool is_equal = true;
        for (int x = 1; x < 19; x++)
            is_equal &=
                (pty_get_cell(pty, point_make(corner.x + x, corner.y + 1))
                     .chars[0] != '.') == (x == first_x || x == second_x);
        if (is_equal)
            return;
        pty_read_for(pty, 10);
    }
    fail_msg("expected bodies at x=%d and x=%d:\n%s", first_x, second_x,
             pty_get_screen_text(pty));
}

static void test_clients_play_over_ssh_after_host_logs_out(void **)
{
    write_room();
    sshd_start();
    if (run_shell("ssh -F ssh_config -tt server true")->status != 0)
        sshd_skip("sshd gives no terminal");
    struct pty *host = join_room(SSH_COMMAND, "ann");
    struct pty *guest = join_room(SSH_COMMAND, "bob");
    struct pty *watcher =
        pty_start(nullptr, SSH_COMMAND "bodyhop --watch g --name cat");
    pty_expect_text(watcher, "watching ann");
    pty_send_and_expect(watcher, "\t", "watching bob");

    pty_send_keys(host, ".");
    pty_send_keys(guest, "l");
    expect_bodies(host, 1, 3);
    pty_send_keys(host, "l");
    expect_bodies(guest, 2, 3);
    expect_bodies(watcher, 2, 3);

    pty_send_and_expect(host, "p", "Paused");
    kill(guest->pid, SIGKILL);
    wait_for_listing("playing: ann; watching: 1");
    guest = join_room(SSH_COMMAND, "bob");
    pty_expect_text(guest, "Players: ann, bob.");
    expect_bodies(guest, 2, 3);
    pty_send_keys(host, "p");
    pty_send_keys(guest, "l");
    expect_bodies(host, 2, 4);

    const pid_t server_pid = get_server_pid();
    pty_send_keys(host, "qq");
    assert_int_equal(pty_wait_for_exit(host), 0);
    pty_expect_text(guest, "ann left");
    pty_send_keys(guest, ".");
    pty_expect_text(watcher, "keyboard");
    pty_expect_absent(watcher, "paused");
    pty_send_keys(guest, "cStill Here\r");
    pty_expect_text(watcher, "bob: Still Here");
    assert_int_equal(get_server_pid(), server_pid);

    pty_send_keys(guest, "qq");
    assert_int_equal(pty_wait_for_exit(guest), 0);
    pty_expect_bytes(watcher, 0, "the last player has left");
    wait_for_listing("saved");
}

static void test_simultaneous_first_joiners_share_one_server(void **)
{
    write_room();
    for (int i = 0; i < 4; i++)
        pty_start(nullptr, "bodyhop room.map --join g --name p%d", i);
    wait_for_listing("playing: p. p. p. p.;");
}

static void test_killed_server_is_restarted_by_its_players(void **)
{
    write_room();
    struct pty *pty = join_room("", "ann");
    wait_until_command_succeeds("test -e " SHARE "g.save && rm room.map");
    const pid_t server_pid = get_server_pid();
    assert_true(server_pid > 0);
    pty_send_and_expect(pty, "?", "Tab");
    kill(server_pid, SIGKILL);
    pty_expect_text(pty, "Press a key");
    wait_for_listing("playing: ann;");
    assert_int_not_equal(get_server_pid(), server_pid);
}

static void test_watcher_sees_note_of_bot(void **)
{
    write_room();
    struct run *bot = run_start_process(
        "", (const char *[]){
                "bodyhop", "room.map", "--join", "g", "--name", "ada", "--bot",
                "b=while read l; do echo '- # on guard'; done", nullptr});
    wait_for_listing("playing: ada;");
    pty_expect_text(pty_start(nullptr, "bodyhop --watch g --name cat"),
                    "ada: on guard");
    kill(bot->pid, SIGTERM);
    run_wait_for_exit(bot);
}

static void test_watcher_skips_rival_without_body(void **)
{
    write_text_file("room.map",
                    "bodyhop 1\nwritten\nplayer ann\nplayer eve\nplayer bob\n"
                    "spirit eve rival=yes lives=0\nactor human 0,0 player=1\n"
                    "actor human 2,0 player=3\ngrid\n@.@#>\nend\n");
    join_room("", "ann");
    struct pty *watcher = pty_start(nullptr, "bodyhop --watch g --name cat");
    pty_expect_text(watcher, "watching ann");
    pty_send_and_expect(watcher, "\t", "watching bob");
    pty_send_and_expect(watcher, "\t", "watching ann");
}

static void test_resumed_game_is_announced(void **)
{
    write_room();
    struct pty *pty = join_room("", "ann");
    pty_expect_text(pty, "Shared game g, for this account only.");
    pty_send_keys(pty, "qq");
    assert_int_equal(pty_wait_for_exit(pty), 0);
    wait_until_command_succeeds("test ! -e " SHARE "g.lock");
    pty_expect_text(join_room("", "ann"), "g, resumed from its save");
}

static void test_deleted_socket_is_recreated(void **)
{
    write_room();
    join_room("", "ann");
    assert_int_equal(unlink(SHARE "g.socket"), 0);
    pty_expect_text(join_room("", "bob"), "Players: ann, bob.");
}

static void test_window_size_affects_only_its_own_view(void **)
{
    write_room();
    struct pty *first = join_room("", "ann");
    struct pty *second = join_room("", "bob");
    const struct point corner = pty_expect_text(second, "####################");
    pty_resize(first, 20, 5);
    pty_expect_text(first, "too small");
    pty_send_and_expect(second, "l", "R..]");
    assert_position(pty_find_text(second, "####################"), corner.x,
                    corner.y);
}

static void test_stalled_terminal_selects_pilot_mind(void **)
{
    write_room();
    struct pty *player =
        pty_start(nullptr, "bodyhop room.map --join g --name ann");
    pty_expect_text(player, "Shared game g");
    struct pty *watcher = pty_start(nullptr, "bodyhop --watch g --name cat");
    pty_send_and_expect(player, "l", "R..]");
    pty_expect_text(watcher, "watching ann");
    pty_expect_absent(watcher, "paused");
    player->config.suppresses_replies = true;
    pty_expect_text(watcher, "paused");
}

static void test_long_share_directory_propagates_mode_to_files(void **)
{
    const char *directory = format_test_string("%0200d", 0);
    write_room();
    assert_run_result(run_shell("mkdir -m 770 %s", directory), 0, "");
    struct pty *ptys[2];
    for (int i = 0; i < COUNT_OF(ptys); i++) {
        ptys[i] = pty_start(
            nullptr, "bodyhop room.map --join g --name p%d --share-dir %s", i,
            directory);
        pty_expect_text(ptys[i], "Shared game g");
    }
    assert_run_result(RUN("--list", "--share-dir", directory), 0, "p0 p1;");
    assert_string_equal(
        run_shell("ls -ld %s/* | cut -c1-10", directory)->output,
        "-rw-rw----\n-rw-rw----\nsrwxrwx---\n-rw-rw----\ndrwxrwx--T\n");
    for (int i = 0; i < COUNT_OF(ptys); i++)
        pty_send_keys(ptys[i], "qq");
    wait_until_command_succeeds(
        format_test_string("test ! -e %s/g.lock", directory));
}

static void expect_failure(const char *arguments, const char *message)
{
    struct pty *pty = pty_start(nullptr, "bodyhop %s", arguments);
    pty_expect_bytes(pty, 0, message);
    assert_int_equal(pty_wait_for_exit(pty), 1);
    pty_expect_restored(pty);
}

static void test_errors_report_cause(void **)
{
    assert_run_result(RUN("--join", "../g"), 2, "invalid game name '../g'");
    assert_run_result(RUN("--join", "g", "--name", "a b"), 2, "name 'a b'");
    assert_run_result(RUN("--join=g", "--name=a", "--share-dir=absent"), 1,
                      "--share-dir absent: ");
    run_shell("mkdir -m 1777 sticky");
    assert_run_result(RUN("--join=g", "--name=a", "--share-dir=sticky"), 1,
                      "the directory is sticky");
    expect_failure("--watch g --name a", "game 'g' is not running");
    expect_failure("absent.map --join g --name a", "absent.map");
    wait_until_command_succeeds("test -z \"$(ls " SHARE ")\"");
    write_text_file(SHARE "g.save", "bodyhop 1\nnonsense\n");
    expect_failure("--join g --name a", "g.save:");
    assert_string_equal(read_text_file(SHARE "g.save"),
                        "bodyhop 1\nnonsense\n");
}

#define GAME_TEST(test)                                                        \
    cmocka_unit_test_setup_teardown(test, run_setup, teardown_game)

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(test_clients_play_over_ssh_after_host_logs_out),
        GAME_TEST(test_simultaneous_first_joiners_share_one_server),
        GAME_TEST(test_killed_server_is_restarted_by_its_players),
        GAME_TEST(test_watcher_sees_note_of_bot),
        GAME_TEST(test_watcher_skips_rival_without_body),
        GAME_TEST(test_resumed_game_is_announced),
        GAME_TEST(test_deleted_socket_is_recreated),
        GAME_TEST(test_window_size_affects_only_its_own_view),
        GAME_TEST(test_stalled_terminal_selects_pilot_mind),
        GAME_TEST(test_long_share_directory_propagates_mode_to_files),
        GAME_TEST(test_errors_report_cause),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
