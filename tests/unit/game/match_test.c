/* Tests the rules of a match, its placeholders, and the built-in arena. */
#include "game/command.h"
#include "game/join.h"
#include "support/map_fixture.h"
#include "support/test.h"
#include "support/world_fixture.h"
#include "world/mechanics/match.h"

#include <stdio.h>
#include <stdlib.h>

static struct map_fixture fixture;
static struct game *const game = &fixture.game;
static struct world *const world = &fixture.game.level.world;
static struct player *const players = fixture.game.level.world.players;

/* Loads two adjacent players: ann with 2 gems, and bob with 9. */
static void load_duel(const char *lines)
{
    char text[512];
    snprintf(text, sizeof text,
             "bodyhop 1\nwin score=60\nplayer ann\nplayer bob\ntally gems=2\n"
             "spirit bob gems=9\n%s\ngrid\n######\n#@@..#\n######\nend\n",
             lines);
    map_fixture_load_text(&fixture, text, nullptr);
}

static void attack_until_bob_dies(void)
{
    while (players[1].body != NO_ACTOR) {
        assert_in_range(world->tick, 0, 60);
        fixture_run_ticks(game, FLAG_RIGHT, 1);
    }
}

static int free_game(void **)
{
    game_free(game);
    return 0;
}

static void test_killer_receives_bounty_rounded_up(void **)
{
    load_duel("mechanics bounty=25 respawn=2");
    attack_until_bob_dies();
    assert_int_equal(players[0].progress.gem_count, 5);
    assert_int_equal(players[1].progress.gem_count, 6);
}

static void test_players_do_not_fight_without_bounty(void **)
{
    load_duel("");
    fixture_run_ticks(game, FLAG_RIGHT, 10);
    assert_int_equal(player_get_body(world, &players[1])->health, 6);
}

static void test_teammates_do_not_fight_under_bounty(void **)
{
    load_duel("mechanics bounty=25\nspirit bob team=0");
    fixture_run_ticks(game, FLAG_RIGHT, 10);
    assert_int_equal(player_get_body(world, &players[1])->health, 6);
}

static void test_repeated_shoves_do_not_immobilize_opponent(void **)
{
    load_duel("mechanics bounty=25");
    fixture_run_ticks(game, FLAG_RIGHT | FLAG_ACT, 1);
    const struct actor *victim = player_get_body(world, &players[1]);
    assert_int_equal(victim->state, STATE_DAZED);
    assert_int_equal(victim->ready_tick, OPPONENT_DAZE_TICKS);
}

static void test_respawn_delay_survives_save_and_mind_change(void **)
{
    load_duel("mechanics bounty=25 respawn=2");
    attack_until_bob_dies();
    map_fixture_save_and_reload(&fixture);

    const int mind = minds_find(&game->registry, &world->rules, "pilot");
    command_apply_valid(game, (struct command){.kind = COMMAND_SET_PLAYER_MIND,
                                               .player_index = 1,
                                               .mind = mind});
    fixture_run_ticks(game, 0, 2 * TICKS_PER_SECOND - 2);
    assert_int_equal(players[1].body, NO_ACTOR);
    fixture_run_ticks(game, 0, 1);
    assert_int_equal(player_get_body(world, &players[1])->mind, mind);
}

static void test_respawn_dazes_predators_within_4_cells(void **)
{
    map_fixture_load_text(&fixture,
                          "bodyhop 1\nlives 2\nmechanics burnout=1\n"
                          "actor human 5,0 health=1\ngrid\nZ####@###Z\nend\n",
                          nullptr);
    while (!world_has_event(world, EVENT_REVIVED)) {
        assert_in_range(world->tick, 0, 2 * TICKS_PER_SECOND);
        fixture_run_ticks(game, 0, 1);
    }
    assert_int_equal(fixture_get_actor(game, 0, 0)->state, STATE_NORMAL);
    assert_int_equal(fixture_get_actor(game, 9, 0)->state, STATE_DAZED);
    assert_int_equal(fixture_get_actor(game, 9, 0)->ready_tick,
                     world->tick + 2 * TICKS_PER_SECOND);
}

static void test_gem_supply_refills_up_to_its_limit(void **)
{
    map_fixture_load_text(&fixture,
                          "bodyhop 1\nwin score=60\nmechanics gems=3\ngrid\n"
                          "#########\n#@.....~#\n#########\nend\n",
                          nullptr);
    fixture_run_ticks(game, 0, GEM_SUPPLY_INTERVAL_TICKS + 1);
    assert_int_equal(world->tile_counts[TILE_GEM], 2);
    fixture_run_ticks(game, 0, 5 * GEM_SUPPLY_INTERVAL_TICKS);
    assert_int_equal(world->tile_counts[TILE_GEM], 3);
    assert_int_equal(world->tile_counts[TILE_WATER], 1);
}

static bool try_join(const char *name)
{
    struct command command = {.kind = COMMAND_JOIN,
                              .player_index = join_get_player_index(world),
                              .mind = game->registry.keyboard_index};
    snprintf(command.name, sizeof command.name, "%s", name);
    return command_apply(game, command, &fixture.error);
}

static void test_joining_players_replace_placeholders_first(void **)
{
    static const char *const names[] = {"ann", "bob", "cat", "dan"};
    map_fixture_load_map(&fixture, "arena", "seed 1");
    fixture_run_ticks(game, 0, 300);
    assert_false(try_join("pilot-9"));
    assert_string_equal(fixture.error.message,
                        "player name 'pilot-9' is reserved");
    for (int i = 0; i < COUNT_OF(names); i++) {
        assert_true(try_join(names[i]));
        assert_int_equal(world->player_count, i < 3 ? 4 : 5);
        assert_string_equal(players[i + 1].name, names[i]);
        assert_int_equal(player_get_mind(world, &players[i + 1]),
                         game->registry.keyboard_index);
    }
    /* The first player has not left its start. */
    assert_in_range(
        chebyshev_distance(player_get_body(world, &players[4])->position,
                           players[0].start_position),
        5, 100);
}

static void test_player_options_replace_placeholders(void **)
{
    map_fixture_load_map(&fixture, "arena",
                         "player ann=pilot player bob=pilot");
    assert_int_equal(world->player_count, 2);
    assert_int_equal(join_get_player_index(world), 2);
}

static void test_each_of_four_pilots_can_win_arena(void **)
{
    constexpr int MATCH_COUNT = 24;
    int win_counts[PLAYER_MAX + 1] = {};
    int kill_count = 0;
    for (int seed = 1; seed <= MATCH_COUNT; seed++) {
        char options[64];
        snprintf(options, sizeof options, "seed %d mind player=pilot", seed);
        if (seed > 1)
            game_free(game);
        map_fixture_load_map(&fixture, "arena", options);
        while (!game_is_over(game)) {
            fixture_run_ticks(game, 0, 1);
            kill_count += world_has_event(world, EVENT_BODY_LOST);
        }
        assert_int_equal(world->tick, 180 * TICKS_PER_SECOND);
        win_counts[game->level.progress.winner]++;
        for (int i = 0; i < world->player_count; i++) {
            assert_in_range(players[i].progress.gem_count, 10, 250);
            assert_true(players[i].progress.hop_count > 0);
        }
    }
    assert_in_range(kill_count, 2 * MATCH_COUNT, 40 * MATCH_COUNT);
    for (int number = 1; number <= 4; number++)
        assert_in_range(win_counts[number], 1, MATCH_COUNT / 2);
}

#define MATCH_TEST(test) cmocka_unit_test_teardown(test, free_game)

int main(void)
{
    const struct CMUnitTest tests[] = {
        MATCH_TEST(test_killer_receives_bounty_rounded_up),
        MATCH_TEST(test_players_do_not_fight_without_bounty),
        MATCH_TEST(test_teammates_do_not_fight_under_bounty),
        MATCH_TEST(test_repeated_shoves_do_not_immobilize_opponent),
        MATCH_TEST(test_respawn_delay_survives_save_and_mind_change),
        MATCH_TEST(test_respawn_dazes_predators_within_4_cells),
        MATCH_TEST(test_gem_supply_refills_up_to_its_limit),
        MATCH_TEST(test_joining_players_replace_placeholders_first),
        MATCH_TEST(test_player_options_replace_placeholders),
        MATCH_TEST(test_each_of_four_pilots_can_win_arena),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
