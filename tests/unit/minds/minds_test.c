/* Tests that each mind matches its description in --list. */
#include "minds/aim.h"
#include "support/test.h"
#include "support/world_fixture.h"

#include <string.h>

constexpr int MAP_SIZE = 41;
constexpr int MAP_CENTER = MAP_SIZE / 2;

static struct game game;
static struct world *const world = &game.level.world;

static int free_fixture(void **)
{
    game_free(&game);
    return 0;
}

/* Creates an empty square map with one actor, of id 1, at its center. */
static void init_empty_map(int species, const char *mind)
{
    char rows[MAP_SIZE * (MAP_SIZE + 1) + 1] = "";
    memset(rows, '.', sizeof rows - 1);
    for (int y = 1; y <= MAP_SIZE; y++)
        rows[y * (MAP_SIZE + 1) - 1] = '\n';
    fixture_init_game(&game, rows, IDLE_MIND_NAME);
    world_add_actor(world, species, point_make(MAP_CENTER, MAP_CENTER));
    fixture_set_mind(&game, MAP_CENTER, MAP_CENTER, mind);
}

static const struct actor *get_test_actor(void)
{
    const struct actor *actor = world_find_by_id(world, 1);
    assert_non_null(actor);
    return actor;
}

static bool is_at_edge(struct point position)
{
    return chebyshev_distance(position, point_make(MAP_CENTER, MAP_CENTER)) ==
           MAP_CENTER;
}

static void test_aliases_and_default_minds_are_registered(void **)
{
    static const char *const names[][2] = {{"ai-1", "wander"},
                                           {"ai-2", "sway"},
                                           {"ai-3", "march"},
                                           {"ai-4", "slide"},
                                           {"ai-5", "pilot"}};
    game_init(&game);
    for (int i = 0; i < COUNT_OF(names); i++)
        assert_string_equal(
            game.registry.minds[registry_find_mind(&game.registry, names[i][0])]
                .name,
            names[i][1]);
    for (int species = 0; species < get_builtin_rules()->species_count;
         species++)
        assert_true(get_default_mind(&game.registry, get_builtin_rules(),
                                     species) >= 0);
    assert_int_equal(
        registry_add_mind(&game.registry, (struct mind){.name = "ai-1"}), -1);
}

static void test_every_mind_moves_every_species(void **)
{
    struct mind_registry registry;
    registry_init(&registry);
    for (int mind_index = 0; mind_index < registry.count; mind_index++) {
        for (int species = 0; species < get_builtin_rules()->species_count;
             species++) {
            init_empty_map(species, registry.minds[mind_index].name);
            fixture_run_ticks(&game, FLAG_LEFT, 2000);
            const char *name = registry.minds[mind_index].name;
            /* These minds are idle without a player or goal. */
            if (strcmp(name, "dormant") == 0 || strcmp(name, "guard") == 0 ||
                strcmp(name, "echo") == 0 || strcmp(name, "seek") == 0)
                assert_int_equal(world->statistics.move_count, 0);
            else
                assert_true(world->statistics.move_count >= 5);
            game_free(&game);
        }
    }
}

static void test_wander_sets_each_direction_with_probability_half(void **)
{
    int press_counts[4] = {};
    init_empty_map(RAT, "wander");
    for (int decision_count = 0; decision_count < 4000;) {
        const bool is_ready = world_is_ready(world, get_test_actor());
        fixture_run_tick(&game, make_player_keys(0, 0));
        decision_count += is_ready;
        for (int bit = 0; is_ready && bit < 4; bit++)
            press_counts[bit] += mask_has(get_test_actor()->flags, bit);
    }
    for (int bit = 0; bit < 4; bit++)
        assert_in_range(press_counts[bit], 1850, 2150);
}

static void test_sway_has_six_second_period(void **)
{
    static const int expected_headings[] = {SOUTH_EAST, SOUTH_WEST, NORTH_WEST,
                                            NORTH_EAST};
    init_empty_map(HUMAN, "sway");
    for (int i = 0; i < COUNT_OF(expected_headings); i++) {
        fixture_run_ticks(&game, 0, 45);
        assert_int_equal(get_test_actor()->facing, expected_headings[i]);
    }
    assert_in_range(chebyshev_distance(get_test_actor()->position,
                                       point_make(MAP_CENTER, MAP_CENTER)),
                    0, 2);
}

static void test_slide_rotates_left_when_blocked(void **)
{
    fixture_init_game(&game, "...\n##.\n@..\n", nullptr);
    fixture_set_mind(&game, 0, 2, "slide");
    fixture_run_ticks(&game, 0, 12);
    fixture_assert_map(&game, "...\n##.\n..@\n");
    fixture_run_ticks(&game, 0, 5);
    assert_int_equal(world_get_first_body(world)->facing, NORTH_EAST);
    fixture_assert_map(&game, "..@\n##.\n...\n");
}

static void test_forage_finds_grass_and_follows_walls(void **)
{
    int ticks_at_wall = 0;
    init_empty_map(RAT, "forage");
    world_set_tile(world, point_make(MAP_CENTER - 6, MAP_CENTER + 3),
                   TILE_GRASS);
    fixture_run_ticks(&game, 0, 35);
    assert_int_equal(grid_get_kind(&world->tiles, get_test_actor()->position),
                     TILE_GRASS);
    world_set_tile(world, get_test_actor()->position, TILE_FLOOR);
    for (int tick = 0; tick < 6000; tick++) {
        fixture_run_tick(&game, make_player_keys(0, 0));
        ticks_at_wall += is_at_edge(get_test_actor()->position);
    }
    assert_true(ticks_at_wall > 3000);
}

static void test_prey_flees_predators_but_not_player(void **)
{
    static const int prey_species[] = {HUMAN, RAT, BIRD, FROG};
    const struct point adjacent = {MAP_CENTER + 1, MAP_CENTER};
    for (int i = 0; i < COUNT_OF(prey_species); i++) {
        init_empty_map(
            prey_species[i],
            get_builtin_rules()->species[prey_species[i]].default_mind);
        level_add_player(&game.level, world->players, HUMAN,
                         point_make(MAP_CENTER, MAP_CENTER - 1),
                         game.registry.keyboard_index);
        fixture_run_tick(&game, make_player_keys(0, 0));
        assert_int_not_equal(get_test_actor()->memory.aim, AIM_FLEE);
        game_free(&game);

        init_empty_map(
            prey_species[i],
            get_builtin_rules()->species[prey_species[i]].default_mind);
        world_add_actor(world, ZOMBIE, adjacent);
        fixture_run_ticks(&game, 0, 7);
        assert_true(chebyshev_distance(get_test_actor()->position, adjacent) >=
                    3);
        game_free(&game);
    }
}

static void test_patrol_follows_route_and_chases_visible_prey(void **)
{
    init_empty_map(ROBOT, "patrol");
    fixture_run_ticks(&game, 0, 3000);
    assert_int_equal(get_test_actor()->memory.aim, AIM_PATROL);
    assert_false(heading_is_diagonal(get_test_actor()->facing));
    assert_in_range(chebyshev_distance(get_test_actor()->position,
                                       point_make(MAP_CENTER, MAP_CENTER)),
                    0, 10);
    game_free(&game);

    fixture_init_game(&game, "R.#.h\n..#..\n", nullptr);
    fixture_set_mind(&game, 4, 0, IDLE_MIND_NAME);
    fixture_run_ticks(&game, 0, 300);
    assert_int_equal(get_test_actor()->memory.aim, AIM_PATROL);
    world_set_tile(world, point_make(2, 0), TILE_FLOOR);
    fixture_run_ticks(&game, 0, 300);
    assert_int_equal(world->population[HUMAN], 0);
}

static void test_predators_move_at_most_four_steps_per_second(void **)
{
    for (int species = 0; species < get_builtin_rules()->species_count;
         species++) {
        if (!get_builtin_rules()->species[species].prey_mask)
            continue;
        init_empty_map(species, "hunt");
        for (int tick = 0; tick < 100; tick++) {
            struct actor *target =
                world_add_actor(world, HUMAN,
                                point_make(get_test_actor()->position.x + 4,
                                           get_test_actor()->position.y + 1));
            fixture_run_tick(&game, make_player_keys(0, 0));
            world_remove_actor(world, target);
        }
        assert_in_range(world->statistics.move_count, 5,
                        100 * 4 / TICKS_PER_SECOND);
        game_free(&game);
    }
}

static void test_lurk_idles_until_prey_is_in_range(void **)
{
    init_empty_map(MONSTER, "lurk");
    world_add_actor(world, RAT, point_make(MAP_CENTER + 5, MAP_CENTER));
    fixture_run_ticks(&game, 0, 30);
    assert_int_equal(get_test_actor()->memory.aim, AIM_LURK);
    world_add_actor(world, FROG, point_make(MAP_CENTER, MAP_CENTER - 3));
    fixture_run_ticks(&game, 0, 120);
    assert_int_equal(world->population[FROG], 0);
}

static void test_every_aim_has_description(void **)
{
    char text[AIM_TEXT_SIZE];
    for (int aim = AIM_NONE + 1; aim < AIM_COUNT; aim++) {
        aim_describe(get_builtin_rules(),
                     &(struct mind_state){.aim = (uint8_t)aim}, text);
        assert_true(strlen(text) > 4);
    }
    aim_describe(get_builtin_rules(),
                 &(struct mind_state){
                     .aim = AIM_HOST, .subject = BIRD, .obstacle = TILE_CHASM},
                 text);
    assert_string_equal(text, "needs a bird for the chasm");
}

#define TEST(name) cmocka_unit_test_teardown(name, free_fixture)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_aliases_and_default_minds_are_registered),
        TEST(test_every_mind_moves_every_species),
        TEST(test_wander_sets_each_direction_with_probability_half),
        TEST(test_sway_has_six_second_period),
        TEST(test_slide_rotates_left_when_blocked),
        TEST(test_forage_finds_grass_and_follows_walls),
        TEST(test_prey_flees_predators_but_not_player),
        TEST(test_patrol_follows_route_and_chases_visible_prey),
        TEST(test_predators_move_at_most_four_steps_per_second),
        TEST(test_lurk_idles_until_prey_is_in_range),
        TEST(test_every_aim_has_description),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
