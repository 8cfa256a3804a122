/* Tests of the simulation step on small maps. */
#include "support/test.h"
#include "support/world_fixture.h"
#include "world/nests.h"
#include "world/spirit.h"

#include <string.h>

constexpr int UP = FLAG_UP;
constexpr int DOWN = FLAG_DOWN;
constexpr int LEFT = FLAG_LEFT;
constexpr int RIGHT = FLAG_RIGHT;
constexpr int ACT = FLAG_ACT;
constexpr int HOP = FLAG_HOP;

static struct game game;
static struct world *const world = &game.level.world;

static int free_fixture(void **)
{
    game_free(&game);
    return 0;
}

/* Every actor, including the player, holds `keys` for `ticks` ticks. */
static const struct step_case {
    const char *initial_map;
    unsigned keys;
    int ticks;
    const char *expected_map;
} step_cases[] = {
    /* Movement. */
    {"@..\n", RIGHT, 1, ".@.\n"},
    {".@.\n", LEFT | RIGHT, 1, ".@.\n"},
    {"@.\n..\n", RIGHT | DOWN, 1, "..\n.@\n"},
    {"@#\n..\n", RIGHT | DOWN, 1, ".#\n@.\n"},
    {"@.\n~.\n", RIGHT | DOWN, 1, ".@\n~.\n"},
    {"@#\n#.\n", RIGHT | DOWN, 1, "@#\n#.\n"},
    {"@.\n", LEFT | UP, 9, "@.\n"},
    {"@hhh.\n", RIGHT, 1, ".@hhh\n"},
    {"@hhh#\n", RIGHT, 1, "@hhh#\n"},
    {"@.........\n", RIGHT, 30, "........@.\n"},
    /* Each special tile is passable only by its own species. */
    {"@+.\nr+.\n", RIGHT, 8, ".'@\nr+.\n"},
    {"r_.\nf_.\n", RIGHT, 8, "._r\nf_.\n"},
    {"b:~.\nh:~.\n", RIGHT, 9, ".:~b\nh:~.\n"},
    {"R=.\nr=.\n", RIGHT, 9, ".=R\nr=.\n"},
    {"f~.\nR~.\n", RIGHT, 9, ".~f\nR~.\n"},
    {"Z^.\nb^.\n", RIGHT, 9, ".^Z\nb^.\n"},
    {"M%.\nZ%.\n", RIGHT, 9, "..M\nZ%.\n"},
    {"r*>\n", RIGHT, 9, ".*r\n"},
    /* Acts. */
    {"@'.\n", ACT, 1, "@+.\n"},
    {"r....\n", ACT | RIGHT, 1, "...r.\n"},
    {"r.#..\n", ACT | RIGHT, 1, ".r#..\n"},
    {"f:.\nf#.\nf::\n", ACT | RIGHT, 1, ".:f\nf#.\nf::\n"},
    {"Z@#\n", ACT | RIGHT, 15, "Z@#\n"},
};

static void test_step_cases_produce_expected_maps(void **)
{
    for (int i = 0; i < COUNT_OF(step_cases); i++) {
        fixture_init_game(&game, step_cases[i].initial_map, "keyboard");
        fixture_run_ticks(&game, step_cases[i].keys, step_cases[i].ticks);
        fixture_assert_map(&game, step_cases[i].expected_map);
        game_free(&game);
    }
}

static void test_diagonal_cooldown_is_99_70ths_of_straight(void **)
{
    constexpr int MAP_SIZE = 80;
    char rows[MAP_SIZE * (MAP_SIZE + 1) + 1] = "";
    memset(rows, '.', sizeof rows - 1);
    for (int y = 1; y <= MAP_SIZE; y++)
        rows[y * (MAP_SIZE + 1) - 1] = '\n';
    rows[0] = '@';
    fixture_init_game(&game, rows, nullptr);
    fixture_run_ticks(&game, RIGHT | DOWN,
                      99 * get_builtin_rules()->species[HUMAN].move_ticks);
    assert_int_equal(world_get_first_body(world)->position.x, 70);
    assert_true(world_is_ready(world, world_get_first_body(world)));
    assert_int_equal(world->players[0].progress.diagonal_steps, 70);
}

static void test_blocked_move_counts_as_action_and_slide_is_not_blocked(void **)
{
    fixture_init_game(&game, "@.#\n", nullptr);
    fixture_tap_keys(&game, 0);
    assert_int_equal(world->statistics.action_count, 0);
    fixture_tap_keys(&game, RIGHT | UP);
    assert_false(world_get_first_body(world)->was_blocked);
    fixture_run_tick(&game, make_player_keys(0, RIGHT));
    assert_true(world_get_first_body(world)->was_blocked);
    assert_int_equal(world->events.items[0].kind, EVENT_BLOCKED);
    assert_int_equal(world->statistics.action_count, 2);
    assert_int_equal(world->statistics.move_count, 1);
}

static void test_contested_cell_has_one_random_winner(void **)
{
    int win_count = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        fixture_init_game(&game, "h.\n#h\n", "keyboard");
        fixture_set_mind(&game, 1, 1, "march");
        world->seed = seed;
        fixture_run_tick(&game, make_player_keys(0, RIGHT));
        assert_int_equal(world->statistics.move_count, 1);
        win_count += fixture_get_actor(&game, 1, 0)->id == 1;
        game_free(&game);
    }
    assert_in_range(win_count, 70, 130);
}

static void test_actors_never_swap_cells(void **)
{
    fixture_init_game(&game, "@\nh\n", "march");
    fixture_run_ticks(&game, DOWN, 20);
    fixture_assert_map(&game, "@\nh\n");
}

static void test_moving_into_enemy_is_melee_attack(void **)
{
    fixture_init_game(&game, "r@R\n.M.\n", IDLE_MIND_NAME);
    fixture_tap_keys(&game, RIGHT);
    fixture_tap_keys(&game, LEFT);
    fixture_tap_keys(&game, DOWN);
    assert_int_equal(fixture_get_actor(&game, 2, 0)->health,
                     get_builtin_rules()->species[ROBOT].max_health - 1);
    assert_int_equal(fixture_get_actor(&game, 0, 0)->health,
                     get_builtin_rules()->species[RAT].max_health);
    assert_int_equal(fixture_get_actor(&game, 1, 1)->health,
                     get_builtin_rules()->species[MONSTER].max_health);
    for (int i = 1; i < get_builtin_rules()->species[ROBOT].max_health; i++)
        fixture_tap_keys(&game, RIGHT);
    fixture_assert_map(&game, "r@.\n.M.\n");
}

static void test_exit_or_last_gem_wins(void **)
{
    static const struct {
        const char *rows;
        int step_count;
    } maps[] = {{"@*.>*\n", 3}, {"@*.*\n", 3}};
    for (int i = 0; i < COUNT_OF(maps); i++) {
        fixture_init_game(&game, maps[i].rows, nullptr);
        for (int step = 0; step < maps[i].step_count; step++) {
            assert_int_equal(game.level.progress.outcome, OUTCOME_RUNNING);
            fixture_tap_keys(&game, RIGHT);
        }
        assert_int_equal(game.level.progress.outcome, OUTCOME_WON);
        game_free(&game);
    }
}

static void test_gem_restores_one_health(void **)
{
    fixture_init_game(&game, "@**>\n", nullptr);
    world_get_first_body(world)->health--;
    fixture_run_ticks(&game, RIGHT, 5);
    assert_int_equal(world->players[0].progress.gem_count, 2);
    assert_int_equal(world_get_first_body(world)->health,
                     get_builtin_rules()->species[HUMAN].max_health);
}

static void test_death_ends_only_maps_with_goal(void **)
{
    fixture_init_game(&game, "@R>\n", nullptr);
    fixture_run_ticks(&game, 0, 300);
    assert_int_equal(game.level.progress.outcome, OUTCOME_DIED);
    assert_int_equal(game.level.world.players[0].progress.cause, ROBOT);
    game_free(&game);
    fixture_init_game(&game, "@R.\n", nullptr);
    fixture_run_ticks(&game, 0, 300);
    assert_null(world_get_first_body(world));
    assert_int_equal(world->tick, 300);
}

static void test_hop_transfers_mind_and_dazes_old_body(void **)
{
    fixture_init_game(&game, "@..r\n", "sway");
    fixture_set_mind(&game, 3, 0, IDLE_MIND_NAME);
    const int original_mind = world->players[0].original_mind;
    fixture_run_tick(&game, make_player_keys(0, HOP));
    fixture_assert_map(&game, "h..@\n");
    assert_int_equal(fixture_get_actor(&game, 3, 0)->mind,
                     game.registry.keyboard_index);
    assert_int_equal(fixture_get_actor(&game, 0, 0)->mind, original_mind);
    assert_int_equal(fixture_get_actor(&game, 0, 0)->ready_tick,
                     HOP_DAZE_TICKS);
    fixture_run_ticks(&game, HOP, HOP_COOLDOWN_TICKS - 1);
    fixture_assert_map(&game, "h..@\n");
    fixture_run_tick(&game, make_player_keys(0, HOP));
    fixture_assert_map(&game, "@..r\n");
    assert_string_equal(
        game.registry.minds[fixture_get_actor(&game, 3, 0)->mind].name,
        IDLE_MIND_NAME);
    assert_int_equal(world->players[0].progress.hop_count, 2);
}

static int get_marked_species(void)
{
    const struct actor *mark = player_get_mark(world, world->players);
    return mark ? mark->species : SPECIES_NONE;
}

static void test_mark_requires_visible_enterable_actor_in_range(void **)
{
    fixture_init_game(&game, "r#@....b\n..R.....\n", IDLE_MIND_NAME);
    assert_int_equal(get_marked_species(), SPECIES_NONE);
    fixture_get_actor(&game, 2, 1)->health =
        get_builtin_rules()->species[ROBOT].max_health / 2;
    fixture_run_tick(&game, make_player_keys(0, 0));
    assert_int_equal(get_marked_species(), ROBOT);
}

static void test_mark_prefers_facing_and_persists_until_rotation(void **)
{
    fixture_init_game(&game, "r.@...b\n.......\n", IDLE_MIND_NAME);
    assert_int_equal(get_marked_species(), BIRD);
    world_add_actor(world, FROG, point_make(5, 0));
    fixture_tap_keys(&game, RIGHT);
    assert_int_equal(get_marked_species(), BIRD);
    fixture_tap_keys(&game, LEFT);
    assert_int_equal(get_marked_species(), RAT);
    fixture_tap_keys(&game, RIGHT);
    assert_int_equal(get_marked_species(), FROG);
}

static void test_shove_makes_robot_enterable_but_not_monster(void **)
{
    fixture_init_game(&game, ".M@R..\n", IDLE_MIND_NAME);
    fixture_tap_keys(&game, ACT | LEFT);
    assert_int_equal(get_marked_species(), SPECIES_NONE);
    fixture_tap_keys(&game, ACT | RIGHT);
    fixture_assert_map(&game, ".M@.R.\n");
    assert_int_equal(get_marked_species(), ROBOT);
    fixture_run_ticks(&game, 0, 3 * TICKS_PER_SECOND);
    assert_int_equal(get_marked_species(), SPECIES_NONE);
}

/* The actor at (0, 0) presses ACT and RIGHT once; runs `ticks` ticks in
 * total. */
static void run_single_act(const char *rows, int ticks)
{
    fixture_init_game(&game, rows, IDLE_MIND_NAME);
    fixture_set_mind(&game, 0, 0, "keyboard");
    fixture_run_tick(&game, make_player_keys(0, ACT | RIGHT));
    fixture_run_ticks(&game, 0, ticks - 1);
}

static void test_scare_affects_only_small_species(void **)
{
    run_single_act("br...\nh....\n", 1);
    fixture_assert_map(&game, "b..r.\nh....\n");
}

static void test_bolt_stops_at_first_actor_or_opaque_tile(void **)
{
    run_single_act("R..:rr\n", 15);
    assert_int_equal(world->bolts.count, 0);
    fixture_run_ticks(&game, 0, 3);
    assert_int_equal(world->bolts.count, 1);
    fixture_run_ticks(&game, 0, 20);
    fixture_assert_map(&game, "R..:.r\n");
    game_free(&game);
    run_single_act("R.+r\n", 40);
    fixture_assert_map(&game, "R.+r\n");
    assert_int_equal(world->bolts.count, 0);
}

static void test_damaging_acts_have_half_second_windup(void **)
{
    run_single_act("Zh\n", 15);
    assert_int_equal(fixture_get_actor(&game, 0, 0)->state, STATE_WINDUP);
    fixture_assert_map(&game, "Zh\n");
    fixture_run_tick(&game, make_player_keys(0, 0));
    fixture_assert_map(&game, "ZZ\n");
    game_free(&game);
    run_single_act("Mrr\nbf.\n", 16);
    fixture_assert_map(&game, "M.r\n...\n");
    for (int species = 0; species < get_builtin_rules()->species_count;
         species++)
        if (get_builtin_rules()->species[species].act.damage)
            assert_true(
                get_builtin_rules()->species[species].act.windup_ticks >=
                TICKS_PER_SECOND / 2);
}

static void test_nest_respawns_nearest_species(void **)
{
    fixture_init_game(&game, "&.r.....b\n", IDLE_MIND_NAME);
    fixture_run_ticks(&game, 0, 300);
    assert_int_equal(world->actors.count, 2);
    world_remove_actor(world, fixture_get_actor(&game, 2, 0));
    fixture_run_ticks(&game, 0, 600);
    fixture_assert_map(&game, "r.......b\n");
}

static void test_members_stay_in_nest_range(void **)
{
    fixture_init_game(&game,
                      "....................\n"
                      "..b&b.....#....r&...\n"
                      "....................\n",
                      nullptr);
    for (int tick = 0; tick < 2000; tick++) {
        fixture_run_tick(&game, make_player_keys(0, 0));
        for (int i = 0; i < world->actors.count; i++)
            assert_true(
                point_is_within(world->cold_fields.items[i].nest_position,
                                world->actors.items[i].position, NEST_RANGE));
    }
    assert_int_equal(world->actors.count, 3);
}

static void test_ecology_is_independent_of_mind(void **)
{
    fixture_init_game(&game, "r\"\"\"\"\"\"\"\"\n", "keyboard");
    world->ecology.is_enabled = true;
    world->ecology.regrow_ticks = 0;
    world->ecology.diets[RAT] = (struct diet){.initial_energy = 100,
                                              .meal_energy = 100,
                                              .meal_ticks = 5,
                                              .breed_energy = 500};
    actor_get_cold_fields(&game.level.world, fixture_get_actor(&game, 0, 0))
        ->starvation_tick = 100;
    fixture_run_ticks(&game, RIGHT, 25);
    assert_int_equal(world->population[RAT], 2);
    fixture_run_ticks(&game, RIGHT, 1000);
    fixture_assert_map(&game, ".........\n");
    world->ecology.regrow_ticks = 10;
    fixture_run_ticks(&game, 0, 200);
    assert_int_equal(world->tile_counts[TILE_GRASS], 9);
}

#define TEST(name) cmocka_unit_test_teardown(name, free_fixture)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_step_cases_produce_expected_maps),
        TEST(test_diagonal_cooldown_is_99_70ths_of_straight),
        TEST(test_blocked_move_counts_as_action_and_slide_is_not_blocked),
        TEST(test_contested_cell_has_one_random_winner),
        TEST(test_actors_never_swap_cells),
        TEST(test_moving_into_enemy_is_melee_attack),
        TEST(test_exit_or_last_gem_wins),
        TEST(test_gem_restores_one_health),
        TEST(test_death_ends_only_maps_with_goal),
        TEST(test_hop_transfers_mind_and_dazes_old_body),
        TEST(test_mark_requires_visible_enterable_actor_in_range),
        TEST(test_mark_prefers_facing_and_persists_until_rotation),
        TEST(test_shove_makes_robot_enterable_but_not_monster),
        TEST(test_scare_affects_only_small_species),
        TEST(test_bolt_stops_at_first_actor_or_opaque_tile),
        TEST(test_damaging_acts_have_half_second_windup),
        TEST(test_nest_respawns_nearest_species),
        TEST(test_members_stay_in_nest_range),
        TEST(test_ecology_is_independent_of_mind),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
