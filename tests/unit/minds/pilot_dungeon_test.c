/* Tests the dungeon's difficulty, and that the pilot uses only a player's
 * inputs and information. The optional arguments FIRST COUNT set the first seed
 * and the number of games. */
#include "minds/pilot/pilot.h"
#include "support/dungeon_fixture.h"
#include "support/limited_pilot.h"
#include "support/test.h"
#include "world/fog.h"
#include "world/spirit.h"

constexpr int TICK_LIMIT = 1000000;

static uint64_t first_seed = 5000;
static int game_count = 12;

static int measure_win_percent(const char *mind_name, int difficulty)
{
    int win_count = 0;
    for (int i = 0; i < game_count; i++) {
        struct game game;
        fixture_start_dungeon_request(
            &game,
            (struct dungeon_request){.seed = first_seed + (uint64_t)i,
                                     .depth = 1,
                                     .difficulty = difficulty},
            "keyboard");
        struct limited_pilot limited_pilot;
        limited_pilot_init(&limited_pilot, &game);
        player_set_mind(&game.level.world, game.level.world.players,
                        registry_find_mind(&game.registry, mind_name));
        while (game.level.progress.outcome == OUTCOME_RUNNING &&
               game.level.world.tick < TICK_LIMIT) {
            limited_pilot_observe(&limited_pilot, &game);
            fixture_run_tick(&game, make_player_keys(0, 0));
        }
        if (!game_is_over(&game))
            fail_msg("mind %s did not finish game %d within TICK_LIMIT=%d",
                     mind_name, i, (int)TICK_LIMIT);
        win_count += game.level.progress.outcome == OUTCOME_WON;
        game_free(&game);
    }
    print_message("%s won %d of %d\n", mind_name, win_count, game_count);
    return 100 * win_count / game_count;
}

/* A small sample shows only the order of the win rates; tests/bench/dungeon
 * measures them. */
static void test_win_rate_falls_with_limits_and_difficulty(void **)
{
    const int pilot_percent = measure_win_percent("pilot", 1);
    assert_in_range(pilot_percent, 75, 100);
    assert_in_range(measure_win_percent(LIMITED_PILOT_MIND_NAME, 1), 15,
                    pilot_percent - 1);
    const int hardest_percent = measure_win_percent("pilot", DIFFICULTY_MAX);
    assert_in_range(hardest_percent, 1, pilot_percent - 1);
}

static void test_wander_never_exceeds_depth_2(void **)
{
    for (int i = 0; i < game_count / 4; i++) {
        struct game game;
        fixture_start_dungeon(&game, first_seed + (uint64_t)i, 1, "wander");
        fixture_run_ticks(&game, 0, 30 * 60 * TICKS_PER_SECOND);
        assert_in_range(game.level.progress.depth, 1, 2);
        game_free(&game);
    }
}

/* Checks the invariant that a mind affects the world only through its flags. */
static void test_pilot_flags_have_same_effect_from_keyboard(void **)
{
    struct game pilot_game;
    struct game keyboard_game;
    const struct world *world = &pilot_game.level.world;
    fixture_start_dungeon(&pilot_game, first_seed, 1, "pilot");
    fixture_start_dungeon(&keyboard_game, first_seed, 1, "keyboard");
    while (!game_is_over(&pilot_game)) {
        /* The pilot modifies only its mind state, so a call on a copy predicts
         * its flags. */
        struct mind_state mind_state = world_get_first_body(world)->memory;
        const unsigned flags = pilot_choose_flags(
            &(struct mind_batch){.world = world,
                                 .cache = &pilot_game.mind_cache},
            world->players, &mind_state);
        fixture_run_tick(&pilot_game, make_player_keys(0, 0));
        fixture_run_tick(&keyboard_game, make_player_keys(0, flags));
        assert_int_equal(world->actors.count,
                         keyboard_game.level.world.actors.count);
        for (int i = 0; i < world->actors.count; i++)
            assert_true(point_is_equal(
                world->actors.items[i].position,
                keyboard_game.level.world.actors.items[i].position));
    }
    assert_int_equal(keyboard_game.level.progress.outcome,
                     pilot_game.level.progress.outcome);
    assert_true(keyboard_game.level.world.players[0].progress.hop_count >=
                DUNGEON_DEPTHS);
    game_free(&pilot_game);
    game_free(&keyboard_game);
}

/* Randomizes every unseen tile and replaces every actor outside the field of
 * view. */
static void randomize_hidden_state(struct world *world, struct random *random)
{
    for (int i = world->actors.count - 1; i >= 0; i--)
        if (!fog_is_visible(world, world->players,
                            world->actors.items[i].position))
            world_remove_actor(world, &world->actors.items[i]);
    for (int i = 0; i < world->tiles.width * world->tiles.height; i++) {
        const struct point position =
            point_make(i % world->tiles.width, i / world->tiles.width);
        const int species =
            random_get_below(random, 8 * world->rules.species_count);
        if (grid_get_kind(&world->players[0].remembered, position) ==
            TILE_UNSEEN)
            world_set_tile(world, position,
                           random_get_below(random, world->rules.tile_count));
        if (!fog_is_visible(world, world->players, position) &&
            species < world->rules.species_count &&
            world_can_place(world, species, position))
            world_add_actor(world, species, position);
    }
}

static void test_pilot_ignores_state_hidden_by_fog(void **)
{
    struct random random = {first_seed};
    for (int i = 0; i < 16 * game_count; i++) {
        struct game game;
        struct world *world = &game.level.world;
        struct mind_state mind_states[2];
        unsigned flags[2];
        fixture_start_dungeon(&game, first_seed + (uint64_t)i, i % 7 + 1,
                              "pilot");
        world->players[0].progress.lives = INT16_MAX; /* it must keep a body */
        fixture_run_ticks(&game, 0, random_get_below(&random, 900));
        /* The gems due are displayed, but depend on the hidden gems. */
        world->mechanics.seal_gem_count = 0;
        for (int pass = 0; pass < 2; pass++) {
            /* Even iterations clear the mind state to force replanning. */
            mind_states[pass] = i % 2 ? world_get_first_body(world)->memory
                                      : (struct mind_state){};
            mind_cache_invalidate(&game.mind_cache);
            flags[pass] = pilot_choose_flags(
                &(struct mind_batch){.world = world, .cache = &game.mind_cache},
                world->players, &mind_states[pass]);
            randomize_hidden_state(world, &random);
        }
        assert_int_equal(flags[0], flags[1]);
        assert_memory_equal(&mind_states[0], &mind_states[1],
                            sizeof mind_states[0]);
        game_free(&game);
    }
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_win_rate_falls_with_limits_and_difficulty),
        cmocka_unit_test(test_wander_never_exceeds_depth_2),
        cmocka_unit_test(test_pilot_flags_have_same_effect_from_keyboard),
        cmocka_unit_test(test_pilot_ignores_state_hidden_by_fog),
    };
    if (argc == 3) {
        first_seed = strtoull(argv[1], nullptr, 10);
        game_count = (int)strtol(argv[2], nullptr, 10);
    }
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
