/* Tests the tick timer, input state and flow control with a simulated clock. */
#include "support/test.h"
#include "support/world_fixture.h"
#include "term/flow_control.h"
#include "ui/input_state.h"
#include "ui/tick_timer.h"

constexpr int64_t TICK_PERIOD_US = SECOND_US / TICKS_PER_SECOND;

#define CORRIDOR_MAP                                                           \
    "@.............................................................\n"

struct timing_fixture {
    struct game game;
    struct input_state input;
    struct tick_timer timer;
    int64_t last_move_time;
};

static void run_tick(struct timing_fixture *fixture, int64_t now)
{
    const struct world *world = &fixture->game.level.world;
    const bool is_ready =
        input_get_readiness(world, world->players,
                            fixture->game.registry.keyboard_index)
            .is_any_ready;
    const int64_t move_count = world->statistics.move_count;
    fixture_run_tick(&fixture->game,
                     make_player_keys(0, input_get_flags(&fixture->input, world,
                                                         world->players, now)));
    input_finish_tick(&fixture->input, is_ready);
    tick_timer_record_tick(&fixture->timer, now);
    if (world->statistics.move_count > move_count)
        fixture->last_move_time = now;
}

static void test_key_repeat_moves_at_species_speed(void **)
{
    for (int species = 0; species < get_builtin_rules()->species_count;
         species++) {
        struct timing_fixture fixture = {};
        struct world *world = &fixture.game.level.world;
        fixture_init_game(&fixture.game, CORRIDOR_MAP, nullptr);
        world_transform_actor(world, world_get_first_body(world), species);
        actor_set_mind(world_get_first_body(world),
                       fixture.game.registry.keyboard_index);
        tick_timer_set_running(&fixture.timer, true, 0);
        for (int64_t now = 0; now < 5 * SECOND_US; now += SECOND_US / 600) {
            const bool is_repeat_due =
                now < 3 * SECOND_US && now / (SECOND_US / 600) % 10 == 0;
            if (is_repeat_due)
                input_handle_key(&fixture.input,
                                 &(struct key_event){.code = 'd'}, FLAG_RIGHT,
                                 now);
            if (is_repeat_due ? tick_timer_can_tick_early(&fixture.timer, now)
                              : now >= tick_timer_get_deadline(&fixture.timer))
                run_tick(&fixture, now);
        }
        const int step_count =
            3 * TICKS_PER_SECOND / world->rules.species[species].move_ticks;
        assert_in_range(world_get_first_body(world)->position.x, step_count,
                        step_count + 2);
        assert_true(fixture.last_move_time < 3 * SECOND_US + SECOND_US / 4);
        assert_in_range(world->tick, 5 * TICKS_PER_SECOND,
                        5 * TICKS_PER_SECOND + 1);
        game_free(&fixture.game);
    }
}

static int count_steps_after_tap(int ready_tick, int64_t tick_period_us)
{
    struct timing_fixture fixture = {};
    fixture_init_game(&fixture.game, CORRIDOR_MAP, nullptr);
    world_get_first_body(&fixture.game.level.world)->ready_tick = ready_tick;
    input_handle_key(&fixture.input, &(struct key_event){.code = 'd'},
                     FLAG_RIGHT, 0);
    for (int i = 1; i < 30; i++)
        run_tick(&fixture, i * tick_period_us);
    const int step_count =
        world_get_first_body(&fixture.game.level.world)->position.x;
    game_free(&fixture.game);
    return step_count;
}

static void test_tap_expires_after_200_ms(void **)
{
    assert_int_equal(count_steps_after_tap(0, TICK_PERIOD_US), 1);
    assert_int_equal(count_steps_after_tap(5, TICK_PERIOD_US), 1);
    assert_int_equal(count_steps_after_tap(7, TICK_PERIOD_US), 0);
    assert_int_equal(count_steps_after_tap(0, 2 * SECOND_US), 1);
}

static void test_catch_up_after_stall_is_bounded(void **)
{
    struct tick_timer timer = {};
    int tick_count = 0;
    assert_true(tick_timer_get_deadline(&timer) == NO_DEADLINE);
    tick_timer_set_running(&timer, true, 0);
    for (; tick_timer_get_deadline(&timer) <= 60 * SECOND_US; tick_count++)
        tick_timer_record_tick(&timer, 60 * SECOND_US);
    assert_in_range(tick_count, 2, 10);
}

static void test_lagging_rate_is_set_and_cleared(void **)
{
    struct tick_timer timer = {};
    int64_t now = 0;
    tick_timer_set_running(&timer, true, now);
    while (now < 2 * SECOND_US)
        tick_timer_record_tick(&timer, now += SECOND_US / 10);
    assert_int_equal(timer.lagging_rate, 10);
    while (now < 5 * SECOND_US)
        tick_timer_record_tick(&timer, now += TICK_PERIOD_US);
    assert_int_equal(timer.lagging_rate, 0);
}

static void test_large_frames_wait_for_replies(void **)
{
    struct flow_control flow = {};
    for (int i = 0; i < 3; i++)
        flow_control_record_frame(&flow, 1000, 0);
    assert_true(flow_control_can_send(&flow));
    assert_false(flow_control_is_stalled(&flow, 60 * SECOND_US));
    flow_control_record_reply(&flow, 0);
    assert_false(flow_control_can_send(&flow));
    flow_control_record_reply(&flow, SECOND_US);
    assert_true(flow_control_can_send(&flow));

    flow_control_record_frame(&flow, 1, SECOND_US);
    assert_false(flow_control_is_stalled(&flow, 3 * SECOND_US - 1));
    assert_true(flow_control_is_stalled(&flow, 3 * SECOND_US));
    flow_control_check_timeout(&flow, 3 * SECOND_US, false);
    assert_false(flow_control_can_send(&flow));
    flow_control_check_timeout(&flow, 6 * SECOND_US, false);
    assert_true(flow_control_can_send(&flow));
}

static void test_small_frames_are_not_throttled(void **)
{
    struct flow_control flow = {};
    flow_control_record_reply(&flow, 0);
    for (int i = 0; i < 10; i++)
        flow_control_record_frame(&flow, 3, 0);
    assert_true(flow_control_can_send(&flow));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_key_repeat_moves_at_species_speed),
        cmocka_unit_test(test_tap_expires_after_200_ms),
        cmocka_unit_test(test_catch_up_after_stall_is_bounded),
        cmocka_unit_test(test_lagging_rate_is_set_and_cleared),
        cmocka_unit_test(test_large_frames_wait_for_replies),
        cmocka_unit_test(test_small_frames_are_not_throttled),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
