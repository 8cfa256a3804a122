/* End-to-end keyboard tests, from terminal input bytes to actor movement. */
#include "base/alloc.h"
#include "base/clock.h"
#include "support/pty.h"

/* Ticks in which a human with a held key moves three cells. */
constexpr int STEP_COUNT = 12;

static struct pty *start_game(bool supports_kitty, const char *options)
{
    struct pty *pty = pty_start(
        &(struct pty_config){.supports_kitty = supports_kitty}, "bodyhop %s %s",
        pty_write_room_map(80, 20, point_make(10, 10)), options);
    pty_expect_text(pty, "? help");
    if (supports_kitty)
        pty_expect_bytes(pty, 0, "\033[>15u\033[?1004h\033[?u");
    return pty;
}

static void test_all_direction_key_encodings_move_player(void **)
{
    static const struct {
        const char *keys;
        int dx, dy;
    } cases[] = {{"\033[C\033[C\033[B", 2, 1},
                 {"\033OD\033OA\033OA", -1, -2},
                 {"ddsswa", 1, 1},
                 {"llkyn", 2, -1},
                 {"3366", 4, 2},
                 {"\033[H\033[5~\033[6~", 1, -1},
                 {"\033Oq\033Or", -1, 2},
                 {"ввыт", 3, 2},
                 {"\033[99D\033[[A\033d\033[24~", 0, 0},
                 {"\033[200~ddd\033[Cqq\033[201~", 0, 0}};
    struct pty *pty = start_game(false, "--turns");
    int x = 10;
    int y = 10;
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_position(pty_send_and_find_player(pty, cases[i].keys),
                        x += cases[i].dx, y += cases[i].dy);
}

static void test_escape_closes_panel_without_quitting(void **)
{
    struct pty *pty = start_game(false, "--turns");
    /* "Esc close" replaces "? help", and is drawn last. */
    pty_send_and_expect(pty, "?", "Esc close");
    pty_send_and_expect(pty, "\033", "? help");
    pty_send_and_expect(pty, "q", "Quit?");
    pty_send_and_expect(pty, "\033\033\033", "? help");

    assert_position(pty_send_and_find_player(pty, "\033[C"), 11, 10);
}

static void test_tap_moves_one_cell(void **)
{
    struct pty *pty = start_game(false, "");
    pty_send_and_expect(pty, "d", "[...R..]");
    assert_position(pty_step_and_find_player(pty, STEP_COUNT), 11, 10);
}

static void test_key_repeat_respects_move_period(void **)
{
    struct pty *pty = start_game(false, "");
    const int64_t start_ms = clock_get_ms();
    while (pty_find_text(pty, "@").x < 20) {
        pty_send_keys(pty, "d");
        pty_poll(pty, start_ms, "column 20 of", "@");
    }
    assert_true(clock_get_ms() - start_ms >= 9 * 4 * 1000 / 30 - 1000 / 30 - 2);
    assert_in_range(pty_step_and_find_player(pty, STEP_COUNT).x, 20, 23);
}

static void test_held_keys_move_diagonally_until_released(void **)
{
    struct pty *pty = start_game(true, "");
    pty_send_and_expect(pty, "\033[C\033[115u", "[.D.R..]");
    pty_send_and_expect(pty, "\033[115;1:3u", "[...R..]");
    pty_expect_text(pty, "#.................@");
    pty_send_and_expect(pty, "\033[1;1:3C\033[116u\033[116u", "in real time");
    const struct point position = pty_find_text(pty, "@");
    assert_true(position.y > 10);
    assert_position(pty_step_and_find_player(pty, STEP_COUNT), position.x,
                    position.y);
}

static void assert_key_released(const char *keys)
{
    struct pty *pty = start_game(true, "");
    pty_send_and_expect(pty, "\033[C", "#............@");
    pty_send_and_expect(pty, format_test_string("%s\033[43u", keys), "x2");
    const struct point position = pty_find_text(pty, "@");
    assert_position(pty_step_and_find_player(pty, STEP_COUNT), position.x,
                    position.y);
}

static void test_keys_release_on_focus_loss_and_in_panels(void **)
{
    assert_key_released("\033[O"); /* focus out */
    /* The release arrives while a panel is open. */
    assert_key_released("\033[109u\033[1;1:3C\033[27u");
}

/* Sends a press and a release, and checks that no flag remains held. */
static void assert_no_key_held(const char *keys)
{
    write_text_file("hall.map", "#@r...................#\n");
    struct pty *pty = pty_start(&(struct pty_config){.supports_kitty = true},
                                "bodyhop hall.map --mind all=march");
    pty_expect_bytes(pty, 0, "\033[>15u\033[?1004h\033[?u");
    pty_expect_text(pty, "? help");
    pty_send_and_expect(pty, format_test_string("%s\033[119u", keys),
                        "[U.....]");
}

static void test_release_matches_press_after_shift_changes(void **)
{
    assert_no_key_held("\033[101u\033[101:69;2:3u");
    assert_no_key_held("\033[101:69;2u\033[101;1:3u");
    assert_no_key_held("\033[45:54:54;2u\033[45::54;1:3u"); /* AZERTY 6 */
    assert_no_key_held("\033[233:50;2u\033[233;1:3u");      /* AZERTY 2 */
    assert_no_key_held("\033[C\033[1;2:3C");
}

static void test_commands_work_under_caps_lock(void **)
{
    write_text_file("hall.map", "#@r..#\n");
    struct pty *pty = pty_start(nullptr, "bodyhop hall.map --turns");
    pty_expect_text(pty, "? help");
    pty_send_and_expect(pty, "E", "You are the rat");
    pty_send_and_expect(pty, "P", "Paused");
    pty_send_and_expect(pty, "M", "Messages");
    pty_send_keys(pty, "MQQ");
    assert_int_equal(pty_wait_for_exit(pty), 0);
}

static void test_mouse_modes_close_without_escape(void **)
{
    struct pty *pty = start_game(false, "--turns");
    pty_send_and_expect(pty, "xm", "A mind for");
    pty_expect_text(pty, "Esc x close");
    pty_send_and_expect(pty, "xc", "Paint or place");
    pty_send_and_expect(pty, "\r", "Esc x done");
    pty_send_and_expect(pty, "xcxz", "Esc z close");
    pty_send_and_expect(pty, "zxd", "[...R..]");
}

/* Sends keys at 4x speed, and asserts that expected_row appears and remains. */
static void assert_run_stops(const char *map, const char *keys,
                             const char *expected_row)
{
    write_text_file("run.map", map);
    struct pty *pty =
        pty_start(nullptr, "bodyhop run.map --turns --mind all=march");
    pty_expect_text(pty, "@");
    pty_send_and_expect(pty, format_test_string("++%s", keys), expected_row);
    pty_step_and_find_player(pty, STEP_COUNT);
    assert_true(point_is_valid(pty_find_text(pty, expected_row)));
}

static void test_auto_run_stop_conditions(void **)
{
    assert_run_stops("#@......#\n", "L", "#......@#");
    assert_run_stops("#@......#\n", "\033[1;2C ", "#......@#");
    assert_run_stops("#@......#\n", "\033[57405;130u", "#......@#");
    assert_run_stops("#@.......#\n#####.####\n", "D", "#....@...#");
    assert_run_stops("#@...........*\n", "D", "#....@.......*");
    assert_run_stops("#@...........r\n", "D", "#....@.......r");
}

static void test_keyboard_controls_non_player_actors(void **)
{
    write_text_file("rats.map", "#r....#\n#r....#\n#######\n#@....#\n");
    struct pty *pty = pty_start(
        nullptr,
        "bodyhop rats.map --mind rat=keyboard --mind player=march --turns");
    const struct point top_row = pty_expect_text(pty, "#r....#");
    assert_position(pty_send_and_expect(pty, "dd", "#..r..#"), top_row.x,
                    top_row.y);
    pty_expect_absent(pty, "#.r...#");
    pty_expect_absent(pty, "#r....#");
    pty_expect_text(pty, "#@....#");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PTY_TEST(test_all_direction_key_encodings_move_player),
        PTY_TEST(test_escape_closes_panel_without_quitting),
        PTY_TEST(test_tap_moves_one_cell),
        PTY_TEST(test_key_repeat_respects_move_period),
        PTY_TEST(test_held_keys_move_diagonally_until_released),
        PTY_TEST(test_keys_release_on_focus_loss_and_in_panels),
        PTY_TEST(test_release_matches_press_after_shift_changes),
        PTY_TEST(test_commands_work_under_caps_lock),
        PTY_TEST(test_mouse_modes_close_without_escape),
        PTY_TEST(test_auto_run_stop_conditions),
        PTY_TEST(test_keyboard_controls_non_player_actors),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
