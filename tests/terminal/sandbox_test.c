/* Tests the sandbox by running the real program on a pseudo-terminal. */
#include "support/pty.h"
#include "support/test.h"

#include <string.h>
#include <unistd.h>

#define WORLDS_DIRECTORY "state/bodyhop/worlds/"
#define UP_KEY "\033[A"
#define DOWN_KEY "\033[B"

/* Each rat presses UP against a wall, so it never moves. */
#define ENCLOSED_WORLD                                                         \
    "bodyhop 1\nmind rat=march\ngrid\n"                                        \
    "###########\n"                                                            \
    "#@#r....#r#\n"                                                            \
    "###########\n"                                                            \
    "#.........#\n"                                                            \
    "###########\n"                                                            \
    "end\n"

static struct pty *start_game(const char *arguments)
{
    write_text_file("pen.world", ENCLOSED_WORLD);
    struct pty *pty = pty_start(nullptr, "bodyhop pen.world %s", arguments);
    pty_expect_text(pty, "#@#r....#r#");
    return pty;
}

/* Sends Esc and waits until text is absent from the screen. */
static void close_with_escape(struct pty *pty, const char *text)
{
    pty_send_keys(pty, ESCAPE_KEY);
    pty_expect_absent(pty, text);
}

static void click_menu_item(struct pty *pty, const char *name)
{
    const struct point position = pty_expect_text(pty, name);
    pty_send_keys(pty, format_test_string("\033[<0;%d;%dM", position.x + 1,
                                          position.y + 1));
}

static void test_possess_assign_mind_paint_rewind_and_write(void **)
{
    struct pty *pty = start_game("--turns");
    pty_send_and_expect(pty, "x\t", "Mind: march");
    pty_send_and_expect(pty, "\r", "#h#@....#r#");
    pty_send_and_expect(pty, "d", "#h#.@...#r#");

    pty_send_and_expect(pty, "pxm", "A mind for this rat");
    pty_send_and_expect(pty, DOWN_KEY DOWN_KEY DOWN_KEY DOWN_KEY "\r",
                        "Mind: slide");
    pty_send_and_expect(pty, "x.....x", "slide [");
    pty_send_and_expect(pty, "jjc", "Paint or place");
    pty_send_and_expect(pty, DOWN_KEY "\r", "Brush: wall");
    pty_send_keys(pty, " ");
    pty_expect_absent(pty, "#.........#");
    pty_send_and_expect(pty, "xx..,,,,", "Rewound 0.10 s");
    pty_expect_text(pty, "#.........#");

    pty_send_and_expect(pty, "xv", "Wrote");
    pty_quit_game(pty);
    pty = pty_start(nullptr, "bodyhop " WORLDS_DIRECTORY "map-pen-1.world");
    pty_expect_text(pty, "#.........#");
    pty_expect_text(pty, "slide [");
    pty_send_and_expect(pty, "x", "rat (you)");
}

static void test_follow_shows_actor_flags_and_mind(void **)
{
    struct pty *pty = start_game("");
    pty_send_and_expect(pty, "x\tf.", "march [U.....]");
    pty_send_and_expect(pty, "f", "keyboard [");
}

static void test_cursor_tracks_moving_actor(void **)
{
    write_text_file("run.world", "bodyhop 1\nmind rat=march\ngrid\n"
                                 "@#.\n##.\n##.\n##.\n##.\n##r\nend\n");
    struct pty *pty = pty_start(nullptr, "bodyhop run.world");
    pty_expect_text(pty, "##r");
    pty_send_and_expect(pty, "x\tp", "@#r");
    pty_send_and_expect(pty, "r", "At 2,0");
    pty_send_keys(pty, "xxc");
    pty_send_keys(pty, "JJ"); /* scrolls towards the species */
    click_menu_item(pty, "r rat ");
    pty_send_and_expect(pty, "lljjjj ", "@#r");
}

static void test_menu_assigns_mind_to_species(void **)
{
    struct pty *pty = start_game("");
    pty_send_and_expect(pty, "x\tm", "presses UP, always");
    pty_send_and_expect(pty, "\t", "A mind for every rat");
    pty_send_and_expect(pty, UP_KEY "\r", "Mind: sway");
    pty_send_and_expect(pty, "\t", "It fits");
    pty_send_and_expect(pty, "lh", "Mind: sway");
    pty_send_and_expect(pty, "m\t\t", "A mind for everyone");
    close_with_escape(pty, "A mind for");
}

static void test_rule_mind_is_listed_shown_and_rewound(void **)
{
    write_text_file("rules.world", "bodyhop 1\nrule rest hurt -> forward\n"
                                   "rule rest !hurt -> state=1\n"
                                   "mind rat=march\ngrid\n#@#r#>\nend\n");
    struct pty *pty = pty_start(nullptr, "bodyhop rules.world");
    pty_expect_text(pty, "#@#r#>");
    pty_send_and_expect(pty, "x\tm", "A mind for this rat");
    pty_send_and_expect(pty, UP_KEY UP_KEY UP_KEY UP_KEY,
                        "follows rules of this world");
    pty_send_and_expect(pty, "\r", "Mind: rest.");
    pty_send_and_expect(pty, "xp....x\t",
                        "Mind: rest, rule 2: !hurt -> state=1.");
    pty_send_and_expect(pty, "x,,,,x\t", "Mind: rest.");
}

static void test_mouse_paints_tiles_and_places_actors(void **)
{
    struct pty *pty = start_game("");
    const struct point row_start = pty_expect_text(pty, "#.........#");
    pty_send_keys(pty, "xc");
    click_menu_item(pty, "water ");
    pty_expect_text(pty, "Brush: water");
    pty_send_and_expect(pty,
                        format_test_string("\033[<0;%d;%dM\033[<32;%d;%dM",
                                           row_start.x + 2, row_start.y + 1,
                                           row_start.x + 6, row_start.y + 1),
                        "#~~~~~....#");
    pty_send_keys(pty, "c");
    pty_send_keys(pty, "JJ"); /* scrolls towards the species */
    click_menu_item(pty, "r rat ");
    pty_send_and_expect(pty, " ", "is impassable for the rat.");
    pty_send_and_expect(pty, "LL", "#~~~~~rr..#");
    pty_send_and_expect(pty, "r", "#~~~~~r...#");
    pty_send_and_expect(pty, ",", "#.........#");
    pty_send_and_expect(pty, ">", "#~~~~~r...#");
}

static void test_quit_does_not_overwrite_written_world(void **)
{
    struct pty *pty = start_game("--write out.world");
    pty_send_and_expect(pty, "x\trv", "Wrote out.world");
    pty_send_and_expect(pty, "\tr", "#@#.....#.#");
    pty_quit_game(pty);
    assert_run_result(RUN("out.world", "--print"), 0, "#@#.....#r#");
    assert_int_not_equal(access(WORLDS_DIRECTORY, F_OK), 0);
}

static void test_each_write_creates_new_file(void **)
{
    struct pty *pty = start_game("");
    pty_send_keys(pty, "xv\trv");
    pty_quit_game(pty);
    assert_run_result(RUN(WORLDS_DIRECTORY "map-pen-1.world", "--print"), 0,
                      "#@#r....#r#");
    assert_run_result(RUN(WORLDS_DIRECTORY "map-pen-2.world", "--print"), 0,
                      "#@#.....#r#");
}

static void test_won_game_can_be_rewound_and_continued(void **)
{
    write_text_file("hall.map", "#@.>#\n");
    struct pty *pty = pty_start(nullptr, "bodyhop hall.map --turns");
    pty_expect_text(pty, "#@.>#");
    pty_send_and_expect(pty, "dd", "You won");
    pty_send_and_expect(pty, ",", "#.@>#");
    pty_expect_absent(pty, "You won");
    pty_send_and_expect(pty, "pa", "#@.>#");
    pty_quit_game(pty);
    assert_run_result(RUN("state/bodyhop/saves/map-hall-1.save", "--print"), 0,
                      "#@.>#");
}

static void test_win_preserves_saved_edits(void **)
{
    write_text_file("hall.map", "#.@.>#\n");
    struct pty *pty = pty_start(nullptr, "bodyhop hall.map --turns");
    pty_expect_text(pty, "#.@.>#");
    pty_send_and_expect(pty, "d", "#..@>#");
    pty_send_and_expect(pty, "xhhc" DOWN_KEY "\r ", "##.@>#");
    pty_send_and_expect(pty, "xx", "Press a key");
    pty_send_and_expect(pty, "d", "You won");
    pty_quit_game(pty);
    assert_run_result(RUN("state/bodyhop/saves/map-hall-1.save", "--print"), 0,
                      "##.@>#");
}

static void test_rewind_sends_no_bot_requests(void **)
{
    write_text_file("hall.map", "#@.........>#\n");
    struct pty *pty = pty_start(
        nullptr, "bodyhop hall.map --mind player=east --bot "
                 "east='while read l; do echo >>asked; echo R; done'");
    pty_expect_text(pty, "You won");
    const char *request_log = read_text_file("asked");
    pty_send_and_expect(pty, ",", "#.........@>#");
    pty_send_and_expect(pty, "<<<<", "#@.........>#");
    pty_send_and_expect(pty, ">>>>", "You won");
    assert_string_equal(read_text_file("asked"), request_log);
}

static void test_recording_includes_edits_and_rewinds(void **)
{
    struct pty *pty = start_game("--record film");
    pty_send_and_expect(pty, "p....x\trx...", "#@#.....#r#");
    pty_send_and_expect(pty, "<.x\t\trx.", "#@#r....#.#");
    pty_quit_game(pty);
    assert_run_result(RUN("--replay", "film", "--print", "--ticks", "1000"), 0,
                      "#@#r....#.#");
}

static void write_open_map(int width, int height)
{
    run_shell("awk 'BEGIN { while (x++ < %d) row = row \".\"; "
              "while (y++ < %d) print row }' >field.map",
              width, height);
}

static void test_overview_shows_entire_large_map(void **)
{
    write_open_map(800, 400);
    struct pty *pty =
        pty_start(nullptr, "bodyhop field.map --start 0,0 --exit 799,399");
    pty_expect_text(pty, "@.");
    pty_send_and_expect(pty, "z", "The whole map, 800x400");
    const struct point exit_position = pty_expect_text(pty, ".>");
    assert_int_equal(exit_position.x, 78);
    assert_int_equal(pty_find_text(pty, "@.").y, 0);
    pty_send_and_expect(
        pty, format_test_string("\033[<0;80;%dM", exit_position.y + 1),
        "At 795,390");
}

static void test_graph_counts_each_species(void **)
{
    struct pty *pty = start_game("");
    pty_send_and_expect(pty, "g", "r rat           2");
    pty_send_and_expect(pty, "x\tr", "r rat           1");
    pty_send_keys(pty, "g");
    pty_expect_absent(pty, "Population");
}

static void test_keys_respond_with_100000_actors(void **)
{
    write_open_map(1000, 1000);
    struct pty *pty =
        pty_start(nullptr, "bodyhop field.map --spawn rat=100000 --mind "
                           "all=wander --mind player=march");
    pty_expect_text(pty, "march [U");
    pty_send_and_expect(pty, "gz", "r rat      100000");
    pty_send_and_expect(pty, "<", "Rewound");
    pty_send_and_expect(pty, "?", "Legend");
}

static void test_dungeon_has_no_sandbox(void **)
{
    struct pty *pty = pty_start(nullptr, "bodyhop --seed 1");
    pty_expect_text(pty, "Press a key");
    pty_send_and_expect(pty, "x?", "Legend");
    assert_null(strstr(pty_get_screen_text(pty), "rewind"));
    assert_null(strstr(pty_get_screen_text(pty), "paint"));
}

static void test_brush_strokes_add_no_recording_keyframes(void **)
{
    struct pty *pty = start_game("--turns --record rec");
    pty_send_and_expect(pty, "p", "step");
    for (int stroke = 0; stroke < 4; stroke++) {
        pty_send_and_expect(pty, "xjjc", "Paint or place");
        pty_send_and_expect(pty, stroke ? "\r" : DOWN_KEY "\r", "Brush: wall");
        pty_send_keys(pty, format_test_string("%.*s xx.", stroke, "llll"));
        pty_expect_text(pty,
                        format_test_string("#%.*s%.*s#", stroke + 1, "####",
                                           8 - stroke, "........"));
    }
    pty_quit_game(pty);
    assert_string_equal(run_shell("grep -ac '^grid$' rec")->output, "2\n");
    assert_run_result(RUN("--replay", "rec", "--print", "--ticks=99"), 0,
                      "#####.....#");
    assert_run_result(RUN("--headless", "--record", "rec"), 1, "--force");
}

static void test_species_is_sent_to_the_cursor(void **)
{
    struct pty *pty = start_game("");
    pty_send_and_expect(pty, "x\tt", "Send this rat to 3,1.");
    pty_send_and_expect(pty, "\tll", "Send every rat to 5,1.");
    pty_send_keys(pty, "\r");
    pty_send_and_expect(pty, "\t", "Mind: seek. Goal: 5,1.");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PTY_TEST(test_possess_assign_mind_paint_rewind_and_write),
        PTY_TEST(test_follow_shows_actor_flags_and_mind),
        PTY_TEST(test_cursor_tracks_moving_actor),
        PTY_TEST(test_menu_assigns_mind_to_species),
        PTY_TEST(test_rule_mind_is_listed_shown_and_rewound),
        PTY_TEST(test_mouse_paints_tiles_and_places_actors),
        PTY_TEST(test_quit_does_not_overwrite_written_world),
        PTY_TEST(test_each_write_creates_new_file),
        PTY_TEST(test_won_game_can_be_rewound_and_continued),
        PTY_TEST(test_win_preserves_saved_edits),
        PTY_TEST(test_rewind_sends_no_bot_requests),
        PTY_TEST(test_recording_includes_edits_and_rewinds),
        PTY_TEST(test_overview_shows_entire_large_map),
        PTY_TEST(test_graph_counts_each_species),
        PTY_TEST(test_keys_respond_with_100000_actors),
        PTY_TEST(test_dungeon_has_no_sandbox),
        PTY_TEST(test_brush_strokes_add_no_recording_keyframes),
        PTY_TEST(test_species_is_sent_to_the_cursor),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
