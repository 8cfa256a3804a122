/* Tests lives, scores, exits and restarts in the dungeon. */
#include "game/progression.h"
#include "mapgen/dungeon_tuning.h"
#include "support/command_fixture.h"
#include "support/dungeon_fixture.h"
#include "support/map_fixture.h"
#include "support/test.h"
#include "world/mechanics/fixtures.h"
#include "world/spawn.h"

#include <limits.h>

constexpr uint64_t SEED = 5000;

#define INITIAL_LIVES dungeon_tuning.difficulties[0].life_count

static void starve_player(struct game *game)
{
    struct world *world = &game->level.world;
    world->ecology = (struct ecology){.is_enabled = true};
    world->ecology.diets[world_get_first_body(world)->species].initial_energy =
        1;
    for (int i = 0; i < world->actors.count; i++)
        world->cold_fields.items[i].starvation_tick =
            i == world->players[0].body ? 0 : WORLD_MAX_TICK;
    world_get_first_body(world)->ready_tick = 0;
    fixture_run_tick(game, make_player_keys(0, 0));
}

static void test_body_loss_costs_life_and_transfers_spirit(void **)
{
    struct game game;
    struct world *world = &game.level.world;
    fixture_start_dungeon(&game, SEED, 1, "keyboard");
    const struct point entrance = world_get_first_body(world)->position;
    world->mechanics.has_mercy = false; /* no free jump */
    world->players[0].progress.lives = 3;
    const uint32_t frog_id = spawn_actor_near(world, FROG, entrance, EAST)->id;
    world->players[0].mark = world->actors.count - 1;
    starve_player(&game);
    assert_int_equal(world_get_first_body(world)->id, frog_id);
    assert_int_equal(world_get_first_body(world)->mind,
                     game.registry.keyboard_index);
    assert_int_equal(game.level.world.players[0].progress.lives, 2);

    world->players[0].mark = NO_ACTOR;
    starve_player(&game);
    assert_int_equal(world_get_first_body(world)->species, HUMAN);
    assert_in_range(
        chebyshev_distance(world_get_first_body(world)->position, entrance), 0,
        1);
    starve_player(&game);
    assert_int_equal(game.level.progress.outcome, OUTCOME_DIED);
    assert_int_equal(game.level.world.players[0].progress.worn_species,
                     BIT(HUMAN) | BIT(FROG));
    game_free(&game);
}

static void test_restart_costs_life_and_gems_award_life(void **)
{
    struct game game;
    struct world *world = &game.level.world;
    fixture_start_dungeon(&game, SEED, 3, "pilot");
    const int initial_gem_count = world->tile_counts[TILE_GEM];
    world->mechanics = (struct mechanics){}; /* as in a save of release 1.0 */
    world->players[0].progress.gem_count = GEMS_PER_LIFE - 1;
    while (world->players[0].progress.gem_count < GEMS_PER_LIFE)
        fixture_run_tick(&game, make_player_keys(0, 0));
    assert_int_equal(game.level.world.players[0].progress.lives,
                     INITIAL_LIVES + 1);
    fixture_restart_level(&game);
    assert_int_equal(game.level.world.players[0].progress.lives, INITIAL_LIVES);
    assert_int_equal(game.level.progress.depth, 3);
    assert_true(point_is_equal(world_get_first_body(world)->position,
                               game.level.progress.entrance));
    assert_int_equal(world->tile_counts[TILE_GEM], initial_gem_count - 1);
    game_free(&game);
}

static void test_score_counts_only_cleared_levels(void **)
{
    struct map_fixture practice, resumed;
    map_fixture_load_text(&practice, "bodyhop 1\nlevel 7\nend\n", "seed 1");
    char *save = serialize_level(&practice.game, true);
    map_fixture_load_text(&resumed, save, nullptr);
    for (int life = 0; life < INITIAL_LIVES; life++)
        fixture_restart_level(&resumed.game);
    assert_true(game_is_over(&resumed.game));
    assert_int_equal(progression_compute_score(
                         &resumed.game.level, resumed.game.level.world.players),
                     0);
    practice.game.level.progress.outcome = OUTCOME_WON;
    assert_int_equal(
        progression_compute_score(&practice.game.level,
                                  practice.game.level.world.players),
        100 + 50 * INITIAL_LIVES);
    free(save);
    game_free(&practice.game);
    game_free(&resumed.game);
}

/* Moves the player onto `position` from the west, in a world with no other
 * actor. */
static void step_onto(struct game *game, struct point position)
{
    struct world *world = &game->level.world;
    for (int i = world->actors.count - 1; i >= 0; i--)
        if (!world_is_player(world, &world->actors.items[i]))
            world_remove_actor(world, &world->actors.items[i]);
    world_relocate_actor(world, world_get_first_body(world),
                         point_step(position, WEST));
    world_get_first_body(world)->ready_tick = world->tick;
    fixture_run_tick(game, make_player_keys(0, FLAG_RIGHT));
}

static void unseal_exits(struct world *world)
{
    while (world->tile_counts[TILE_SEALED_EXIT])
        world_set_tile(world, fixture_find_position(world, TILE_SEALED_EXIT, 0),
                       TILE_EXIT);
}

static void test_exit_leads_to_the_level_that_it_announces(void **)
{
    for (int exit_index = 0; exit_index < 2; exit_index++) {
        struct game game;
        const struct world *world = &game.level.world;
        fixture_start_dungeon(&game, SEED, 1, "keyboard");
        uint64_t visited = BIT(THEME_CELLARS);
        for (int depth = 2; depth <= DUNGEON_DEPTHS; depth++) {
            unseal_exits(&game.level.world);
            const struct point position = fixture_find_position(
                world, TILE_EXIT, exit_index % world->tile_counts[TILE_EXIT]);
            const int theme = fixtures_find(world, position)->theme;
            const enum perk perk = fixtures_find(world, position)->perk;
            const int quest = fixtures_find(world, position)->quest;
            const int modifier = fixtures_find(world, position)->modifier;
            step_onto(&game, position);
            assert_int_equal(game.level.progress.modifier, modifier);
            assert_int_equal(game.level.progress.quest, quest);
            assert_int_equal(modifier == MODIFIER_NONE,
                             depth == 2 || depth == DUNGEON_DEPTHS);
            assert_int_not_equal(perk, PERK_NONE);
            assert_int_equal(fixtures_find(world, fixture_find_position(
                                                      world, TILE_SHRINE, 2))
                                 ->perk,
                             perk);
            assert_int_equal(game.level.progress.depth, depth);
            assert_int_equal(level_get_theme(&game.level, depth), theme);
            visited |= BIT(theme);
        }
        assert_int_equal(visited, BIT(THEME_COUNT) - BIT(THEME_CELLARS));
        game_free(&game);
    }
}

static void test_difficulty_shortens_burnout_and_raises_score(void **)
{
    int previous_seconds = INT_MAX;
    long previous_score = 0;
    for (int difficulty = 1; difficulty <= DIFFICULTY_MAX; difficulty++) {
        struct game game;
        struct world *world = &game.level.world;
        fixture_start_dungeon_request(
            &game,
            (struct dungeon_request){
                .seed = SEED, .depth = 2, .difficulty = difficulty},
            "keyboard");
        world->players[0].progress.gem_count = 10;
        const long score =
            progression_compute_score(&game.level, world->players);
        assert_true(score > previous_score);
        assert_in_range(world->mechanics.burnout_seconds, 1,
                        previous_seconds - 1);
        previous_score = score;
        previous_seconds = world->mechanics.burnout_seconds;
        game_free(&game);
    }
}

static void test_restart_does_not_restore_used_shrine(void **)
{
    struct game game;
    const struct world *world = &game.level.world;
    fixture_start_dungeon(&game, SEED, 3, "keyboard");
    assert_int_equal(world->tile_counts[TILE_SHRINE], 3);
    const struct point position = fixture_find_position(world, TILE_SHRINE, 2);
    const enum perk perk = fixtures_find(world, position)->perk;
    step_onto(&game, position);
    fixture_restart_level(&game);
    assert_int_equal(world->tile_counts[TILE_SHRINE], 0);
    assert_int_equal(world->players[0].progress.perks, BIT(perk));
    assert_string_equal(game.level.progress.history[2].choice,
                        perk_definitions[perk].name);
    game_free(&game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_body_loss_costs_life_and_transfers_spirit),
        cmocka_unit_test(test_restart_costs_life_and_gems_award_life),
        cmocka_unit_test(test_score_counts_only_cleared_levels),
        cmocka_unit_test(test_exit_leads_to_the_level_that_it_announces),
        cmocka_unit_test(test_difficulty_shortens_burnout_and_raises_score),
        cmocka_unit_test(test_restart_does_not_restore_used_shrine),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
