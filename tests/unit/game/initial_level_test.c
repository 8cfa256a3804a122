/* Replaying sandbox edits onto a level's initial state. */
#include "support/command_fixture.h"
#include "support/test.h"
#include "support/world_fixture.h"

static struct game game;
static struct error error;

static int free_game(void **)
{
    game_free(&game);
    return 0;
}

/* Loads a one-row map, and moves the player east to `column`. */
static void init_game_and_move_player(const char *map, int column)
{
    fixture_init_game(&game, map, IDLE_MIND_NAME);
    initial_level_set(&game, &game.level);
    while (world_get_first_body(&game.level.world)->position.x < column)
        assert_int_equal(game_tick(&game, make_player_keys(0, FLAG_RIGHT)),
                         TICK_DONE);
}

static struct actor *get_actor(int column)
{
    return world_get_actor_at(&game.level.world, point_make(column, 0));
}

static void test_paint_over_start_displaces_player(void **)
{
    init_game_and_move_player(">@...\n", 3);
    assert_true(fixture_set_tile(&game, point_make(1, 0), TILE_WALL, &error));
    fixture_restart_level(&game);
    fixture_assert_map(&game, ">#@..\n");
    assert_int_equal(game.level.world.tick, 0);
}

static void test_actor_placed_on_start_displaces_player(void **)
{
    init_game_and_move_player("@...>\n", 2);
    assert_true(fixture_add_actor(&game, point_make(0, 0), RAT, &error));
    fixture_restart_level(&game);
    fixture_assert_map(&game, "r@..>\n");
}

static void test_player_brush_moves_start(void **)
{
    init_game_and_move_player("@....>\n", 1);
    assert_true(fixture_move_player(&game, point_make(3, 0), &error));
    fixture_restart_level(&game);
    fixture_assert_map(&game, "...@.>\n");
}

static void test_edits_follow_actor_ids(void **)
{
    init_game_and_move_player("@..r...>\n", 1);
    game.level.world.last_id += 5; /* as after births */
    assert_true(fixture_add_actor(&game, point_make(4, 0), FROG, &error));
    assert_true(fixture_add_actor(&game, point_make(5, 0), BIRD, &error));
    assert_true(fixture_clear_cell(&game, point_make(3, 0), &error));
    const int mind = registry_find_mind(&game.registry, "sway");
    fixture_assign_mind(&game, get_actor(4), EDIT_SCOPE_ACTOR, mind);
    fixture_possess_actor(&game, get_actor(5));
    for (int i = 0; i < 2; i++) {
        fixture_restart_level(&game);
        fixture_assert_map(&game, "h...f@.>\n");
        assert_int_equal(get_actor(4)->mind, mind);
        assert_int_equal(get_actor(5)->species, BIRD);
    }
}

static void test_removal_of_later_born_actor_is_skipped(void **)
{
    init_game_and_move_player("@..r.>\n", 1);
    world_add_actor(&game.level.world, RAT, point_make(4, 0));
    assert_true(fixture_clear_cell(&game, point_make(4, 0), &error));
    fixture_restart_level(&game);
    fixture_assert_map(&game, "@..r.>\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(test_paint_over_start_displaces_player,
                                  free_game),
        cmocka_unit_test_teardown(test_actor_placed_on_start_displaces_player,
                                  free_game),
        cmocka_unit_test_teardown(test_player_brush_moves_start, free_game),
        cmocka_unit_test_teardown(test_edits_follow_actor_ids, free_game),
        cmocka_unit_test_teardown(test_removal_of_later_born_actor_is_skipped,
                                  free_game)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
