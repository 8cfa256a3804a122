/* Tests the dungeon with several players. */
#include "game/command.h"
#include "game/join.h"
#include "mapgen/dungeon_tuning.h"
#include "support/map_fixture.h"
#include "support/test.h"
#include "support/world_fixture.h"
#include "world/fog.h"

#include <stdlib.h>

#define SOLO_LIFE_COUNT dungeon_tuning.difficulties[0].life_count

static struct map_fixture fixture;
static struct game *const game = &fixture.game;
static struct world *const world = &fixture.game.level.world;
static struct player *const players = fixture.game.level.world.players;

static int free_game(void **)
{
    game_free(game);
    return 0;
}

static int count_predators(void)
{
    int count = 0;
    for (int species = 0; species < world->rules.species_count; species++)
        if (world->rules.species[species].prey_mask)
            count += world->population[species];
    return count;
}

static void join_bob(void)
{
    command_apply_valid(
        game, (struct command){.kind = COMMAND_JOIN,
                               .player_index = join_get_player_index(world),
                               .mind = game->registry.keyboard_index,
                               .name = "bob"});
}

/* Makes burnout kill the body of `player` in the next tick, during the hop
 * cooldown. */
static void expire_body(struct player *player)
{
    player_get_body(world, player)->health = 1;
    player->burnout_tick = world->tick;
    player->hop_ready_tick = world->tick + 2;
}

static void assert_same_known_map(void)
{
    assert_memory_equal(players[0].remembered.cells,
                        players[1].remembered.cells,
                        grid_get_cell_count(&world->tiles));
}

static void test_teammates_share_life_count(void **)
{
    map_fixture_load_map(&fixture, nullptr,
                         "seed 1 level 2 player ann player bob");
    fixture_run_ticks(game, 0, 1);
    for (int lives = SOLO_LIFE_COUNT + 1; lives > 1; lives--) {
        assert_int_equal(players[0].progress.lives, lives);
        assert_int_equal(players[1].progress.lives, lives);
        expire_body(&players[lives % 2]);
        fixture_run_ticks(game, 0, 1);
    }
    expire_body(&players[0]);
    expire_body(&players[1]);
    fixture_run_ticks(game, 0, 1);
    assert_int_equal(game->level.progress.outcome, OUTCOME_DIED);
    assert_int_equal(players[0].progress.lives, 0);
}

static void test_restart_costs_the_team_one_life(void **)
{
    map_fixture_load_map(&fixture, nullptr,
                         "seed 1 level 4 player ann player bob");
    const int predator_count = count_predators();
    const int gem_count = world->tile_counts[TILE_GEM];
    command_apply_valid(game, (struct command){.kind = COMMAND_RESTART});
    assert_int_equal(players[1].progress.lives, SOLO_LIFE_COUNT);
    assert_int_equal(count_predators(), predator_count);
    assert_int_equal(world->tile_counts[TILE_GEM], gem_count);
}

static void test_join_adds_predators_and_shares_the_known_map(void **)
{
    map_fixture_load_map(&fixture, nullptr, "seed 1 level 3 mind player=pilot");
    fixture_run_ticks(game, 0, 200);
    const int predator_count = count_predators();
    const int body_species = world_get_first_body(world)->species;
    join_bob();
    assert_int_equal(count_predators(),
                     predator_count + 2 +
                         !!world->rules.species[body_species].prey_mask);
    assert_same_known_map();
    fixture_run_ticks(game, 0, 100);
    assert_same_known_map();
    assert_true(fog_is_visible(world, &players[1],
                               world_get_first_body(world)->position));

    map_fixture_save_and_reload(&fixture);
}

static void test_rival_is_not_on_the_team(void **)
{
    map_fixture_load_map(&fixture, nullptr, "seed 1 level 8");
    join_bob();
    const struct player *rival = &players[1];
    assert_true(rival->is_rival);
    assert_int_equal(players[2].team, players[0].team);
    assert_int_equal(rival->progress.lives, 1);
    assert_int_equal(grid_get_kind(&players[2].remembered,
                                   player_get_body(world, rival)->position),
                     TILE_UNSEEN);
}

static void test_team_descends_together(void **)
{
    map_fixture_load_map(&fixture, nullptr,
                         "seed 1 player ann=pilot player bob=keyboard");
    while (game->level.progress.depth == 1) {
        assert_in_range(world->tick, 0, 20000);
        fixture_run_ticks(game, 0, 1);
    }
    assert_true(point_is_within(player_get_body(world, &players[1])->position,
                                game->level.progress.entrance, 2));
}

static void test_teammates_pass_each_other_in_a_corridor(void **)
{
    map_fixture_load_text(&fixture,
                          "bodyhop 1\nplayer ann\nplayer bob\n"
                          "spirit bob team=0\ngrid\n####\n#@@#\n####\nend\n",
                          nullptr);
    fixture_run_tick(game, (struct player_keys){{FLAG_RIGHT, FLAG_LEFT}});
    assert_int_equal(world_get_first_body(world)->position.x, 2);
}

#define TEAM_TEST(test) cmocka_unit_test_teardown(test, free_game)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEAM_TEST(test_teammates_share_life_count),
        TEAM_TEST(test_restart_costs_the_team_one_life),
        TEAM_TEST(test_join_adds_predators_and_shares_the_known_map),
        TEAM_TEST(test_rival_is_not_on_the_team),
        TEAM_TEST(test_team_descends_together),
        TEAM_TEST(test_teammates_pass_each_other_in_a_corridor),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
