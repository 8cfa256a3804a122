/* Tests output volume, and slow, stalled, non-replying and blocked
 * connections. */
#include "base/alloc.h"
#include "support/pty.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>

constexpr int MODEM_BYTES_PER_SECOND = 56000 / 8;

#define SPAWN_BIRDS_OPTIONS "--spawn bird=120 --seed 1"

static struct pty *start_game(const struct pty_config *config,
                              const char *options)
{
    struct pty *pty =
        pty_start(config, "bodyhop %s %s",
                  pty_write_room_map(78, 20, point_make(30, 10)), options);
    pty_expect_text(pty, "? help");
    return pty;
}

static void test_slow_connection_lag_is_under_two_seconds(void **)
{
    struct pty *pty = start_game(
        &(struct pty_config){.bytes_per_second = MODEM_BYTES_PER_SECOND},
        SPAWN_BIRDS_OPTIONS " --mind player=wander --write end.world");
    for (const int64_t start_ms = clock_get_ms();
         pty->displayed_size < 3 * (size_t)MODEM_BYTES_PER_SECOND;) {
        pty_poll(pty, start_ms, "three seconds of output from", "bodyhop");
        assert_in_range(pty->output_size - pty->displayed_size, 0,
                        2 * MODEM_BYTES_PER_SECOND);
    }
    pty_send_and_expect(pty, "p", "Paused");
    pty_quit_game(pty);

    /* Frames were dropped, but ticks were not. */
    int frame_count = 0;
    for (const char *match = pty->output; (match = strstr(match, "\033[5n"));
         match++)
        frame_count++;
    assert_true(
        get_json_number(RUN("end.world", "--headless", "--ticks", "0")->output,
                        "ticks") > frame_count);
    assert_null(strstr(pty->output, "[0n")); /* no status reply was echoed */
}

static void test_stall_pauses_only_keyboard_games(void **)
{
    struct pty *keyboard_pty = start_game(nullptr, "");
    struct pty *ai_pty =
        start_game(nullptr, SPAWN_BIRDS_OPTIONS " --mind player=wander");
    struct pty *no_reply_pty =
        start_game(&(struct pty_config){.suppresses_replies = true}, "");
    pty_send_and_expect(no_reply_pty, "d", "[...R..]");
    pty_send_and_expect(keyboard_pty, "d", "[...R..]");
    keyboard_pty->config.suppresses_replies =
        ai_pty->config.suppresses_replies = true;
    pty_expect_text(keyboard_pty, "The link stalled");
    pty_expect_text(keyboard_pty, "Paused");
    pty_send_and_expect(keyboard_pty, "pa", "[..L...]");

    pty_send_and_expect(no_reply_pty, "s", "[.D....]");
    pty_send_and_expect(ai_pty, "+", "x2");
    assert_null(strstr(no_reply_pty->output, "Paused"));
    assert_null(strstr(ai_pty->output, "Paused"));
}

static void test_sigterm_exits_while_output_is_blocked(void **)
{
    struct pty *pty =
        start_game(&(struct pty_config){.suppresses_replies = true},
                   SPAWN_BIRDS_OPTIONS " --mind player=wander");
    pty_send_and_expect(pty, "+++", "x8");
    assert_int_equal(tcflow(pty->slave_fd, TCOOFF), 0);
    kill(pty->pid, SIGTERM);
    assert_int_equal(pty_wait_for_exit(pty), 128 + SIGTERM);
    assert_run_result(RUN("--list"), 0, "room");
}

static const char *get_context_switches(const struct pty *pty)
{
    return run_shell("grep ^voluntary /proc/%d/status", (int)pty->pid)->output;
}

static void test_paused_game_has_no_output_or_wakeups(void **)
{
    struct pty *pty = start_game(nullptr, SPAWN_BIRDS_OPTIONS);
    pty_send_and_expect(pty, "d", "[...R..]");
    pty_send_and_expect(pty, "p", "Paused");
    const char *context_switches = "";
    for (int attempt = 0;
         strcmp(context_switches, get_context_switches(pty)) != 0; attempt++) {
        assert_true(attempt < 20);
        context_switches = get_context_switches(pty);
        pty_read_for(pty, 200);
    }
    const size_t size = pty->output_size;
    pty_read_for(pty, 700);
    assert_int_equal(pty->output_size, size);
    assert_string_equal(get_context_switches(pty), context_switches);
}

static long get_write_count(const struct pty *pty)
{
    return strtol(
        run_shell("sed -n 's/^syscw: //p' /proc/%d/io", (int)pty->pid)->output,
        nullptr, 10);
}

/* Over SSH, each write is a packet. curses buffers about 2 KiB at 80x24. */
static void test_full_redraw_write_count(void **)
{
    struct pty *pty = start_game(nullptr, SPAWN_BIRDS_OPTIONS " --turns");
    pty_send_and_expect(pty, "d", "[...R..]");
    const long write_count = get_write_count(pty);
    if (!write_count)
        SKIP("this kernel does not count writes");
    const size_t size = pty->output_size;
    pty_send_keys(pty, "\f");
    pty_expect_bytes(pty, size, "help");
    assert_in_range(get_write_count(pty) - write_count, 0,
                    8 + (pty->output_size - size) / 2048);
}

static int compare_sizes(const void *first, const void *second)
{
    return *(const int *)first - *(const int *)second;
}

/* Returns the median output bytes per step on the fifth iteration of the
 * path of tests/bench. By then the fog is explored and the start messages have
 * expired. */
static int measure_bytes_per_step(const char *term, const char *options)
{
    static const char move_keys[] = "ddddddddsaaaaaaaaw";
    struct pty *pty = start_game(
        &(struct pty_config){.term = term, .locale = "C.UTF-8"}, options);
    int sizes[sizeof move_keys - 1];
    pty_expect_bytes(pty, (size_t)(strstr(pty->output, "help") - pty->output),
                     "\033[5n");
    for (int iteration = 0; iteration < 5; iteration++)
        for (int i = 0; i < COUNT_OF(sizes); i++) {
            const size_t previous_size = pty->output_size;
            pty_send_keys(pty, format_test_string("%c", move_keys[i]));
            pty_expect_bytes(pty, previous_size, "\033[5n");
            sizes[i] = (int)(pty->output_size - previous_size);
        }
    qsort(sizes, COUNT_OF(sizes), sizeof *sizes, compare_sizes);
    return sizes[COUNT_OF(sizes) / 2];
}

static void test_output_bytes_per_step(void **)
{
    assert_in_range(measure_bytes_per_step(nullptr, "--turns"), 1, 60);
    assert_in_range(measure_bytes_per_step(nullptr, "--turns --fog"), 1, 2000);
    assert_in_range(measure_bytes_per_step("vt220", "--turns --fog"), 1, 400);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PTY_TEST(test_slow_connection_lag_is_under_two_seconds),
        PTY_TEST(test_stall_pauses_only_keyboard_games),
        PTY_TEST(test_sigterm_exits_while_output_is_blocked),
        PTY_TEST(test_paused_game_has_no_output_or_wakeups),
        PTY_TEST(test_full_redraw_write_count),
        PTY_TEST(test_output_bytes_per_step),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
