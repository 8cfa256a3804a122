/* Tests of the optional rules and fixtures on small maps. */
#include "minds/aim.h"
#include "world/actions.h"
#include "world/combat.h"
#include "world/fog.h"
#include "world/mechanics/allies.h"
#include "world/mechanics/burnout.h"
#include "world/mechanics/fixtures.h"

#include "world/mechanics/triggers.h"
#include "world/spirit.h"
#include "world/step.h"

#include "support/mechanics_test_case.h"

static void test_actions_produce_expected_maps(void **)
{
    static const struct {
        const char *initial_map;
        int species;
        enum perk perk;
        unsigned keys;
        const char *expected_map;
    } cases[] = {
        {"@R:\n", HUMAN, PERK_NONE, FLAG_ACT, "@.:\n"},
        {"@R~\n", HUMAN, PERK_NONE, FLAG_ACT, "@.~\n"},
        {"@R^\n", HUMAN, PERK_NONE, FLAG_ACT, "@.^\n"},
        {"@b:\n", HUMAN, PERK_NONE, FLAG_ACT, "@.b\n"},
        {"@R_\n", HUMAN, PERK_NONE, FLAG_ACT, "@R_\n"},
        {"@R.:\n", HUMAN, PERK_NONE, FLAG_ACT, "@.R:\n"},
        {"@M:\n", HUMAN, PERK_NONE, FLAG_ACT, "@M:\n"},
        {"@M...~\n", HUMAN, PERK_FORCE, FLAG_ACT, "@....~\n"},
        {"@.r.=\n", BIRD, PERK_NONE, FLAG_ACT, "@...=\n"},
        {"@ZM....\n", RAT, PERK_NONE, FLAG_ACT, ".ZM..@.\n"},
        {"@r.\n", HUMAN, PERK_NONE, FLAG_RIGHT, "r@.\n"},
        {"@R.\n", RAT, PERK_NONE, FLAG_RIGHT, "R@.\n"},
        {"@Z.\n", BIRD, PERK_NONE, FLAG_RIGHT, "@Z.\n"},
        {"@M.....\n", BIRD, PERK_FORCE, FLAG_RIGHT, "@....M.\n"},
        {"@:*~....**\n", HUMAN, PERK_MAGNET, 0, "@:.~.....*\n"},
        {"@.M\n", HUMAN, PERK_NONE, FLAG_HOP, "@.M\n"},
        {"@.M\n", HUMAN, PERK_AMBUSH, FLAG_HOP, "h.@\n"},
        {"@Z#\n", RAT, PERK_NONE, FLAG_ACT, "@Z#\n"},
        {"@[.\n", FROG, PERK_NONE, FLAG_ACT, "@[.\n"},
        {"@......r\n", HUMAN, PERK_NONE, FLAG_HOP, "@......r\n"},
        {"@......r\n", HUMAN, PERK_LONG_HOP, FLAG_HOP, "h......@\n"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        fixture_init_mechanics_game(&game, cases[i].initial_map,
                                    cases[i].species, cases[i].perk);
        fixture_tap_keys(&game, cases[i].keys);
        fixture_assert_map(&game, cases[i].expected_map);
        game_free(&game);
    }
}

static void test_rules_are_disabled_by_default(void **)
{
    fixture_init_game(&game, "@R:\n", IDLE_MIND_NAME);
    fixture_tap_keys(&game, FLAG_ACT);
    fixture_assert_map(&game, "@R:\n");
    assert_int_equal(burnout_get_remaining_ticks(world, player), BURNOUT_NEVER);
    game_free(&game);
    fixture_init_game(&game, "@r\n", IDLE_MIND_NAME);
    fixture_tap_keys(&game, FLAG_RIGHT);
    fixture_assert_map(&game, "@r\n");
}

static void test_only_harmless_body_swaps_with_dazed_enemy(void **)
{
    static const struct {
        const char *initial_map;
        int species;
        const char *expected_map;
    } cases[] = {
        {"@Z\n", BIRD, "Z@\n"},
        {"@Z\n", HUMAN, "@Z\n"},
        {"@M\n", HUMAN, "M@\n"}, /* the armor equals the damage */
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        fixture_init_mechanics_game(&game, cases[i].initial_map,
                                    cases[i].species, PERK_NONE);
        daze_actor(world, fixture_get_actor(&game, 1, 0), TICKS_PER_SECOND);
        fixture_tap_keys(&game, FLAG_RIGHT);
        fixture_assert_map(&game, cases[i].expected_map);
        game_free(&game);
    }
}

static void test_wild_knockback_does_not_kill_player(void **)
{
    fixture_init_mechanics_game(&game, ":@h\n", HUMAN, PERK_NONE);
    fixture_get_actor(&game, 1, 0)->health = 1;
    perform_shove(world, fixture_get_actor(&game, 2, 0));
    assert_int_equal(fixture_get_actor(&game, 1, 0)->health, 1);
    assert_int_equal(fixture_get_actor(&game, 1, 0)->state, STATE_DAZED);
}

static void test_dash_dazes_actors_on_its_path(void **)
{
    fixture_init_mechanics_game(&game, "@M...\n", RAT, PERK_NONE);
    fixture_tap_keys(&game, FLAG_ACT);
    assert_int_equal(fixture_get_actor(&game, 1, 0)->state, STATE_DAZED);
}

static void test_burnout_drains_health_and_gem_postpones_it(void **)
{
    fixture_init_mechanics_game(&game, "@*>\n", HUMAN, PERK_NONE);
    world->mechanics.burnout_seconds = 9;
    assert_int_equal(burnout_get_duration(world, ROBOT), 5 * TICKS_PER_SECOND);
    fixture_run_ticks(&game, 0, 9 * TICKS_PER_SECOND);
    assert_int_equal(fixture_get_actor(&game, 0, 0)->health, 6);
    fixture_run_ticks(&game, 0, BURNOUT_DAMAGE_INTERVAL_TICKS + 1);
    assert_int_equal(fixture_get_actor(&game, 0, 0)->health, 4);
    fixture_run_ticks(&game, FLAG_RIGHT, 1);
    assert_int_equal(burnout_get_remaining_ticks(world, player),
                     BURNOUT_REWARD_TICKS - 1);
    fixture_run_ticks(&game, 0,
                      BURNOUT_REWARD_TICKS + 4 * BURNOUT_DAMAGE_INTERVAL_TICKS);
    assert_int_equal(game.level.progress.outcome, OUTCOME_DIED);
}

static void test_gem_adds_5_seconds_up_to_twice_the_burnout_time(void **)
{
    fixture_init_mechanics_game(&game, "@\n", HUMAN, PERK_NONE);
    world->mechanics.burnout_seconds = 9;
    reward_body(world, player);
    assert_int_equal(burnout_get_remaining_ticks(world, player),
                     14 * TICKS_PER_SECOND);
    reward_body(world, player);
    assert_int_equal(burnout_get_remaining_ticks(world, player),
                     18 * TICKS_PER_SECOND);
}

static void test_hop_restarts_burnout(void **)
{
    fixture_init_mechanics_game(&game, "@r\n", HUMAN, PERK_NONE);
    world->mechanics.burnout_seconds = 9;
    fixture_run_ticks(&game, 0, 100);
    fixture_run_ticks(&game, FLAG_HOP, 1);
    assert_int_equal(burnout_get_remaining_ticks(world, player),
                     9 * TICKS_PER_SECOND - 1);
}

static void test_mercy_spares_full_health_and_dazes_attacker(void **)
{
    fixture_init_mechanics_game(&game, "@M\n", RAT, PERK_NONE);
    apply_damage(world, fixture_get_actor(&game, 0, 0),
                 make_attack(fixture_get_actor(&game, 1, 0), 5));
    assert_int_equal(fixture_get_actor(&game, 0, 0)->health, 1);
    assert_int_equal(fixture_get_actor(&game, 1, 0)->state, STATE_DAZED);
}

static void test_mercy_does_not_spare_damaged_body(void **)
{
    fixture_init_mechanics_game(&game, "@M\n", HUMAN, PERK_NONE);
    struct actor *body = player_get_body(world, player);
    body->health--;
    apply_damage(world, body, make_attack(fixture_get_actor(&game, 1, 0), 6));
    assert_int_equal(body->health, 0);
}

static void test_bite_infects_only_below_full_health(void **)
{
    fixture_init_mechanics_game(&game, "@Z#>\n", HUMAN, PERK_NONE);
    fixture_run_heavy_attack(&game);
    assert_int_equal(player_get_body(world, player)->health, 3);
    fixture_run_ticks(&game, 0, 8);
    fixture_run_heavy_attack(&game);
    assert_int_equal(game.level.progress.outcome, OUTCOME_DIED);
}

static void test_free_jump_requires_charged_hop(void **)
{
    static const char *const maps[] = {"@M.r#>\n", "@Z.r#>\n"};
    for (int i = 0; i < 2 * COUNT_OF(maps); i++) {
        const bool is_charged = i % 2;
        fixture_init_mechanics_game(&game, maps[i / 2], HUMAN, PERK_NONE);
        fixture_get_actor(&game, 0, 0)->health = 2;
        player->hop_ready_tick = is_charged ? 0 : 10;
        fixture_run_heavy_attack(&game);
        assert_int_equal(game.level.progress.outcome,
                         is_charged ? OUTCOME_RUNNING : OUTCOME_DIED);
        assert_int_equal(world_is_player(world, fixture_get_actor(&game, 3, 0)),
                         is_charged);
        game_free(&game);
    }
}

static void test_free_jump_delays_next_hop_by_4_seconds(void **)
{
    fixture_init_mechanics_game(&game, "@M.r#>\n", HUMAN, PERK_NONE);
    fixture_get_actor(&game, 0, 0)->health = 2;
    fixture_run_heavy_attack(&game);
    assert_int_equal(player->hop_ready_tick,
                     HOP_COOLDOWN_TICKS + 4 * TICKS_PER_SECOND);
}

static void test_shrine_grants_one_offer_per_group(void **)
{
    fixture_init_mechanics_game(&game, "$@$.$\n", HUMAN, PERK_NONE);
    fixtures_find(world, point_make(0, 0))->perk = PERK_MEND;
    fixtures_find(world, point_make(2, 0))->perk = PERK_LONG_HOP;
    fixtures_find(world, point_make(4, 0))->group = 1;
    fixture_tap_keys(&game, FLAG_RIGHT);
    fixture_assert_map(&game, "..@.$\n");
    assert_true(player_has_perk(player, PERK_LONG_HOP));
    assert_false(player_has_perk(player, PERK_MEND));
    assert_int_equal(world->fixtures.count, 1);
}

static void test_shrine_grants_offer_only_to_the_team(void **)
{
    fixture_init_mechanics_game(&game, "@$..\n", HUMAN, PERK_NONE);
    fixtures_find(world, point_make(1, 0))->perk = PERK_MEND;
    world_set_player_count(world, 3);
    for (int i = 1; i < 3; i++)
        level_add_player(&game.level, &world->players[i], HUMAN,
                         point_make(i + 1, 0), game.registry.keyboard_index);
    world->players[1].team = player->team;
    fixture_tap_keys(&game, FLAG_RIGHT);
    assert_true(player_has_perk(&world->players[1], PERK_MEND));
    assert_false(player_has_perk(&world->players[2], PERK_MEND));
}

static void test_plate_opens_its_group_until_delay_ends(void **)
{
    fixture_init_mechanics_game(&game, "@0.[[\n", HUMAN, PERK_NONE);
    fixtures_find(world, point_make(4, 0))->group = 1;
    fixture_tap_keys(&game, FLAG_RIGHT);
    fixture_assert_map(&game, ".@.][\n");
    fixture_tap_keys(&game, FLAG_RIGHT);
    fixture_assert_map(&game, ".0@][\n");
    fixture_tap_keys(&game, FLAG_RIGHT);
    fixture_run_ticks(&game, 0, 2 * PORTCULLIS_DELAY_TICKS);
    assert_int_equal(grid_get_kind(&world->tiles, point_make(3, 0)),
                     TILE_OPEN_PORTCULLIS);
    fixture_tap_keys(&game, FLAG_LEFT);
    fixture_assert_map(&game, ".0@[[\n");
}

static void test_portcullis_closes_45_ticks_after_plate_is_left(void **)
{
    fixture_init_mechanics_game(&game, "@0.[\n", HUMAN, PERK_NONE);
    fixture_tap_keys(&game, FLAG_RIGHT);
    fixture_run_ticks(&game, FLAG_RIGHT, 1);
    fixture_run_ticks(&game, 0, 45);
    fixture_assert_map(&game, ".0@]\n");
    fixture_run_ticks(&game, 0, 1);
    fixture_assert_map(&game, ".0@[\n");
}

static void test_exit_unseals_when_rival_dies(void **)
{
    fixture_init_mechanics_game(&game, "@.<\n", HUMAN, PERK_NONE);
    world_set_player_count(world, 2);
    world->players[1].is_rival = true;
    level_add_player(&game.level, &world->players[1], HUMAN, point_make(1, 0),
                     game.registry.keyboard_index)
        ->health = 2;
    fixture_tap_keys(&game, FLAG_RIGHT);
    fixture_assert_map(&game, "@@<\n");
    fixture_tap_keys(&game, FLAG_RIGHT);
    fixture_assert_map(&game, "@.>\n");
}

static void test_fury_applies_only_to_predators(void **)
{
    fixture_init_mechanics_game(&game, "@Zg\n", HUMAN, PERK_NONE);
    world->mechanics.fury = 2;
    struct actor *body = player_get_body(world, player);
    apply_damage(world, body, make_attack(fixture_get_actor(&game, 1, 0), 1));
    assert_int_equal(body->health, 3);
    apply_damage(world, body, make_attack(fixture_get_actor(&game, 2, 0), 1));
    assert_int_equal(body->health, 2);
}

static void test_absent_player_takes_no_offer_and_does_not_burn_out(void **)
{
    fixture_init_mechanics_game(&game, "@$\n", HUMAN, PERK_NONE);
    fixtures_find(world, point_make(1, 0))->perk = PERK_MEND;
    world->mechanics.burnout_seconds = 1;
    player->is_absent = true;
    world_relocate_actor(world, player_get_body(world, player),
                         point_make(1, 0));
    for (int tick = 0; tick < 2 * TICKS_PER_SECOND; tick++)
        step_world(world);
    assert_int_equal(player_get_body(world, player)->health, 6);
    assert_false(player_has_perk(player, PERK_MEND));
}

static void test_landmarks_are_known_under_fog(void **)
{
    fixture_init_mechanics_game(&game, "@#$<>>0\n", HUMAN, PERK_NONE);
    fixtures_ensure(world, point_make(4, 0));
    fog_enable(world);
    fixture_run_ticks(&game, 0, 1);
    static const int expected_kinds[] = {TILE_SHRINE, TILE_EXIT, TILE_EXIT,
                                         TILE_UNSEEN, TILE_UNSEEN};
    for (int i = 0; i < COUNT_OF(expected_kinds); i++)
        assert_int_equal(
            grid_get_kind(&player->remembered, point_make(2 + i, 0)),
            expected_kinds[i]);
}

static void test_robot_fires_at_any_body_only_under_hazards(void **)
{
    for (int has_hazards = 0; has_hazards < 2; has_hazards++) {
        fixture_init_mechanics_game(&game, "@:::R\n", FROG, PERK_NONE);
        world->mechanics.has_hazards = has_hazards;
        fixture_set_mind(&game, 4, 0, "patrol");
        fixture_run_ticks(&game, 0, TICKS_PER_SECOND);
        assert_int_equal(player_get_body(world, player)->health,
                         has_hazards ? 1 : 4);
        game_free(&game);
    }
}

static void test_mercy_spares_each_body_once(void **)
{
    fixture_init_mechanics_game(&game, "r@M\n", RAT, PERK_NONE);
    const struct attack attack = make_attack(fixture_get_actor(&game, 2, 0), 5);
    struct actor *body = player_get_body(world, player);
    apply_damage(world, body, attack);
    body->health = 3;
    assert_false(is_protected_by_mercy(world, body));
    fixture_tap_keys(&game, FLAG_HOP);
    assert_true(is_protected_by_mercy(world, player_get_body(world, player)));
}

static void test_rival_recovers_from_a_daze_and_keeps_its_guards(void **)
{
    fixture_init_mechanics_game(&game, "@RZ\n", HUMAN, PERK_CHARM);
    world_set_player_count(world, 2);
    world->players[1].is_rival = true;
    struct actor *rival = fixture_get_actor(&game, 1, 0);
    struct actor *guard = fixture_get_actor(&game, 2, 0);
    player_enter_body(world, &world->players[1], rival, rival->mind);
    guard->player_number = rival->player_number;
    inflict_daze(world, player_get_body(world, player), rival, 100);
    inflict_daze(world, player_get_body(world, player), guard, 100);
    assert_int_equal(rival->ready_tick - world->tick, TICKS_PER_SECOND);
    assert_int_equal(guard->ready_tick - world->tick, TICKS_PER_SECOND);
    assert_int_equal(guard->player_number, rival->player_number);
    inflict_daze(world, rival, player_get_body(world, player), 100);
    assert_int_equal(player_get_body(world, player)->ready_tick - world->tick,
                     6);
    for (int seconds = 2; seconds <= 3; seconds++) {
        fixture_run_ticks(&game, 0, seconds * TICKS_PER_SECOND - world->tick);
        inflict_daze(world, player_get_body(world, player), rival, 100);
        assert_int_equal(rival->state == STATE_DAZED, seconds == 3);
    }
}

static void test_nest_respawns_sooner_beside_a_player(void **)
{
    const char *const maps[] = {"@..&\n", "@...&\n"};
    for (int i = 0; i < COUNT_OF(maps); i++) {
        game_free(&game);
        fixture_init_mechanics_game(&game, maps[i], HUMAN, PERK_NONE);
        world->nests.items[0].species = RAT;
        world->nests.items[0].target_count = 1;
        fixture_run_ticks(&game, 0, TICKS_PER_SECOND + 1);
        assert_int_equal(world->population[RAT], i == 0);
    }
}

static void test_predator_body_swaps_with_its_prey(void **)
{
    fixture_init_mechanics_game(&game, "@h\n", WASP, PERK_NONE);
    fixture_tap_keys(&game, FLAG_RIGHT);
    fixture_assert_map(&game, "h@\n");
    assert_int_equal(fixture_get_actor(&game, 0, 0)->health, 6);
}

static void test_wraith_tracks_prey_through_gates_but_no_predator(void **)
{
    const int species[] = {HUMAN, ROBOT};
    for (int i = 0; i < COUNT_OF(species); i++) {
        game_free(&game);
        fixture_init_mechanics_game(&game,
                                    "@..#.....\n"
                                    "...#.###.\n"
                                    "._:~=#W#.\n"
                                    "######...\n",
                                    species[i], PERK_NONE);
        fixture_set_mind(&game, 6, 2, "stalk");
        const struct actor *wraith = fixture_get_actor(&game, 6, 2);
        int tick = 0;
        for (; tick < 6 * TICKS_PER_SECOND &&
               !point_is_within(wraith->position, point_make(0, 0), 1);
             tick++)
            fixture_run_ticks(&game, 0, 1);
        assert_true(species[i] == ROBOT || tick < 6 * TICKS_PER_SECOND);
        assert_int_equal(wraith->memory.aim,
                         species[i] == HUMAN ? AIM_CHASE : AIM_ROAM);
    }
}

static void test_known_map_has_all_but_solid_rock(void **)
{
    fixture_init_mechanics_game(&game, "@####*\n", HUMAN, PERK_NONE);
    world->mechanics.is_map_known = true;
    fog_enable(world);
    fixture_run_ticks(&game, 0, 1);
    assert_int_equal(grid_get_kind(&player->remembered, point_make(3, 0)),
                     TILE_UNSEEN);
    assert_int_equal(grid_get_kind(&player->remembered, point_make(4, 0)),
                     TILE_WALL);
    assert_int_equal(grid_get_kind(&player->remembered, point_make(5, 0)),
                     TILE_GEM);
}

static void test_host_moves_at_once_under_mercy(void **)
{
    fixture_init_mechanics_game(&game, "@s.\n", HUMAN, PERK_NONE);
    fixture_run_ticks(&game, FLAG_HOP, 1);
    fixture_run_ticks(&game, FLAG_RIGHT, 1);
    fixture_assert_map(&game, "h.@\n");
}

static void test_gem_raises_alarm_among_nearby_predators(void **)
{
    fixture_init_mechanics_game(&game, "@*#Zr.................Z*\n", HUMAN,
                                PERK_NONE);
    const int mind = registry_find_mind(&game.registry, "guard");
    world->mechanics.alarm_mind = (uint8_t)mind;
    fixture_tap_keys(&game, FLAG_RIGHT);
    assert_int_equal(fixture_get_actor(&game, 3, 0)->mind, mind);
    assert_int_not_equal(fixture_get_actor(&game, 4, 0)->mind, mind);
    assert_int_not_equal(fixture_get_actor(&game, 22, 0)->mind, mind);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_host_moves_at_once_under_mercy),
        TEST(test_gem_raises_alarm_among_nearby_predators),
        TEST(test_actions_produce_expected_maps),
        TEST(test_rules_are_disabled_by_default),
        TEST(test_only_harmless_body_swaps_with_dazed_enemy),
        TEST(test_wild_knockback_does_not_kill_player),
        TEST(test_dash_dazes_actors_on_its_path),
        TEST(test_burnout_drains_health_and_gem_postpones_it),
        TEST(test_gem_adds_5_seconds_up_to_twice_the_burnout_time),
        TEST(test_hop_restarts_burnout),
        TEST(test_mercy_spares_full_health_and_dazes_attacker),
        TEST(test_mercy_does_not_spare_damaged_body),
        TEST(test_bite_infects_only_below_full_health),
        TEST(test_free_jump_requires_charged_hop),
        TEST(test_free_jump_delays_next_hop_by_4_seconds),
        TEST(test_shrine_grants_one_offer_per_group),
        TEST(test_shrine_grants_offer_only_to_the_team),
        TEST(test_plate_opens_its_group_until_delay_ends),
        TEST(test_portcullis_closes_45_ticks_after_plate_is_left),
        TEST(test_exit_unseals_when_rival_dies),
        TEST(test_fury_applies_only_to_predators),
        TEST(test_absent_player_takes_no_offer_and_does_not_burn_out),
        TEST(test_landmarks_are_known_under_fog),
        TEST(test_robot_fires_at_any_body_only_under_hazards),
        TEST(test_mercy_spares_each_body_once),
        TEST(test_nest_respawns_sooner_beside_a_player),
        TEST(test_predator_body_swaps_with_its_prey),
        TEST(test_rival_recovers_from_a_daze_and_keeps_its_guards),

        TEST(test_known_map_has_all_but_solid_rock),
        TEST(test_wraith_tracks_prey_through_gates_but_no_predator),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
