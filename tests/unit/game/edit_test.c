/* Tests of sandbox edits. */
#include "level/hash.h"
#include "mapfile/load.h"
#include "mapfile/native/writer.h"
#include "support/command_fixture.h"
#include "support/test.h"
#include "support/world_fixture.h"
#include "world/fog.h"

static struct game game;
static struct error error;
static struct world *const world = &game.level.world;

static int free_game(void **)
{
    game_free(&game);
    return 0;
}

static struct point make_top_row_position(int x)
{
    return point_make(x, 0);
}

static const char *get_mind_name(int x)
{
    return game.registry
        .minds[world_get_actor_at(world, make_top_row_position(x))->mind]
        .name;
}

static void assign_mind(int x, enum edit_scope scope, const char *mind)
{
    fixture_assign_mind(&game,
                        world_get_actor_at(world, make_top_row_position(x)),
                        scope, registry_find_mind(&game.registry, mind));
}

static void test_edits_reject_impassable_placement(void **)
{
    fixture_init_game(&game, "@r~+>\n", IDLE_MIND_NAME);
    assert_false(
        fixture_set_tile(&game, make_top_row_position(1), TILE_WALL, &error));
    assert_string_equal(error.message, "Cell 1,0 is occupied by the rat.");
    assert_false(
        fixture_set_tile(&game, make_top_row_position(0), TILE_DOOR, &error));
    assert_false(
        fixture_set_tile(&game, make_top_row_position(0), TILE_EXIT, &error));
    assert_false(
        fixture_add_actor(&game, make_top_row_position(2), RAT, &error));
    assert_string_equal(error.message,
                        "The water at 2,0 is impassable for the rat.");
    assert_false(
        fixture_add_actor(&game, make_top_row_position(3), HUMAN, &error));
    assert_false(
        fixture_add_actor(&game, make_top_row_position(1), BIRD, &error));
    assert_false(fixture_move_player(&game, make_top_row_position(4), &error));
    assert_false(fixture_clear_cell(&game, make_top_row_position(0), &error));
    fixture_assert_map(&game, "@r~+>\n");

    assert_true(
        fixture_set_tile(&game, make_top_row_position(1), TILE_HOLE, &error));
    assert_true(
        fixture_add_actor(&game, make_top_row_position(2), FROG, &error));
    assert_true(fixture_clear_cell(&game, make_top_row_position(1), &error));
    assert_true(fixture_clear_cell(&game, make_top_row_position(3), &error));
    assert_true(fixture_move_player(&game, make_top_row_position(3), &error));
    fixture_assert_map(&game, "._f@>\n");
}

static void test_painted_nest_respawns_adjacent_species(void **)
{
    fixture_init_game(&game, "@#..\n", IDLE_MIND_NAME);
    fixture_set_tile(&game, make_top_row_position(2), TILE_NEST, &error);
    fixture_add_actor(&game, make_top_row_position(3), RAT, &error);
    fixture_clear_cell(&game, make_top_row_position(3), &error);
    fixture_run_ticks(&game, 0, 6 * TICKS_PER_SECOND);
    fixture_assert_map(&game, "@#r.\n");
}

static void test_mind_assignment_scopes(void **)
{
    fixture_init_game(&game, "@rrb.\n", nullptr);
    assign_mind(1, EDIT_SCOPE_ACTOR, "march");
    assert_string_equal(get_mind_name(1), "march");
    assert_string_equal(get_mind_name(2), "forage");
    assign_mind(1, EDIT_SCOPE_SPECIES, "sway");
    fixture_add_actor(&game, make_top_row_position(4), RAT, &error);
    assert_string_equal(get_mind_name(2), "sway");
    assert_string_equal(get_mind_name(4), "sway");
    assert_string_equal(get_mind_name(3), "flock");
    assign_mind(1, EDIT_SCOPE_ALL, "slide");
    assert_string_equal(get_mind_name(3), "slide");
    assert_string_equal(get_mind_name(0), "keyboard");
}

static void test_possession_resumes_finished_game(void **)
{
    fixture_init_game(&game, "@>r.\n", IDLE_MIND_NAME);
    fixture_tap_keys(&game, FLAG_RIGHT);
    assert_true(game_is_over(&game));
    fixture_possess_actor(&game,
                          world_get_actor_at(world, make_top_row_position(2)));
    fixture_tap_keys(&game, FLAG_RIGHT);
    fixture_assert_map(&game, ".h.@\n");
    assert_int_equal(game.level.progress.outcome, OUTCOME_RUNNING);
}

static void apply_random_edit(struct random *random)
{
    const int x = random_get_below(random, world->tiles.width);
    const struct point position = point_make(x, random_get_below(random, 3));
    struct actor *actor = world_get_actor_at(world, position);
    const int choice = random_get_below(random, 8);
    if (choice < 3)
        fixture_set_tile(
            &game, position,
            random_get_below(random, get_builtin_rules()->tile_count), &error);
    else if (choice < 5)
        fixture_add_actor(
            &game, position,
            random_get_below(random, get_builtin_rules()->species_count),
            &error);
    else if (choice == 5)
        fixture_clear_cell(&game, position, &error);
    else if (!actor)
        fixture_move_player(&game, position, &error);
    else if (choice == 6)
        fixture_possess_actor(&game, actor);
    else
        fixture_assign_mind(
            &game, actor,
            (enum edit_scope)random_get_below(random, EDIT_SCOPE_COUNT),
            random_get_below(random, game.registry.built_in_count));
}

static void assert_round_trip(void)
{
    char *text = nullptr;
    struct source source = {.name = "edited"};
    FILE *output = open_memstream(&text, &source.size);
    write_level(output, &game.level, &game.registry);
    fclose(output);
    source.text = text;
    struct game copy;
    game_init(&copy);
    const struct load_request request = {.source = &source,
                                         .registry = &game.registry};
    if (!load_level(&copy.level, nullptr, &request, &error))
        fail_msg("load_level failed: %s\ninput:\n%s", error.message, text);
    game_notify_changed(&copy);
    assert_int_equal(level_hash(&copy.level), level_hash(&game.level));
    assert_int_equal(copy.level.progress.outcome, game.level.progress.outcome);
    game_free(&copy);
    free(text);
}

/* The parser rejects invalid worlds, so it serves as the test oracle. */
static void test_random_edits_round_trip(void **)
{
    struct random random = {7};
    fixture_init_game(&game, "@.......\n........\n........\n", nullptr);
    for (int i = 0; i < 5000; i++) {
        if (i == 2500) {
            fog_enable(world);
            game_notify_changed(&game);
        }
        apply_random_edit(&random);
        assert_round_trip();
        fixture_run_ticks(&game, random_get_next(&random) & FLAGS_ALL, i % 4);
    }
}

#define TEST(test) cmocka_unit_test_teardown(test, free_game)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_edits_reject_impassable_placement),
        TEST(test_painted_nest_respawns_adjacent_species),
        TEST(test_mind_assignment_scopes),
        TEST(test_possession_resumes_finished_game),
        TEST(test_random_edits_round_trip)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
