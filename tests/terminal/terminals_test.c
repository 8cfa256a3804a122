/* Tests terminal types, window sizes and exit paths. */
#include "base/alloc.h"
#include "support/pty.h"

#include <signal.h>
#include <string.h>

/* The room fills the viewport, so map and screen coordinates are equal. */
static struct pty *start_game(const struct pty_config *config,
                              const char *prefix)
{
    struct pty *pty = pty_start(config, "%s bodyhop %s --turns", prefix,
                                pty_write_room_map(80, 20, point_make(5, 5)));
    pty_expect_text(pty, "? help");
    return pty;
}

static bool is_ascii(const char *text)
{
    while (*text && !(*text & 0x80))
        text++;
    return !*text;
}

static void test_runs_with_each_term_value(void **)
{
    static const char *const terms[] = {
        "xterm",         "xterm-256color", "xterm-direct",  "screen",
        "tmux-256color", "linux",          "putty",         "vt220",
        "vt100",         "xterm-kitty",    "xterm-ghostty", ""};
    for (int i = 0; i < COUNT_OF(terms); i++) {
        struct pty *pty =
            start_game(&(struct pty_config){.term = terms[i]}, "");
        assert_position(pty_send_and_find_player(pty, "ddj"), 7, 6);
        assert_position(pty_find_text(pty, "#......@....."), 0, 6);
        pty_quit_game(pty);
    }
}

static void test_unusable_terminal_error_suggests_headless(void **)
{
    struct pty *pty =
        pty_start(&(struct pty_config){.term = "dumb"}, "bodyhop");
    assert_int_equal(pty_wait_for_exit(pty), 1);
    assert_non_null(strstr(pty->output, "--headless"));
    assert_null(strchr(pty->output, '\033'));
    pty_expect_restored(pty);
    assert_non_null(strstr(RUN("--new")->error_output, "--headless"));
}

static void test_reads_keys_when_stdin_is_map(void **)
{
    struct pty *pty = pty_start(nullptr, "bodyhop - --turns <%s",
                                pty_write_room_map(80, 20, point_make(5, 5)));
    pty_expect_text(pty, "@");
    assert_position(pty_send_and_find_player(pty, "d"), 6, 5);
}

static void test_non_ascii_output_requires_utf8_locale(void **)
{
    static const char *const locales[] = {"C", "xx_XX.UTF-8", "C.UTF-8"};
    write_text_file("words.world",
                    "bodyhop 1\nhint caf\u00e9 \u65e5\u672c end\n"
                    "grid\n############\n#@.........#\nend\n");
    for (int i = 0; i < COUNT_OF(locales); i++) {
        const bool is_utf8 = strcmp(locales[i], "C.UTF-8") == 0;
        struct pty *pty = pty_start(&(struct pty_config){.locale = locales[i]},
                                    "bodyhop words.world");
        pty_expect_text(pty, is_utf8 ? "caf\u00e9 \u65e5\u672c end" : "caf? ");
        pty_send_and_expect(pty, "?", "Legend");
        assert_int_equal(is_ascii(pty->output), !is_utf8);
        /* Many terminals with TERM=xterm do not support the REP sequence. */
        assert_non_null(strstr(pty->output, "########"));
    }
}

static VTermScreenCell get_rendered_rat_cell(const char *term,
                                             const char *prefix)
{
    write_text_file("rat.map", "@.........r.\n");
    struct pty *pty = pty_start(&(struct pty_config){.term = term},
                                "%s bodyhop rat.map", prefix);
    const struct point position = pty_expect_text(pty, ".r.");
    const VTermScreenCell cell =
        pty_get_cell(pty, point_make(position.x + 1, position.y));
    assert_int_equal(VTERM_COLOR_IS_DEFAULT_BG(&cell.bg),
                     VTERM_COLOR_IS_DEFAULT_FG(&cell.fg));
    return cell;
}

static void test_colors_match_terminal_capabilities(void **)
{
    assert_in_range(get_rendered_rat_cell("xterm-256color", "").fg.indexed.idx,
                    16, 255);
    assert_in_range(
        get_rendered_rat_cell("xterm", "env NO_COLOR=").fg.indexed.idx, 1, 6);
    assert_true(get_rendered_rat_cell("vt100", "").fg.type &
                VTERM_COLOR_DEFAULT_FG);
    assert_true(
        get_rendered_rat_cell("xterm-256color", "env NO_COLOR=1").fg.type &
        VTERM_COLOR_DEFAULT_FG);
}

static void test_handles_extreme_window_sizes(void **)
{
    static const int sizes[][2] = {
        {1, 1}, {2, 30}, {300, 2}, {39, 12}, {200, 60}};
    struct pty *pty = start_game(nullptr, "env LINES=24 COLUMNS=80");
    for (const char *panel_key = "?mxq"; *panel_key; panel_key++) {
        pty_send_keys(pty, format_test_string("%c", *panel_key));
        for (int i = 0; i < COUNT_OF(sizes); i++) {
            const size_t previous_size = pty->output_size;
            pty_resize(pty, sizes[i][0], sizes[i][1]);
            pty_expect_bytes(pty, previous_size, "\033[5n");
        }
        pty_send_and_expect(pty, ESCAPE_KEY, "? help");
    }
    pty_resize(pty, 40, 12);
    pty_expect_text(pty, "? help");
    assert_int_equal(pty_send_and_find_player(pty, "d").x, 6);
}

static void test_small_window_pauses_game(void **)
{
    write_text_file("hall.map", "@...>\n");
    struct pty *pty = pty_start(&(struct pty_config){.width = 39, .height = 12},
                                "bodyhop hall.map --mind player=pilot");
    pty_expect_text(pty, "too small");

    pty_resize(pty, 80, 24);
    pty_expect_text(pty, "Press a key");
    pty_expect_text(pty, "@");
    assert_false(point_is_valid(pty_find_text(pty, ".@")));
    pty_send_and_expect(pty, " ", "You won!");
}

static void test_handles_control_keys(void **)
{
    struct pty *pty = start_game(nullptr, "");
    assert_position(pty_send_and_find_player(pty, "\023d\026d"), 7, 5);
    vterm_input_write(pty->emulator, "\033[2Hnoise", strlen("\033[2Hnoise"));
    pty_expect_text(pty, "noise");
    pty_send_keys(pty, "\f");
    pty_expect_absent(pty, "noise");
    pty_send_and_expect(pty, "\003", "Saved.");
    assert_int_equal(pty_wait_for_exit(pty), 128 + SIGINT);
    pty_expect_restored(pty);
}

static void test_suspend_and_resume(void **)
{
    for (int supports_kitty = 0; supports_kitty < 2; supports_kitty++) {
        struct pty *pty = pty_start(
            &(struct pty_config){.supports_kitty = supports_kitty}, "sh -i");
        pty_send_keys(pty, format_test_string(
                               "bodyhop %s --turns\n",
                               pty_write_room_map(80, 20, point_make(5, 5))));
        pty_expect_text(pty, "? help");
        assert_position(pty_send_and_find_player(pty, "d"), 6, 5);
        pty_send_and_expect(pty, supports_kitty ? "\033[122;5u" : "\032",
                            "Stopped");
        pty_expect_restored(pty);
        pty_send_and_expect(pty, "fg\n", "? help");
        assert_position(pty_send_and_find_player(pty, "d"), 7, 5);
        assert_int_equal(pty->is_kitty_enabled, supports_kitty);
        pty_send_and_expect(pty, supports_kitty ? "\033[99;5u" : "\003",
                            "Saved.");
        pty_expect_restored(pty);
    }
}

static void test_fatal_signals_restore_terminal(void **)
{
    static const int signals[] = {SIGTERM, SIGHUP, SIGQUIT, SIGSEGV, SIGABRT};
    for (int i = 0; i < COUNT_OF(signals); i++) {
        struct pty *pty =
            start_game(&(struct pty_config){.supports_kitty = true},
                       "env ASAN_OPTIONS=handle_segv=0 sh -c 'ulimit "
                       "-c 0; exec \"$@\"' -");
        pty_send_keys(pty, "x");
        pty_expect_bytes(pty, 0, "\033[>15u");
        kill(pty->pid, signals[i]);
        assert_int_equal(pty_wait_for_exit(pty), 128 + signals[i]);
        pty_expect_restored(pty);
    }
}

static void test_hangup_saves_and_exits(void **)
{
    struct pty *pty =
        start_game(nullptr, "sh -c 'trap \"\" HUP; exec \"$@\"' -");
    assert_position(pty_send_and_find_player(pty, "ddd"), 8, 5);
    pty_hang_up(pty);
    pty_wait_for_exit(pty);
    pty = pty_start(nullptr, "bodyhop --resume");
    assert_position(pty_expect_text(pty, "@"), 8, 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PTY_TEST(test_runs_with_each_term_value),
        PTY_TEST(test_unusable_terminal_error_suggests_headless),
        PTY_TEST(test_reads_keys_when_stdin_is_map),
        PTY_TEST(test_non_ascii_output_requires_utf8_locale),
        PTY_TEST(test_colors_match_terminal_capabilities),
        PTY_TEST(test_handles_extreme_window_sizes),
        PTY_TEST(test_small_window_pauses_game),
        PTY_TEST(test_handles_control_keys),
        PTY_TEST(test_suspend_and_resume),
        PTY_TEST(test_fatal_signals_restore_terminal),
        PTY_TEST(test_hangup_saves_and_exits),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
