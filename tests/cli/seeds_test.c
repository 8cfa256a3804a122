/* Tests of --seeds batches and their progress output. */
#include "support/run.h"
#include "support/test.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define CORRIDOR_MAP "######\n#@..>#\n######\n"
#define CORRIDOR_BATCH_COMMAND                                                 \
    "bodyhop hall.map --mind player=b --bot-timeout 0 "

/* Returns a bodyhop command whose bot runs the shell code `action` before
 * responding, if the seed matches `pattern`. */
static const char *make_bot_command(const char *pattern, const char *action)
{
    write_text_file("hall.map", CORRIDOR_MAP);
    write_text_file(
        "bot", format_test_string("while read -r line; do\n"
                                  "case $line in *'\"seed\":'%s,*) %s;; esac\n"
                                  "echo R; done\n",
                                  pattern, action));
    return CORRIDOR_BATCH_COMMAND "--bot 'b=exec sh bot'";
}

static void test_output_is_independent_of_job_count(void **)
{
    static const char run[] = "bodyhop --level 2 --ticks 300 --every 100";
    const char *expected =
        run_shell("for n in 8 9 10 11 12; do %s --seed $n; done", run)->output;
    assert_non_null(strstr(expected, "\"seed\":12,"));
    for (int jobs = 1; jobs < 9; jobs *= 2)
        assert_string_equal(
            run_shell("%s --seeds 8-12 --jobs %d", run, jobs)->output,
            expected);
}

static void test_long_batch_from_stdin_runs_every_seed(void **)
{
    write_text_file("hall.map", CORRIDOR_MAP);
    assert_run_result(
        run_shell("cat hall.map | bodyhop - --seeds 0-1999 --jobs 3 | "
                  "jq -s 'map(.seed) == [range(2000)]'"),
        0, "true");
    assert_run_result(
        RUN("hall.map", "--seeds", "18446744073709551614-18446744073709551615"),
        0, "}\n{\"seed\":18446744073709551615,");
}

static void test_slow_seed_does_not_block_other_workers(void **)
{
    const char *batch = make_bot_command(
        "[19]", "case $line in *'\"seed\":9'*) touch last;; esac; "
                "until test -e last; do sleep 0.01; done");
    assert_run_result(
        run_shell("%s --seeds 1-9 --jobs 2 | jq -cs 'map(.seed)'", batch), 0,
        "[1,2,3,4,5,6,7,8,9]");
}

static void test_bot_failure_affects_only_its_seed(void **)
{
    const char *batch = make_bot_command("*", "echo $$ >>pids; case $line in "
                                              "*'\"seed\":2'*) exit 7;; esac");
    const struct run *run = run_shell("%s --seeds 1-3 >out", batch);
    assert_int_equal(run->status, 1);
    assert_string_equal(
        run->error_output,
        "bodyhop: seed 2: bot b, tick 0: exited with status 7\n");
    assert_string_equal(
        run_shell("jq -r .outcome out; sort -u pids | grep -c .")->output,
        "won\nerror\nwon\n3\n");
}

static void test_invalid_map_is_reported_once(void **)
{
    const struct run *run = RUN_WITH_INPUT("bodyhop 1\nfrob\n", "-", "--seeds",
                                           "1-9", "--jobs", "3");
    assert_int_equal(run->status, 1);
    assert_string_equal(
        run->error_output,
        RUN_WITH_INPUT("bodyhop 1\nfrob\n", "-", "--print")->error_output);
}

static struct run *start_shell(const char *command)
{
    return run_start_process("",
                             (const char *[]){"sh", "-c", command, nullptr});
}

static void test_sigint_preserves_finished_lines(void **)
{
    struct run *run =
        start_shell(format_test_string("exec %s --seeds 1-9 --jobs 2 >out",
                                       make_bot_command("4", "sleep 1000")));
    wait_until_command_succeeds("grep -q '\"seed\":3' out");
    kill(-run->pid, SIGINT);
    assert_int_equal(run_wait_for_exit(run)->status, 128 + SIGINT);
    assert_string_equal(run->error_output, "");
    assert_string_equal(run_shell("jq .seed out")->output, "1\n2\n3\n");
}

static void test_closed_stdout_pipe_exits_silently(void **)
{
    static const char *const endless_arguments[] = {
        "--seeds 1-999999999999 --jobs 2",
        "--mind player=keyboard --every 1 --ticks 2000000000"};
    write_text_file("hall.map", CORRIDOR_MAP);
    for (int i = 0; i < 2; i++) {
        const struct run *run =
            run_shell("bodyhop hall.map %s | head -n 2 | grep -c seed",
                      endless_arguments[i]);
        assert_string_equal(run->output, "2\n");
        assert_string_equal(run->error_output, "");
    }
}

/* Runs `command` with stderr on a pseudo-terminal until `expected` appears
 * there. */
static void assert_terminal_output(const char *command, const char *expected)
{
    const int master = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(master >= 0 && grantpt(master) == 0 && unlockpt(master) == 0);
    const int slave = open(ptsname(master), O_RDWR | O_NOCTTY);
    struct run *run = start_shell(
        format_test_string("exec %s 2>%s", command, ptsname(master)));
    char received[1 << 16] = "";
    for (size_t size = 0; !strstr(received, expected);) {
        struct pollfd output = {.fd = master, .events = POLLIN};
        const ssize_t read_size =
            poll(&output, 1, 60000) == 1
                ? read(master, received + size, sizeof received - 1 - size)
                : 0;
        if (read_size <= 0)
            fail_msg("expected \"%s\", received \"%.500s\"", expected,
                     received);
        size += (size_t)read_size;
    }
    kill(run->pid, SIGTERM);
    run_wait_for_exit(run);
    close(slave);
    close(master);
}

static void test_terminal_shows_progress_and_win_rate(void **)
{
    assert_terminal_output(format_test_string("%s --seeds 1-10 --ticks 99",
                                              make_bot_command("[12]", "exit")),
                           "won 8 of 10: 80.0% (95% interval 49.0% to 94.3%)");
    assert_terminal_output(
        "bodyhop hall.map --seeds 1-4 --player ann=pilot --player bob=b --bot "
        "'b=read l; false'",
        "ann                       4  100.0%   51.0% to 100.0%");
    assert_terminal_output("bodyhop hall.map --seeds 1-2 --player ann=pilot "
                           "--player bob=b --bot 'b=exit 127'",
                           "exit 127\"\r\nseeds that ended in an error: 2");
    assert_terminal_output("bodyhop hall.map --seeds 1-5 --ticks 1",
                           "won 0 of 5: 0.0% (95% interval 0.0% to 43.4%)");
    assert_terminal_output("bodyhop hall.map --seeds 1-999999999999 >/dev/null",
                           " days left");
    assert_terminal_output("bodyhop hall.map --headless --mind player=keyboard "
                           "--ticks 2000000000",
                           " of 2000000000 ticks, at most ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RUN_TEST(test_output_is_independent_of_job_count),
        RUN_TEST(test_long_batch_from_stdin_runs_every_seed),
        RUN_TEST(test_slow_seed_does_not_block_other_workers),
        RUN_TEST(test_bot_failure_affects_only_its_seed),
        RUN_TEST(test_invalid_map_is_reported_once),
        RUN_TEST(test_sigint_preserves_finished_lines),
        RUN_TEST(test_closed_stdout_pipe_exits_silently),
        RUN_TEST(test_terminal_shows_progress_and_win_rate),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
