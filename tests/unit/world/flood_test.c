/* Tests the flood. */
#include "world/fog.h"
#include "world/mechanics/burnout.h"
#include "world/mechanics/flood.h"

#include "support/mechanics_test_case.h"

constexpr int FLOOD_TICKS = 10;

static void start_flood(const char *rows, int species)
{
    fixture_init_mechanics_game(&game, rows, species, PERK_NONE);
    world->mechanics.flood_tile = TILE_WATER;
    world->mechanics.flood_ticks = FLOOD_TICKS;
}

static void test_flood_drowns_all_but_swimmers_and_stops_at_its_end(void **)
{
    start_flood("r*#f>..@\n", HUMAN);
    world->mechanics.flood_end = 6;
    fixture_run_ticks(&game, 0, 10 * FLOOD_TICKS);
    fixture_assert_map(&game, "~~#f>~.@\n");
}

static void test_flood_sweeps_a_body_until_it_dies(void **)
{
    start_flood("@....>\n", HUMAN);
    for (int x = 1; x <= 2; x++) {
        fixture_run_ticks(&game, 0, FLOOD_TICKS);
        assert_int_equal(world_get_first_body(world)->position.x, x);
        assert_int_equal(world_get_first_body(world)->health,
                         6 - x * FLOOD_DAMAGE);
    }
    fixture_run_ticks(&game, 0, 1);
    assert_null(world_get_first_body(world));
    assert_int_equal(player->progress.cause, CAUSE_FLOOD);
}

static void test_flood_kills_a_body_against_a_wall(void **)
{
    start_flood("@#.>\n", HUMAN);
    fixture_run_ticks(&game, 0, 1);
    assert_null(world_get_first_body(world));
}

static void test_flood_catches_up_and_is_known_in_fog(void **)
{
    start_flood("..........#...................@.\n", HUMAN);
    world->mechanics.flood_lead = 18;
    world->mechanics.is_map_known = true;
    fog_enable(world);
    fixture_run_ticks(&game, 0, 3 * FLOOD_TICKS);
    assert_int_equal(
        flood_get_lead(world, world_get_first_body(world)->position), 18);
    assert_int_equal(grid_get_kind(&player->remembered, point_make(9, 0)),
                     TILE_WATER);
}

static void test_swimmer_burns_out_faster_in_the_flood(void **)
{
    start_flood("@..>\n", FROG);
    world->mechanics.burnout_seconds = 40;
    fixture_run_ticks(&game, 0, 5 * TICKS_PER_SECOND);
    assert_int_equal(burnout_get_remaining_ticks(world, player),
                     20 * TICKS_PER_SECOND);
}

static void test_flood_carries_a_body_around_a_corner(void **)
{
    start_flood("@#.>\n.#..\n....\n", HUMAN);
    fixture_run_ticks(&game, 0, 1);
    fixture_assert_map(&game, "~#.>\n~#..\n~@..\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_flood_carries_a_body_around_a_corner),
        TEST(test_swimmer_burns_out_faster_in_the_flood),
        TEST(test_flood_drowns_all_but_swimmers_and_stops_at_its_end),
        TEST(test_flood_sweeps_a_body_until_it_dies),
        TEST(test_flood_kills_a_body_against_a_wall),
        TEST(test_flood_catches_up_and_is_known_in_fog),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
