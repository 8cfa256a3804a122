/* The pilot's work per game_tick() is bounded by a node count, and neither the
 * slicing nor the caches change a result. */
#include "level/hash.h"
#include "minds/aim.h"
#include "minds/pilot/pilot.h"
#include "minds/pilot/route.h"
#include "support/test.h"
#include "support/world_fixture.h"
#include "world/fog.h"

static struct game game;
static struct world *const world = &game.level.world;

static int free_game(void **)
{
    game_free(&game);
    game = (struct game){};
    return 0;
}

/* Creates a square floor map with the pilot, as `species`, at 1,1. */
static void init_square_map(int side, int species)
{
    struct grid tiles;
    grid_init(&tiles, side, side, TILE_FLOOR, TILE_WALL);
    game_init(&game);
    level_init(&game.level, get_builtin_rules(), tiles, 1, &game.registry);
    level_add_player(&game.level, world->players, species, point_make(1, 1),
                     game.registry.pilot_index);
}

/* Sets an exit at x,y inside a square of `kind`, `radius` cells thick. */
static void enclose_exit(int x, int y, int kind, int radius)
{
    for (int dy = -radius; dy <= radius; dy++)
        for (int dx = -radius; dx <= radius; dx++)
            world_set_tile(world, point_make(x + dx, y + dy), kind);
    world_set_tile(world, point_make(x, y), TILE_EXIT);
}

static void finish_tick(void)
{
    while (game_tick(&game, make_player_keys(0, 0)) == TICK_PENDING)
        continue;
}

static void test_long_search_is_sliced_and_leaves_world_unchanged(void **)
{
    init_square_map(1200, HUMAN);
    world_add_actor(world, BIRD, point_make(1100, 1100));
    enclose_exit(20, 1150, TILE_CHASM, 6);
    game_notify_changed(&game);
    const uint64_t hash = level_hash(&game.level);
    int slice_count = 0;
    for (; game_tick(&game, make_player_keys(0, 0)) == TICK_PENDING;
         slice_count++) {
        assert_int_equal(level_hash(&game.level), hash);
        assert_int_equal(game_get_poll_timeout_ms(&game), 0);
    }
    assert_true(slice_count >= game.mind_cache.players[0].planner.node_count /
                                   SLICE_NODE_BUDGET);
    assert_true(slice_count >= 4);
    assert_int_equal(world_get_first_body(world)->memory.aim, AIM_HOST);
    assert_int_equal(world_get_first_body(world)->memory.subject, BIRD);
}

static void test_slice_size_does_not_change_results(void **)
{
    uint64_t hashes[2];
    for (int is_sliced = 0; is_sliced < 2; is_sliced++) {
        game_free(&game);
        fixture_init_game(&game,
                          "r..@......+.__..f...~~..*.\n"
                          "..........#.##......~~...>\n",
                          nullptr);
        fixture_set_mind(&game, 3, 0, "pilot");
        for (int tick = 0; tick < 600 && !game_is_over(&game); tick++) {
            while (is_sliced &&
                   !pilot_prepare(world, world->players, &game.mind_cache, 1))
                assert_int_equal(pilot_get_route(world, world->players,
                                                 &game.mind_cache,
                                                 &(struct point){}, 1),
                                 0);
            finish_tick();
        }
        assert_true(world->players[0].progress.hop_count >= 1);
        hashes[is_sliced] = level_hash(&game.level);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

static void test_enclosed_exit_needs_no_reachability_search(void **)
{
    init_square_map(200, HUMAN);
    for (int species = 0; species < get_builtin_rules()->species_count;
         species++)
        world_add_actor(world, species, point_make(100, 10 + 10 * species));
    enclose_exit(190, 190, TILE_WALL, 1);
    game_notify_changed(&game);
    finish_tick();
    assert_int_equal(world_get_first_body(world)->memory.aim, AIM_NO_ROUTE);
    assert_in_range(game.mind_cache.players[0].planner.node_count, 1,
                    200 * 200);
}

static void test_opened_door_does_not_restart_route(void **)
{
    init_square_map(200, BIRD);
    world_set_tile(world, point_make(199, 199), TILE_EXIT);
    world_set_tile(world, point_make(150, 20), TILE_DOOR);
    game_notify_changed(&game);
    finish_tick();
    const uint32_t base = game.mind_cache.players[0].route.base;
    const int64_t node_count = game.mind_cache.players[0].route.node_count;
    world_set_tile(world, point_make(150, 20), TILE_OPEN_DOOR);
    fixture_run_ticks(&game, 0, 6);
    assert_int_equal(game.mind_cache.players[0].route.base, base);
    assert_in_range(game.mind_cache.players[0].route.node_count - node_count, 1,
                    1000);
}

static void test_cached_route_equals_new_route_after_tile_changes(void **)
{
    constexpr int side = 40;
    static const int kinds[] = {TILE_FLOOR, TILE_OPEN_DOOR, TILE_WATER,
                                TILE_DOOR,  TILE_WALL,      TILE_CHASM};
    for (uint64_t seed = 0; seed < 60; seed++) {
        struct random random = {random_mix(seed)};
        game_free(&game);
        init_square_map(side, seed % 2 ? FROG : BIRD);
        for (int round = 0; round < 40; round++) {
            /* Round 0 adds obstacles; the others mostly remove them. */
            for (int i = 0; i < (round ? 4 : side * side / 2); i++) {
                const int x = random_get_below(&random, side);
                const int y = random_get_below(&random, side);
                const int index =
                    !round ? 3 + random_get_below(&random, 3)
                           : random_get_below(&random, round % 8 ? 3 : 6);
                world_set_tile(world, point_make(x, y), kinds[index]);
            }
            const struct point target = point_make(side / 2, side / 2);
            struct mind_cache new_wits = {};
            struct distance_field *actual = get_field_to_target(
                &game.mind_cache, world, world->players, target);
            struct distance_field *expected =
                get_field_to_target(&new_wits, world, world->players, target);
            const uint32_t limit = (uint32_t)(5 + round) * LENGTH_STRAIGHT;
            for (int cell = 0; cell < (int)grid_get_cell_count(&world->tiles);
                 cell++)
                assert_int_equal(distance_field_get(actual, cell, limit),
                                 distance_field_get(expected, cell, limit));
            mind_cache_free(&new_wits);
        }
    }
}

static void test_explored_map_without_goal_is_searched_only_locally(void **)
{
    constexpr int side = 300;
    init_square_map(side, HUMAN);
    fog_enable(world);
    for (size_t cell = 0; cell < grid_get_cell_count(&world->tiles); cell++)
        world->players[0].remembered.cells[cell] = world->tiles.cells[cell];
    game_notify_changed(&game);
    finish_tick();
    assert_true(game.mind_cache.players[0].planner.node_count >=
                (int64_t)side * side);
    fixture_run_ticks(&game, 0, 1000);
    assert_true(game.mind_cache.players[0].planner.tick > 0);
    assert_in_range(game.mind_cache.players[0].planner.node_count, 1,
                    side * side / 10);
}

#define TEST(name) cmocka_unit_test_teardown(name, free_game)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_long_search_is_sliced_and_leaves_world_unchanged),
        TEST(test_slice_size_does_not_change_results),
        TEST(test_enclosed_exit_needs_no_reachability_search),
        TEST(test_opened_door_does_not_restart_route),
        TEST(test_cached_route_equals_new_route_after_tile_changes),
        TEST(test_explored_map_without_goal_is_searched_only_locally),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
