/* Tests play and disconnection through a real OpenSSH server. */
#include "support/pty.h"
#include "support/sshd.h"
#include "support/test.h"

#include <signal.h>
#include <string.h>

#define SSH_COMMAND "ssh -F ssh_config "
#define TMUX_COMMAND "tmux -S tmux.socket -f /dev/null "
#define SAVES_DIRECTORY "state/bodyhop/saves/"

static int teardown_servers(void **state)
{
    run_shell("test -S tmux.socket && " TMUX_COMMAND "kill-server");
    sshd_stop();
    return pty_teardown(state);
}

/* Skips the test if sshd cannot allocate a terminal, which requires root on
 * systems where new terminals are not in group tty. */
static void start_server(void)
{
    sshd_start();
    if (run_shell(SSH_COMMAND "-tt server true")->status != 0)
        sshd_skip(format_test_string(
            "sshd cannot allocate a terminal for ssh -tt: %s",
            read_text_file("sshd.log")));
}

/* Runs start_command, selects the pilot, kills the client, and asserts that
 * resume_command resumes the game. */
static void assert_resumes_after_disconnect(const char *start_command,
                                            const char *resume_command)
{
    struct pty *pty =
        pty_start(nullptr, SSH_COMMAND "-t server '%s'", start_command);
    pty_expect_text(pty, "seed 77.");
    pty_send_and_expect(pty, "\t", "The pilot");
    pty_send_and_expect(pty, "p", "Paused");
    pty_send_and_expect(pty, "x", "(you)");
    wait_until_command_succeeds("test -e " SAVES_DIRECTORY "dungeon-1.save");
    kill(pty->pid, SIGKILL);
    pty_wait_for_exit(pty);

    pty = pty_start(nullptr, SSH_COMMAND "-t server '%s'", resume_command);
    pty_expect_text(pty, "Resumed");
    pty_expect_text(pty, "seed 77.");
    pty_expect_text(pty, "pilot [");
    pty_send_keys(pty, "qq");
    assert_int_equal(pty_wait_for_exit(pty), 0);
    assert_string_equal(run_shell("ls -A " SAVES_DIRECTORY)->output,
                        "dungeon-1.save\n");
}

static void test_reconnect_resumes_game(void **)
{
    start_server();
    assert_resumes_after_disconnect("bodyhop --seed 77", "bodyhop");
}

/* Inside tmux the old process survives, and the new one acquires its save. */
static void test_reconnect_resumes_game_inside_tmux(void **)
{
    if (run_shell("command -v tmux")->status != 0)
        sshd_skip("tmux is not installed");
    start_server();
    assert_resumes_after_disconnect("cd; " TMUX_COMMAND
                                    "new \"bodyhop --seed 77; touch left\"",
                                    "cd; " TMUX_COMMAND "new bodyhop --resume");
    wait_until_command_succeeds("test -e left");
}

static void add_key_with_manual_options(const char *name)
{
    const struct run *key_options =
        run_shell("sed -n '/^restrict.*XDG/{s/NAME/%s/;s/ KEY$//;p;}' "
                  "\"$BODYHOP_SOURCE/man/bodyhop-server.7\" | tr -d '\\n'",
                  name);
    assert_non_null(strstr(key_options->output, "command="));
    sshd_add_key(name, key_options->output);
}

static void test_public_account_isolates_saves_per_key(void **)
{
    start_server();
    add_key_with_manual_options("one");
    add_key_with_manual_options("two");
    struct pty *first_client = pty_start(nullptr, SSH_COMMAND "one");
    pty_expect_text(first_client, "New here?");
    pty_send_keys(first_client, "p.");
    wait_until_command_succeeds("test -e one/bodyhop/saves/dungeon-1.save");

    struct pty *second_client =
        pty_start(nullptr, SSH_COMMAND "-t two touch asked");
    pty_expect_text(second_client, "New here?");
    pty_expect_text(pty_start(nullptr, SSH_COMMAND "one"), "Resumed");
    assert_int_equal(pty_wait_for_exit(first_client), 0);
    pty_send_keys(second_client, "qq");
    assert_int_equal(pty_wait_for_exit(second_client), 0);
    assert_run_result(run_shell("test ! -e asked && test ! -e state"), 0, "");
}

#define SSH_TEST(test)                                                         \
    cmocka_unit_test_setup_teardown(test, run_setup, teardown_servers)

int main(void)
{
    const struct CMUnitTest tests[] = {
        SSH_TEST(test_reconnect_resumes_game),
        SSH_TEST(test_reconnect_resumes_game_inside_tmux),
        SSH_TEST(test_public_account_isolates_saves_per_key)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
