/* Tests threat detection and the automatic pauses that depend on it. */
#include "ui/play/threats.h"

#include "base/clock.h"
#include "support/pty.h"
#include "support/world_fixture.h"

#include <string.h>

static bool was_player_harmed(const struct world *world)
{
    for (int i = 0; i < world->events.count; i++)
        if (world->events.items[i].object_player &&
            world->events.items[i].kind == EVENT_HIT)
            return true;
    return world_has_event(world, EVENT_BODY_LOST);
}

static void test_all_harm_is_predicted(void **)
{
    int harm_count = 0;
    int safe_count = 0;
    for (int seed = 0; seed < 140; seed++) {
        struct game game;
        fixture_init_game(&game,
                          "R....b......Z..\n...#.....#.....\n.b.....@.....h.\n"
                          "..r..#.....f...\nM.......b.....R\n",
                          nullptr);
        struct world *world = &game.level.world;
        world->seed = (uint64_t)seed;
        world_transform_actor(world, world_get_first_body(world),
                              seed % world->rules.species_count);
        actor_set_mind(world_get_first_body(world),
                       game.registry.keyboard_index);
        while (world->tick < 600 && world_get_first_body(world)) {
            const bool is_predicted =
                threats_can_harm(world, world_get_first_body(world));
            fixture_run_ticks(&game, 0, 1);
            assert_true(is_predicted || !was_player_harmed(world));
            harm_count += was_player_harmed(world);
            safe_count += !is_predicted;
        }
        game_free(&game);
    }
    assert_true(harm_count > 100);
    assert_true(safe_count > 100);
}

static struct pty *start_world(const char *name, const char *world,
                               const char *options)
{
    write_text_file(name, world);
    struct pty *pty = pty_start(nullptr, "bodyhop %s %s", name, options);
    pty_expect_text(pty, "? help");
    return pty;
}

/* The terminal keeps replying to status requests, as tmux does in a stall. */
static void test_idle_player_is_protected(void **)
{
    static const char *const options = "--seed 1 --mind zombie=hunt";
    struct pty *idle = start_world("goal.map", "#@......Z>#\n", options);
    /* The seed sets the initial energy: seed 4 starves the player at tick 209,
     * which is after the idle timeout (150 ticks) plus the margin (30). */
    struct pty *starving =
        start_world("starving.world",
                    "bodyhop 1\necology\ndiet human energy=210\n"
                    "grid\n#@......>#\nend\n",
                    "--seed 4");
    const int64_t start_ms = clock_get_ms();
    pty_send_keys(idle, "---");
    pty_send_keys(starving, ".");
    while (!point_is_valid(pty_find_text(idle, "Danger is near"))) {
        pty_poll(idle, start_ms, "the text", "Danger is near");
        pty_poll(starving, start_ms, "the text", "Danger is near");
    }
    assert_true(clock_get_ms() - start_ms >= 5000);
    pty_expect_text(idle, "Press a key");
    pty_expect_text(idle, "human 6/6");
    pty_expect_text(starving, "Danger is near");
    pty_send_and_expect(starving, "+++", "you starved");
}

/* The robot's own shot takes 22 ticks, and the monster's windup only 15. */
static void test_turn_stops_at_enemy_windup(void **)
{
    struct pty *pty = start_world("windup.world",
                                  "bodyhop 1\nactor robot 2,2\ngrid\n"
                                  "############\n#.M........#\n#.@.......>#\n"
                                  "#..........#\n############\nend\n",
                                  "--turns --seed 2");
    pty_send_and_expect(pty, " ", "#!M!");
    pty_expect_text(pty, "Press a key");
    pty_expect_text(pty, "robot 8/8");
    pty_send_and_expect(pty, ".", "The monster hits you.");
}

static void test_saved_turn_mode_does_not_stop_simulations(void **)
{
    struct pty *pty = start_world("goal.map", "#@...>#\n", "");
    pty_send_and_expect(pty, "t", "Turns: ");
    pty = start_world("pen.map", "#@#.#\n###.#\n###.#\n###.#\n###r#\n",
                      "--mind rat=march");
    assert_null(strstr(pty_get_screen_text(pty), "turns"));
    pty_send_and_expect(pty, ".", "#@#r#");
}

static void test_corner_does_not_deflect_a_step_into_an_attack(void **)
{
    struct pty *pty = start_world(
        "corner.world",
        "bodyhop 1\nactor robot 6,1 state=winding rest=14 facing=W\ngrid\n"
        "########\n#.....R#\n#@######\n#.....>#\n########\nend\n",
        "--turns");
    pty_send_and_expect(pty, "u", "A corner blocks that diagonal.");
    pty_expect_text(pty, "#@######");
}

static void test_held_move_stops_at_a_windup(void **)
{
    struct pty *pty =
        start_world("held.world",
                    "bodyhop "
                    "1\ngrid\n##########################\n#@..................."
                    "R..>#\n##########################\nend\n",
                    "--turns --mind robot=guard");
    pty_send_and_expect(pty, "llllllllllllllllllllllllllllll?",
                        "ACT: what this body does");
    pty_send_and_expect(pty, "\033", "!!R");
    pty_expect_text(pty, "human 6/6");
}

static void test_windup_keeps_a_pending_hop_and_reports_a_dropped_move(void **)
{
    const char *text =
        "bodyhop 1\nmind rat=guard\nmind robot=guard\nactor human 2,1 "
        "rest=4\ngrid\n#########\n#r@...R>#\n#########\nend\n";
    pty_send_and_expect(start_world("hop.world", text, "--turns"), "e",
                        "You are the rat");
    pty_send_and_expect(start_world("move.world", text, "--turns"), "l",
                        "An attack starts before your move");
}

static void test_next_mark_takes_no_time_in_turns(void **)
{
    struct pty *pty = start_world(
        "mark.world",
        "bodyhop 1\nmechanics selection=yes\nmind robot=guard\nactor robot 6,0 "
        "state=winding rest=2 facing=W\ngrid\nfr@...R>\nend\n",
        "--turns");
    pty_send_and_expect(pty, "ffffffffffffffffffffff?",
                        "ACT: what this body does");
    pty_send_and_expect(pty, "\033", "!!!R");
    pty_expect_text(pty, "human 6/6");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PTY_TEST(test_held_move_stops_at_a_windup),
        PTY_TEST(test_corner_does_not_deflect_a_step_into_an_attack),
        cmocka_unit_test(test_all_harm_is_predicted),
        PTY_TEST(test_idle_player_is_protected),
        PTY_TEST(test_turn_stops_at_enemy_windup),
        PTY_TEST(test_saved_turn_mode_does_not_stop_simulations),
        PTY_TEST(test_windup_keeps_a_pending_hop_and_reports_a_dropped_move),
        PTY_TEST(test_next_mark_takes_no_time_in_turns),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
