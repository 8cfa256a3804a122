/* Tests of the perks on small maps. */
#include "world/combat.h"
#include "world/fog.h"
#include "world/mechanics/allies.h"
#include "world/mechanics/burnout.h"
#include "world/spirit.h"

#include "support/mechanics_test_case.h"

static void test_shockwave_and_charm_recruit_neighbors(void **)
{
    fixture_init_mechanics_game(&game, "M.@...r..ZR\n", HUMAN, PERK_SHOCKWAVE);
    player->progress.perks |= (uint32_t)BIT(PERK_CHARM);
    fixture_run_ticks(&game, FLAG_HOP, 1);
    assert_true(actor_is_ally(world, fixture_get_actor(&game, 0, 0)));
    assert_true(actor_is_ally(world, fixture_get_actor(&game, 9, 0)));
    assert_int_equal(fixture_get_actor(&game, 10, 0)->state, STATE_NORMAL);
}

static void test_ward_absorbs_one_attack_per_hop(void **)
{
    fixture_init_mechanics_game(&game, "rZ@\n", HUMAN, PERK_WARD);
    fixture_tap_keys(&game, FLAG_HOP);
    struct actor *body = player_get_body(world, player);
    const struct attack attack = make_attack(fixture_get_actor(&game, 1, 0), 1);
    apply_damage(world, body, attack);
    assert_int_equal(body->health, 3);
    apply_damage(world, body, attack);
    assert_int_equal(body->health, 2);
}

static void test_mend_heals_until_burnout(void **)
{
    fixture_init_mechanics_game(&game, "@\n", HUMAN, PERK_MEND);
    world->mechanics.burnout_seconds = 3;
    player_get_body(world, player)->health = 1;
    fixture_run_ticks(&game, 0, 2 * TICKS_PER_SECOND);
    assert_int_equal(player_get_body(world, player)->health, 3);
    fixture_run_ticks(&game, 0, 3 * TICKS_PER_SECOND);
    assert_int_equal(player_get_body(world, player)->health, 2);
}

static void test_snap_raises_speed_of_slow_body(void **)
{
    fixture_init_mechanics_game(&game, "@.....\n", ZOMBIE, PERK_SNAP);
    fixture_run_ticks(&game, FLAG_RIGHT, 16);
    fixture_assert_map(&game, "....@.\n");
}

static void test_flit_shortens_the_charge(void **)
{
    fixture_init_mechanics_game(&game, "@.h\n", RAT, PERK_FLIT);
    fixture_tap_keys(&game, FLAG_HOP);
    assert_int_equal(player->hop_ready_tick, TICKS_PER_SECOND / 2);
    fixture_run_ticks(&game, 0, TICKS_PER_SECOND);
    world->events.count = 0;
    kill_actor(world, player_get_body(world, player), CAUSE_BURNOUT);
    apply_death_hops(world);
    assert_int_equal(player->hop_ready_tick - world->tick,
                     3 * TICKS_PER_SECOND / 2);
}

static void test_hop_perks_change_host(void **)
{
    fixture_init_mechanics_game(&game, "@.h......\n", RAT, PERK_MEND);
    player->progress.perks |= (uint32_t)BIT(PERK_LONG_HOP);
    fixture_get_actor(&game, 2, 0)->health = 1;
    fixture_tap_keys(&game, FLAG_HOP);
    assert_int_equal(fixture_get_actor(&game, 2, 0)->health, 6);
    assert_int_equal(player->hop_ready_tick, HOP_COOLDOWN_TICKS);
    fixture_run_ticks(&game, FLAG_RIGHT, 12);
    fixture_assert_map(&game, "r.....@..\n");
}

static void test_haste_lasts_10_seconds(void **)
{
    fixture_init_mechanics_game(&game, "@h..\n", RAT, PERK_LONG_HOP);
    fixture_run_ticks(&game, FLAG_HOP, 1);
    assert_int_equal(player->haste_end_tick, 10 * TICKS_PER_SECOND);
    fixture_run_ticks(&game, 0, player->haste_end_tick - world->tick);
    fixture_run_ticks(&game, FLAG_RIGHT, 1);
    assert_int_equal(player_get_body(world, player)->ready_tick,
                     player->haste_end_tick +
                         world->rules.species[HUMAN].move_ticks);
}

static void test_recall_ally_serves_60_seconds(void **)
{
    fixture_init_mechanics_game(&game, "@r\n", ROBOT, PERK_RECALL);
    fixture_tap_keys(&game, FLAG_HOP);
    fixture_run_ticks(&game, 0, 58 * TICKS_PER_SECOND);
    assert_true(actor_is_ally(world, fixture_get_actor(&game, 0, 0)));
    fixture_run_ticks(&game, 0, 2 * TICKS_PER_SECOND);
    assert_false(actor_is_ally(world, fixture_get_actor(&game, 0, 0)));
}

static void test_recall_reaches_ally_out_of_sight(void **)
{
    fixture_init_mechanics_game(&game, "@r_.......\n", HUMAN, PERK_RECALL);
    fixture_tap_keys(&game, FLAG_HOP);
    fixture_run_ticks(&game, FLAG_RIGHT, HOP_COOLDOWN_TICKS);
    fixture_tap_keys(&game, FLAG_HOP);
    fixture_assert_map(&game, "@._......r\n");
}

static void test_backlash_damages_and_dazes_attacker(void **)
{
    fixture_init_mechanics_game(&game, "@Z\n", FROG, PERK_BACKLASH);
    fixture_run_heavy_attack(&game);
    assert_int_equal(fixture_get_actor(&game, 1, 0)->state, STATE_DAZED);
    assert_int_equal(fixture_get_actor(&game, 1, 0)->health, 3);
}

static void test_recall_marks_near_host_before_distant_ally(void **)
{
    fixture_init_mechanics_game(&game, "f@........r\n", HUMAN, PERK_RECALL);
    recruit_ally(world, player, fixture_get_actor(&game, 10, 0),
                 world->mechanics.recruit_mind);
    player->mark = NO_ACTOR;
    update_player_views(world);
    assert_int_equal(player_get_mark(world, player)->species, FROG);
}

static void test_magnet_removes_hidden_gem_from_fog_memory(void **)
{
    const struct point position = point_make(8, 0);
    fixture_init_mechanics_game(&game, "@:::::::*\n", SLIME, PERK_MAGNET);
    fog_enable(world);
    player->remembered.cells[grid_get_cell(&world->tiles, position)] = TILE_GEM;
    fixture_run_ticks(&game, 0, 1);
    assert_int_equal(player->progress.gem_count, 1);
    assert_int_equal(grid_get_kind(&player->remembered, position), TILE_FLOOR);
}

static void test_fourth_charmed_ally_replaces_the_first(void **)
{
    fixture_init_mechanics_game(&game, "@ZZZZ\n", HUMAN, PERK_CHARM);
    for (int x = 1; x <= 4; x++)
        inflict_daze(world, player_get_body(world, player),
                     fixture_get_actor(&game, x, 0), 1);
    for (int x = 1; x <= 4; x++)
        assert_int_equal(actor_is_ally(world, fixture_get_actor(&game, x, 0)),
                         x > 1);
}

static void test_bump_with_force_does_not_charm(void **)
{
    fixture_init_mechanics_game(&game, "@Z\n", HUMAN, PERK_CHARM);
    player->progress.perks |= (uint32_t)BIT(PERK_FORCE);
    fixture_tap_keys(&game, FLAG_RIGHT);
    assert_int_equal(fixture_get_actor(&game, 1, 0)->state, STATE_DAZED);
    assert_false(actor_is_ally(world, fixture_get_actor(&game, 1, 0)));
}

static void test_shockwave_recurs_after_five_seconds(void **)
{
    fixture_init_mechanics_game(&game, "r@#\n.Z#\n", RAT, PERK_SHOCKWAVE);
    const struct actor *zombie = fixture_get_actor(&game, 1, 1);
    for (int second = 0; second <= 6; second += 2) {
        fixture_run_ticks(&game, 0, second * TICKS_PER_SECOND - world->tick);
        fixture_run_ticks(&game, FLAG_HOP, 1);
        assert_int_equal(zombie->ready_tick == (second + 3) * TICKS_PER_SECOND,
                         second % 6 == 0);
    }
}

static void test_ambush_doubles_the_charge(void **)
{
    fixture_init_mechanics_game(&game, "@.M\n", RAT, PERK_AMBUSH);
    fixture_run_ticks(&game, FLAG_HOP, 1);
    assert_int_equal(player_get_body(world, player)->species, MONSTER);
    assert_int_equal(player->hop_ready_tick, 2 * HOP_COOLDOWN_TICKS);
}

static void test_wall_blocks_the_magnet(void **)
{
    fixture_init_mechanics_game(&game, "*.@#*\n", HUMAN, PERK_MAGNET);
    fixture_run_ticks(&game, 0, 1);
    fixture_assert_map(&game, "..@#*\n");
}

static void test_snap_halves_a_windup(void **)
{
    fixture_init_mechanics_game(&game, "@.\n", MONSTER, PERK_SNAP);
    fixture_run_ticks(&game, FLAG_ACT, 1);
    assert_int_equal(player_get_body(world, player)->state, STATE_WINDUP);
    assert_int_equal(player_get_body(world, player)->ready_tick, 8);
}

static void test_hop_onto_an_offer_does_not_take_it(void **)
{
    fixture_init_mechanics_game(&game, "@.$.\n", HUMAN, PERK_NONE);
    world->fixtures.items[0].perk = PERK_WARD;
    world_add_actor(world, RAT, point_make(2, 0));
    update_player_views(world);
    fixture_tap_keys(&game, FLAG_HOP);
    fixture_run_ticks(&game, 0, 10);
    fixture_tap_keys(&game, FLAG_RIGHT);
    assert_false(player_has_perk(player, PERK_WARD));
    fixture_tap_keys(&game, FLAG_LEFT);
    assert_true(player_has_perk(player, PERK_WARD));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_bump_with_force_does_not_charm),
        TEST(test_shockwave_recurs_after_five_seconds),
        TEST(test_ambush_doubles_the_charge),
        TEST(test_shockwave_and_charm_recruit_neighbors),
        TEST(test_ward_absorbs_one_attack_per_hop),
        TEST(test_mend_heals_until_burnout),
        TEST(test_snap_raises_speed_of_slow_body),
        TEST(test_flit_shortens_the_charge),
        TEST(test_hop_perks_change_host),
        TEST(test_haste_lasts_10_seconds),
        TEST(test_recall_ally_serves_60_seconds),
        TEST(test_recall_reaches_ally_out_of_sight),
        TEST(test_backlash_damages_and_dazes_attacker),
        TEST(test_recall_marks_near_host_before_distant_ally),
        TEST(test_magnet_removes_hidden_gem_from_fog_memory),
        TEST(test_fourth_charmed_ally_replaces_the_first),
        TEST(test_wall_blocks_the_magnet),
        TEST(test_snap_halves_a_windup),
        TEST(test_hop_onto_an_offer_does_not_take_it),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
