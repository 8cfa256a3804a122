/* Tests the screen contents and key bindings of a live game. */
#include "mapgen/dungeon.h"
#include "support/pty.h"

#include <string.h>

static struct pty *start_game(const char *map, const char *options)
{
    return pty_start_world(nullptr, map,
                           format_test_string("--seed 7 %s", options));
}

/* Returns the palette index of the background, offset columns into text. */
static int get_background(struct pty *pty, const char *text, int offset)
{
    const struct point position = pty_expect_text(pty, text);
    return pty_get_cell(pty, point_make(position.x + offset, position.y))
        .bg.indexed.idx;
}

static void test_tab_toggles_pilot_and_keyboard(void **)
{
    struct pty *pty = start_game("#@..................*....>#\n", "");
    pty_expect_text(pty, "human 6/6  keyboard [......]");
    pty_send_and_expect(pty, "p\t.", "pilot [...R..]");
    pty_expect_text(pty, "The pilot goes for a gem.");
    pty_expect_text(pty, "#.@,,,,");
    pty_send_and_expect(pty, "\t", "keyboard");
    pty_send_and_expect(pty, "p\t+++", "You won!");
    pty_expect_text(pty, "Seed 7. The AI helped.");
    pty_expect_text(pty, "Bodies worn: human");
    pty_send_and_expect(pty, "\r", "#@.....");
    pty_expect_text(pty, "Press a key");
}

static void test_initial_wait_pause_and_single_step(void **)
{
    struct pty *pty = start_game("#@#.#\n###.#\n###.#\n###r#\n",
                                 "--mind rat=march --write end.world");
    pty_expect_text(pty, "Press a key");
    pty_send_and_expect(pty, "p.....", "Paused");
    pty_quit_game(pty);
    assert_run_result(RUN("end.world", "--headless", "--ticks", "0"), 0,
                      "\"ticks\":5,");
}

/* The rat's arrival in the top row shows that ticks have run after the pause.
 */
static void test_key_during_pause_applies_only_to_step(void **)
{
    struct pty *pty = start_game("#@....#.#\n#######.#\n#######.#\n#######.#\n#"
                                 "######.#\n#######.#\n#######r#\n",
                                 "--mind rat=march");
    pty_send_and_expect(pty, "pd.", "#.@...#.#");
    pty_send_and_expect(pty, ".....dp", "#.@...#r#");
}

static void test_turn_based_preference_persists(void **)
{
    struct pty *pty = start_game("#@....>#\n", "");
    pty_send_and_expect(pty, "tddd", "#...@.>#");
    pty_send_keys(pty, "qq");
    pty_wait_for_exit(pty);
    pty_expect_text(start_game("#@....>#\n", ""), "turns");
}

static void test_next_mark_key_selects_each_host(void **)
{
    struct pty *pty =
        start_game("bodyhop 1\nmechanics selection=yes\ngrid\n#f.@r#\nend\n",
                   "--turns --mind all=guard");
    pty_expect_text(pty, "e hop: rat");
    pty_send_and_expect(pty, "f", "e hop: frog");
    pty_send_and_expect(pty, "e", "You are the frog");
    pty_expect_text(pty, "f next");
}

static void test_hop_key_does_not_wait_beside_an_enemy(void **)
{
    struct pty *pty = start_game("#@r:Z#\n", "--turns --mind all=march");
    pty_send_and_expect(pty, "e", "e wait for hop, 2s");
    pty_send_and_expect(pty, "......e", "still charging");
}

static void test_displays_mark_hop_and_daze(void **)
{
    struct pty *pty = start_game("#@.r_.~#\n", "--turns --mind rat=march");
    assert_int_equal(get_background(pty, "#@.r_", 3), 226);
    pty_expect_text(pty, "Space shove  e hop: rat");
    pty_send_and_expect(pty, "e", "You are the rat: it fits through holes.");
    pty_expect_text(pty, "#h.@_");
    pty_expect_text(pty, "h hop with e");
    pty_expect_text(pty, "Space dash  e wait for hop, 2s");
    pty_send_and_expect(
        pty, "dddddd",
        "Only a bird, a frog or a crocodile can pass the water.");
    pty_send_and_expect(pty, "e", "e hop: human"); /* it waits for the charge */
    pty_send_and_expect(pty, "m", "Messages");
    assert_null(
        strstr(strstr(pty_get_screen_text(pty), "Only a") + 1, "Only a"));
}

static void test_failed_hop_reports_reason(void **)
{
    pty_send_and_expect(start_game("#@...#\n", ""), "e", "No body in reach");
    pty_send_and_expect(start_game("#@.R.#\n", "--mind robot=march"), "e",
                        "The robot is too strong");
}

static void test_displays_attack_warning_and_bolt(void **)
{
    struct pty *pty = start_game("#@.....R#*\n", "");
    pty_send_and_expect(pty, "p", "Paused");
    const char *const expected_texts[] = {"#@!!!!!R#", ".-.",
                                          "The robot hits you."};
    for (int match_count = 0, tick_count = 0; match_count < 3; tick_count++) {
        assert_true(tick_count < 200);
        pty_send_and_find_player(pty, ".");
        match_count += strstr(pty_get_screen_text(pty),
                              expected_texts[match_count]) != nullptr;
    }
    pty_expect_text(pty, "R strikes!");
    pty_expect_text(pty, "human 3/6");
    pty_send_and_expect(pty, "p+++", "You died, killed by a robot.");
}

static void test_fog_hides_actors_and_remembers_tiles(void **)
{
    struct pty *pty = start_game("#.....................@.........Z\n"
                                 "#################################\n",
                                 "--fog --turns --mind zombie=march");
    pty_expect_text(pty, " ........@........ ");
    pty_send_and_expect(pty, "aaa", " ........@........... ");
    assert_null(strchr(pty_get_screen_text(pty), 'Z'));
    pty_send_and_expect(pty, "xLl", "floor (remembered)");
    pty_send_and_expect(pty, "llll", "not seen yet");
}

static void test_displays_hints_labels_and_look_caption(void **)
{
    struct pty *pty = start_game(
        "bodyhop 1\ntitle Pantry\nhint Go east.\nhint 8,1 Nearly there.\n"
        "label 1,0 larder\nmind rat=march\n"
        "grid\n############\n#@.......r.#\nend\n",
        "--turns");
    pty_expect_text(pty, "Pantry, seed 7.");
    pty_expect_text(pty, "Go east.");
    pty_expect_text(pty, "#larder#####");
    assert_false(point_is_valid(pty_find_text(pty, "Nearly")));
    pty_send_and_expect(pty, "ddddd", "Nearly there.");
    pty_send_and_expect(pty, "x\t", "rat 3/3. Mind: march.");
    pty_expect_text(pty, "It fits through holes. ACT dashes three cells.");
}

static void test_help_lists_keys_and_legend_at_any_size(void **)
{
    struct pty *pty = start_game("#@.#\n", "");
    pty_send_and_expect(pty, "?", "hand over to the AI");
    pty_send_and_expect(pty, " ", "M monster");
    pty_send_and_expect(pty, "??", "Legend");
    pty_resize(pty, 40, 12);
    pty_expect_text(pty, "Keys");
    pty_send_and_expect(pty, "          ", "seed 7");
}

static void test_camera_recenters_at_margin(void **)
{
    struct pty *pty =
        pty_start(nullptr, "bodyhop %s --turns",
                  pty_write_room_map(200, 20, point_make(66, 18)));
    pty_expect_text(pty, "? help");
    assert_position(pty_send_and_find_player(pty, "ddd"), 69, 18);
    assert_position(pty_send_and_find_player(pty, "d"), 40, 18);
    assert_position(pty_find_text(pty, "####"), 0, 0);
}

static void test_stuck_pilot_pauses_and_reports_reason(void **)
{
    struct pty *pty = start_game("#@.#>\n", "--mind player=pilot");
    pty_expect_text(pty, "The pilot is stuck");
    pty_expect_text(pty, "Paused");
    pty_send_and_expect(pty, "\td", "#.@#>");
}

static void test_restart_prompts_and_costs_one_life(void **)
{
    struct pty *pty = pty_start(nullptr, "bodyhop --seed 7");
    pty_expect_text(pty, "depth 1  lives 3");
    pty_send_and_expect(pty, "R", "Give up a life");
    pty_send_and_expect(pty, "nRR", "lives 2");
    pty_send_and_expect(pty, "RR", "lives 1");
    pty_expect_text(pty, "Press a key");
    pty_send_and_expect(pty, "R", "last life");
    pty_send_and_expect(pty, "R", "You died: you gave up.");
    pty_expect_text(pty, "Depth 1 of 8.");
    pty_send_and_expect(pty, "\r", "lives 3");
    assert_false(point_is_valid(pty_find_text(pty, "tutorial")));
}

static void test_new_level_waits_for_key(void **)
{
    struct mind_registry registry;
    struct level level;
    registry_init(&registry);
    dungeon_generate(
        &level,
        &(struct dungeon_request){.seed = 7, .depth = 1, .difficulty = 1},
        &registry);
    const struct point position = level.progress.entrance;
    const bool is_east_free =
        world_can_place(&level.world, HUMAN, point_step(position, EAST));
    level_free(&level);
    struct pty *pty =
        pty_start(nullptr, "bodyhop --seed 7 --exit %d,%d",
                  position.x + (is_east_free ? 1 : -1), position.y);
    pty_expect_text(pty, is_east_free ? "@>" : ">@");
    pty_send_and_expect(pty, is_east_free ? "d" : "a", "Depth 2");
    pty_expect_text(pty, "depth 2");
    pty_expect_text(pty, "Press a key");
}

static void test_first_dungeon_offers_tutorial(void **)
{
    struct pty *pty = pty_start(nullptr, "bodyhop");
    pty_expect_text(pty, "Press T for the tutorial.");
    pty_expect_text(pty, "lives 3");
    pty_send_keys(pty, "T");
    pty_expect_absent(pty, "lives 3");
    pty_quit_game(pty);
}

static void test_overloaded_world_slows_and_handles_keys(void **)
{
    struct pty *pty = pty_start(nullptr, "bodyhop %s --spawn bird=100000",
                                pty_write_room_map(600, 600, point_make(1, 1)));
    pty_expect_text(pty, "? help");
    pty_send_and_expect(pty, "+++++", "slow: ");
    pty_expect_text(pty, "time has slowed down");
    pty_send_and_expect(pty, "p", "Paused");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PTY_TEST(test_tab_toggles_pilot_and_keyboard),
        PTY_TEST(test_initial_wait_pause_and_single_step),
        PTY_TEST(test_key_during_pause_applies_only_to_step),
        PTY_TEST(test_turn_based_preference_persists),
        PTY_TEST(test_displays_mark_hop_and_daze),
        PTY_TEST(test_hop_key_does_not_wait_beside_an_enemy),
        PTY_TEST(test_next_mark_key_selects_each_host),
        PTY_TEST(test_failed_hop_reports_reason),
        PTY_TEST(test_displays_attack_warning_and_bolt),
        PTY_TEST(test_fog_hides_actors_and_remembers_tiles),
        PTY_TEST(test_displays_hints_labels_and_look_caption),
        PTY_TEST(test_help_lists_keys_and_legend_at_any_size),
        PTY_TEST(test_camera_recenters_at_margin),
        PTY_TEST(test_stuck_pilot_pauses_and_reports_reason),
        PTY_TEST(test_restart_prompts_and_costs_one_life),
        PTY_TEST(test_new_level_waits_for_key),
        PTY_TEST(test_first_dungeon_offers_tutorial),
        PTY_TEST(test_overloaded_world_slows_and_handles_keys),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
