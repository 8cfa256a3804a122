/* Tests of command validation, joining, and commands of a second player. */
#include "level/hash.h"
#include "mapgen/dungeon.h"
#include "support/command_fixture.h"
#include "support/test.h"
#include "support/world_fixture.h"

#include <string.h>

static struct game game;
static struct error error;
static struct world *const world = &game.level.world;

static int free_game(void **)
{
    game_free(&game);
    return 0;
}

static struct command make_join_command(const char *name)
{
    struct command command = {.kind = COMMAND_JOIN,
                              .player_index = world->player_count,
                              .mind = game.registry.keyboard_index};
    memcpy(command.name, name, strnlen(name, sizeof command.name));
    return command;
}

static void assert_applied(struct command command)
{
    if (!command_apply(&game, command, &error))
        fail_msg("command_apply failed: %s", error.message);
}

static void assert_rejected(struct command command, const char *expected_text)
{
    const uint64_t expected_hash = level_hash(&game.level);
    assert_false(command_apply(&game, command, &error));
    if (!strstr(error.message, expected_text))
        fail_msg("error message '%s' does not contain expected_text '%s'",
                 error.message, expected_text);
    assert_int_equal(level_hash(&game.level), expected_hash);
}

static const struct actor *get_body(int player_index)
{
    return player_get_body(world, &world->players[player_index]);
}

static void test_invalid_fields_are_rejected(void **)
{
    fixture_init_game(&game, "@..>\n", IDLE_MIND_NAME);
    assert_rejected((struct command){.kind = COMMAND_KIND_COUNT}, "kind=");
    assert_rejected((struct command){.player_index = 1}, "player_index=1");
    assert_rejected((struct command){.player_index = -1}, "player_index=-1");
    assert_rejected((struct command){.position = {4, 0}}, "x=4");
    assert_rejected((struct command){.position = {0, -1}}, "y=-1");
    assert_rejected((struct command){.tile = 99}, "tile=99");
    assert_rejected((struct command){.species = 99}, "species=99");
    assert_rejected((struct command){.mind = 99}, "mind=99");
    assert_rejected((struct command){.scope = EDIT_SCOPE_COUNT}, "scope=3");
    assert_rejected(
        (struct command){.kind = COMMAND_POSSESS_ACTOR, .actor_id = 99},
        "actor_id=99");
    assert_rejected((struct command){.kind = COMMAND_JOIN}, "player_index=0");
    assert_rejected((struct command){.kind = COMMAND_RESTART}, "initial level");
    assert_rejected((struct command){.kind = COMMAND_SELECT_MARK},
                    "the selection rule");
}

static void test_joined_player_uses_own_keys_and_can_win(void **)
{
    fixture_init_game(&game, "@..>\n", IDLE_MIND_NAME);
    fixture_run_ticks(&game, 0, 5);
    assert_applied(make_join_command("bob"));
    assert_string_equal(world->players[1].name, "bob");
    assert_int_equal(get_body(1)->position.x, 1);
    for (int tick = 0; tick < TICKS_PER_SECOND; tick++)
        assert_int_equal(game_tick(&game, make_player_keys(1, FLAG_RIGHT)),
                         TICK_DONE);
    assert_int_equal(get_body(0)->position.x, 0);
    assert_int_equal(game.level.progress.winner, 2);
    assert_rejected(make_join_command("eve"), "'won'");
}

static void test_join_rejects_invalid_names_and_full_worlds(void **)
{
    fixture_init_game(&game, "@................\n", IDLE_MIND_NAME);
    assert_rejected(make_join_command(""), "name ''");
    assert_rejected(make_join_command("a b"), "name 'a b'");
    assert_rejected(make_join_command("abcdefghijklmnopqrstuvwxyz"), "'abc");
    assert_rejected(make_join_command("none"), "reserved");
    assert_rejected(make_join_command(PLAYER_DEFAULT_NAME), "in use");
    for (int i = 1; i < PLAYER_MAX; i++)
        assert_applied(make_join_command((char[]){(char)('a' + i), '\0'}));
    assert_rejected(make_join_command("bob"), "limit is 16");
}

static void test_join_needs_free_cell(void **)
{
    fixture_init_game(&game, "@>\n", IDLE_MIND_NAME);
    assert_rejected(make_join_command("bob"), "no free cell");
}

static void test_join_adds_first_player(void **)
{
    fixture_init_game(&game, "@#..\n", IDLE_MIND_NAME);
    world_set_player_count(world, 0);
    assert_rejected((struct command){.kind = COMMAND_SET_PLAYER_MIND},
                    "no body");
    assert_applied(make_join_command("ann"));
    assert_int_equal(world->player_count, 1);
    assert_in_range(get_body(0)->position.x, 2, 3);
}

static void test_join_in_dungeon_shares_team_and_survives_restart(void **)
{
    game_init(&game);
    dungeon_generate(
        &game.level,
        &(struct dungeon_request){.seed = 1, .depth = 1, .difficulty = 1},
        &game.registry);
    game.level.progress.last_depth = 2;
    world->players[0].progress.lives = 3;
    assert_applied(make_join_command("bob"));
    assert_int_equal(world->players[1].team, world->players[0].team);
    assert_true(
        point_is_within(get_body(0)->position, get_body(1)->position, 2));
    assert_rejected((struct command){.kind = COMMAND_CLEAR_CELL}, "dungeon");
    fixture_restart_level(&game);
    assert_string_equal(world->players[1].name, "bob");
    assert_int_equal(world->players[1].progress.lives, 3);
    assert_non_null(get_body(1));
}

static void test_commands_affect_only_their_player(void **)
{
    fixture_init_game(&game, "@...r.>\n", IDLE_MIND_NAME);
    const uint32_t rat_id = world_get_actor_at(world, point_make(4, 0))->id;
    assert_applied(make_join_command("bob"));
    assert_applied((struct command){
        .kind = COMMAND_MOVE_PLAYER, .player_index = 1, .position = {3, 0}});
    assert_applied((struct command){
        .kind = COMMAND_POSSESS_ACTOR, .player_index = 1, .actor_id = rat_id});
    assert_applied((struct command){.kind = COMMAND_SET_PLAYER_MIND,
                                    .player_index = 1,
                                    .mind = game.registry.pilot_index});
    assert_int_equal(get_body(0)->mind, game.registry.keyboard_index);
    assert_int_equal(get_body(1)->mind, game.registry.pilot_index);
    fixture_assert_map(&game, "@..h@.>\n");

    assert_int_equal(get_body(1)->id, rat_id);
}

static void test_resume_clears_only_stuck_outcome(void **)
{
    fixture_init_game(&game, "@.>\n", IDLE_MIND_NAME);
    for (int outcome = 0; outcome < OUTCOME_COUNT; outcome++) {
        game.level.progress.outcome = outcome;
        assert_applied((struct command){.kind = COMMAND_RESUME});
        assert_int_equal(game.level.progress.outcome,
                         outcome == OUTCOME_STUCK ? OUTCOME_RUNNING : outcome);
    }
}

#define TEST(test) cmocka_unit_test_teardown(test, free_game)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_invalid_fields_are_rejected),
        TEST(test_joined_player_uses_own_keys_and_can_win),
        TEST(test_join_rejects_invalid_names_and_full_worlds),
        TEST(test_join_needs_free_cell),
        TEST(test_join_adds_first_player),
        TEST(test_join_in_dungeon_shares_team_and_survives_restart),
        TEST(test_commands_affect_only_their_player),
        TEST(test_resume_clears_only_stuck_outcome)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
