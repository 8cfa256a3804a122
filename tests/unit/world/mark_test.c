/* Tests of the choice of the mark under `mechanics.has_selection`. */
#include "world/mechanics/allies.h"
#include "world/spirit.h"

#include "support/mechanics_test_case.h"

static void test_swap_marks_displaced_actor(void **)
{
    for (int is_ally = 0; is_ally < 2; is_ally++) {
        fixture_init_mechanics_game(&game, "fb@r\n", HUMAN, PERK_NONE);
        if (is_ally)
            recruit_ally(world, player, fixture_get_actor(&game, 1, 0),
                         world->mechanics.recruit_mind);
        fixture_tap_keys(&game, FLAG_LEFT);
        assert_int_equal(player_get_mark(world, player)->species, BIRD);
        game_free(&game);
    }
}

static void test_faced_adjacent_actor_replaces_mark(void **)
{
    fixture_init_mechanics_game(&game, "f@..g\n", HUMAN, PERK_NONE);
    player->mark = world_get_index(world, fixture_get_actor(&game, 0, 0));
    fixture_tap_keys(&game, FLAG_RIGHT);
    assert_int_equal(player_get_mark(world, player)->species, FROG);
    fixture_tap_keys(&game, FLAG_RIGHT);
    assert_int_equal(player_get_mark(world, player)->species, GOAT);
}

static void test_next_mark_cycles_through_hosts_in_range(void **)
{
    fixture_init_mechanics_game(&game, "f.@r.b..g\n", HUMAN, PERK_NONE);
    const int expected_species[] = {BIRD, FROG, RAT, BIRD};
    for (int i = 0; i < COUNT_OF(expected_species); i++) {
        fixture_tap_keys(&game, FLAGS_NEXT_MARK);
        fixture_run_ticks(&game, 0, 5);
        assert_int_equal(player_get_mark(world, player)->species,
                         expected_species[i]);
    }
    fixture_tap_keys(&game, FLAG_HOP);
    assert_int_equal(player_get_body(world, player)->species, BIRD);
}

static void test_next_mark_skips_further_hosts_of_one_species(void **)
{
    fixture_init_mechanics_game(&game, "@rrrf\n", HUMAN, PERK_NONE);
    fixture_tap_keys(&game, FLAGS_NEXT_MARK);
    assert_int_equal(player_get_mark(world, player)->species, FROG);
}

static void test_facing_a_gate_marks_a_host_that_passes_it(void **)
{
    fixture_init_mechanics_game(&game, "f.r@~\n", HUMAN, PERK_NONE);
    fixture_tap_keys(&game, FLAG_RIGHT);
    assert_int_equal(player_get_mark(world, player)->species, FROG);
}

static void test_selected_mark_survives_a_turn(void **)
{
    fixture_init_mechanics_game(&game, "f.@.r\n.....\n", HUMAN, PERK_NONE);
    fixture_tap_keys(&game, FLAGS_NEXT_MARK);
    fixture_tap_keys(&game, FLAG_DOWN | FLAG_RIGHT);
    assert_int_equal(player_get_mark(world, player)->species, FROG);
}

static void test_next_mark_flags_hop_without_selection(void **)
{
    fixture_init_mechanics_game(&game, "@r\n", HUMAN, PERK_NONE);
    world->mechanics.has_selection = false;
    fixture_tap_keys(&game, FLAGS_NEXT_MARK);
    assert_int_equal(player_get_body(world, player)->species, RAT);
}

static void test_daze_marks_its_victim(void **)
{
    fixture_init_mechanics_game(&game, "r@Z..\n", HUMAN, PERK_NONE);
    assert_int_equal(player_get_mark(world, player)->species, RAT);
    fixture_tap_keys(&game, FLAG_ACT);
    assert_int_equal(player_get_mark(world, player)->species, ZOMBIE);
}

static void test_next_mark_prefers_near_hosts_to_a_distant_ally(void **)
{
    fixture_init_mechanics_game(&game, "f@r.........b\n", HUMAN, PERK_RECALL);
    recruit_ally(world, player, fixture_get_actor(&game, 12, 0),
                 world->mechanics.recruit_mind);
    update_player_views(world);
    assert_int_equal(player_get_mark(world, player)->species, RAT);
    player_select_next_mark(world, player);
    assert_int_equal(player_get_mark(world, player)->species, FROG);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_daze_marks_its_victim),
        TEST(test_swap_marks_displaced_actor),
        TEST(test_faced_adjacent_actor_replaces_mark),
        TEST(test_next_mark_cycles_through_hosts_in_range),
        TEST(test_next_mark_skips_further_hosts_of_one_species),
        TEST(test_facing_a_gate_marks_a_host_that_passes_it),
        TEST(test_selected_mark_survives_a_turn),
        TEST(test_next_mark_flags_hop_without_selection),
        TEST(test_next_mark_prefers_near_hosts_to_a_distant_ally),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
