/* Tests the gems and the defeats that open a seal. */
#include "world/combat.h"

#include "world/mechanics/allies.h"
#include "world/mechanics/seals.h"
#include "world/nests.h"

#include "world/spirit.h"

#include "support/mechanics_test_case.h"

static void test_exit_unseals_when_gems_are_taken(void **)
{
    fixture_init_mechanics_game(&game, "@***<\n", HUMAN, PERK_NONE);
    world->mechanics.seal_gem_count = 2;
    for (int due_count = 2; due_count > 0; due_count--) {
        assert_int_equal(get_due_gem_count(world), due_count);
        assert_int_equal(world->tile_counts[TILE_EXIT], 0);
        fixture_tap_keys(&game, FLAG_RIGHT);
    }
    fixture_assert_map(&game, "..@*>\n");
}

static void test_only_predators_that_a_player_kills_count(void **)
{
    fixture_init_mechanics_game(&game, "@Z:.r.Z.Z<\n", HUMAN, PERK_NONE);
    world->mechanics.seal_defeat_count = 2;
    struct actor *body = world_get_first_body(world);
    apply_damage(world, fixture_get_actor(&game, 4, 0), make_attack(body, 9));
    struct actor *ally = fixture_get_actor(&game, 8, 0);
    recruit_ally(world, player, ally, world->mechanics.recruit_mind);
    apply_damage(world, fixture_get_actor(&game, 6, 0), make_attack(ally, 9));
    dismiss_ally(world, ally);
    assert_int_equal(get_due_defeat_count(world), 2);
    fixture_tap_keys(&game, FLAG_ACT);
    assert_int_equal(get_due_defeat_count(world), 1);
    fixture_assert_map(&game, "@.:.....Z<\n");
    apply_damage(
        world, fixture_get_actor(&game, 8, 0),
        (struct attack){.species = ROBOT, .damage = 9, .player_number = 1});
    fixture_run_ticks(&game, 0, 1);
    fixture_assert_map(&game, "@.:......>\n");
}

static void test_a_captured_predator_counts_once(void **)
{
    fixture_init_mechanics_game(&game, "@w&w<\n", HUMAN, PERK_NONE);
    world->mechanics.seal_defeat_count = 9;
    for (int x = 1; x <= 3; x += 2)
        nests_set_membership(world, fixture_get_actor(&game, x, 0),
                             point_make(2, 0));
    for (int i = 0; i < 3; i++) {
        player->mark =
            world_get_index(world, fixture_get_actor(&game, 1 - i % 2, 0));
        player->hop_ready_tick = 0;
        assert_true(player_try_hop(world, player));
        assert_int_equal(get_due_defeat_count(world), 8);
    }
}

static void test_nest_with_a_mind_restocks_in_one_wave(void **)
{
    fixture_init_mechanics_game(&game, "@#&..\n##...\n", HUMAN, PERK_NONE);
    struct nest *nest = world->nests.items;
    nest->species = ZOMBIE;
    nest->mind = (uint8_t)registry_find_mind(&game.registry, "stalk");
    nest->target_count = 3;
    while (!nest->member_count)
        fixture_run_ticks(&game, 0, 1);
    assert_int_equal(nest->member_count, 3);
    assert_int_equal(fixture_get_actor(&game, 2, 0)->mind, nest->mind);
}

static void test_alarmed_robot_fires_at_a_robot(void **)
{
    for (int has_alarm = 0; has_alarm <= 1; has_alarm++) {
        game_free(&game);
        fixture_init_mechanics_game(&game, "@....\n", ROBOT, PERK_NONE);
        const int mind = registry_find_mind(&game.registry, "stalk");
        actor_set_mind(world_add_actor(world, ROBOT, point_make(4, 0)), mind);
        world->mechanics.alarm_mind = (uint8_t)(has_alarm ? mind : 0);
        game_notify_changed(&game);
        fixture_run_ticks(&game, 0, 2 * TICKS_PER_SECOND);
        assert_int_equal(player_get_body(world, player)->health < 8, has_alarm);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_exit_unseals_when_gems_are_taken),
        TEST(test_only_predators_that_a_player_kills_count),
        TEST(test_a_captured_predator_counts_once),
        TEST(test_nest_with_a_mind_restocks_in_one_wave),
        TEST(test_alarmed_robot_fires_at_a_robot),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
