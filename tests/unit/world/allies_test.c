/* Tests of allies and the spare minds on small maps. */
#include "level/snapshot.h"
#include "world/fog.h"
#include "world/mechanics/allies.h"
#include "world/spirit.h"

#include "support/mechanics_test_case.h"

static void test_old_body_is_ally_until_timeout(void **)
{
    fixture_init_mechanics_game(&game, "@r\n", ROBOT, PERK_NONE);
    fixture_set_spare_mind(&game, "guard");
    fixture_tap_keys(&game, FLAG_HOP);
    fixture_run_ticks(&game, 0, (ALLY_SECONDS - 2) * TICKS_PER_SECOND);
    assert_true(actor_is_ally(world, fixture_get_actor(&game, 0, 0)));
    assert_int_equal(fixture_get_actor(&game, 0, 0)->mind,
                     player->progress.spare_mind);
    assert_ptr_equal(player_get_mark(world, player),
                     fixture_get_actor(&game, 0, 0));
    fixture_run_ticks(&game, 0, 2 * TICKS_PER_SECOND);
    assert_int_equal(fixture_get_actor(&game, 0, 0)->player_number, NO_PLAYER);
    assert_int_equal(fixture_get_actor(&game, 0, 0)->mind,
                     world->species_minds[ROBOT]);
    assert_null(player_get_mark(world, player));
}

static void test_player_swaps_with_ally_instead_of_striking(void **)
{
    fixture_init_mechanics_game(&game, "@h\n", ZOMBIE, PERK_NONE);
    fixture_set_spare_mind(&game, "guard");
    fixture_tap_keys(&game, FLAG_HOP);
    fixture_tap_keys(&game, FLAG_LEFT);
    fixture_assert_map(&game, "@Z\n");
    fixture_run_ticks(&game, 0, 100);
    assert_int_equal(fixture_get_actor(&game, 0, 0)->health, 6);
    assert_int_equal(fixture_get_actor(&game, 1, 0)->health, 6);
    assert_true(
        spatial_index_contains(&world->actor_index, ZOMBIE, point_make(1, 0)));
}

static void test_bitten_actor_becomes_ally(void **)
{
    fixture_init_mechanics_game(&game, "@h\n", ZOMBIE, PERK_NONE);
    fixture_tap_keys(&game, FLAG_ACT);
    fixture_assert_map(&game, "@Z\n");
    assert_true(actor_is_ally(world, fixture_get_actor(&game, 1, 0)));
    assert_int_equal(fixture_get_actor(&game, 1, 0)->mind,
                     world->mechanics.recruit_mind);
}

static void test_free_jump_reaches_distant_ally(void **)
{
    for (int is_charged = 0; is_charged < 2; is_charged++) {
        fixture_init_mechanics_game(&game, "@M#.....r#>\n", HUMAN, PERK_NONE);
        recruit_ally(world, player, fixture_get_actor(&game, 8, 0),
                     world->mechanics.recruit_mind);
        fixture_get_actor(&game, 0, 0)->health = 2;
        player->hop_ready_tick = is_charged ? 0 : 10;
        fixture_run_heavy_attack(&game);
        assert_int_equal(world_is_player(world, fixture_get_actor(&game, 8, 0)),
                         is_charged);
        game_free(&game);
    }
}

static void test_snapshot_restores_ally_view(void **)
{
    fixture_init_mechanics_game(&game, "@r_.......\n", HUMAN, PERK_RECALL);
    fixture_tap_keys(&game, FLAG_HOP);
    fixture_run_ticks(&game, FLAG_RIGHT, HOP_COOLDOWN_TICKS);
    struct snapshot *snapshot = snapshot_create(&game.level);
    snapshot_restore(snapshot, &game.level);
    free(snapshot);
    assert_false(fov_contains(&player->fov, point_make(0, 0)));
    assert_true(player_can_see(player, point_make(0, 0)));
}

static void test_follow_in_harmless_body_intercepts_threat(void **)
{
    fixture_init_mechanics_game(&game, "@r..w\n.....\n", FROG, PERK_NONE);
    fixture_set_spare_mind(&game, "follow");
    fixture_tap_keys(&game, FLAG_HOP);
    fixture_run_ticks(&game, 0, TICKS_PER_SECOND);
    assert_int_equal(world->population[WASP], 0);
}

/* The player hops from a body of `species` into the rat, and then holds `keys`
 * for `ticks` ticks. */
static void run_spare_mind(const char *mind, const char *rows, int species,
                           unsigned keys, int ticks)
{
    fixture_init_mechanics_game(&game, rows, species, PERK_NONE);
    fixture_set_spare_mind(&game, mind);
    fixture_tap_keys(&game, FLAG_HOP);
    fixture_run_ticks(&game, keys, ticks);
    fixture_run_ticks(&game, 0, 5 * TICKS_PER_SECOND);
}

static void test_echo_repeats_each_step(void **)
{
    run_spare_mind("echo", "@.....\nr.....\n", RAT, FLAG_RIGHT, 9);
    fixture_assert_map(&game, "...r..\n...@..\n");
}

static void test_follow_paths_around_obstacle(void **)
{
    run_spare_mind("follow", "@r_....\n..#....\n.......\n", HUMAN, FLAG_RIGHT,
                   15);
    assert_true(point_is_within(player_get_mark(world, player)->position,
                                point_make(6, 0), 2));
}

static void test_guard_fires_through_player(void **)
{
    run_spare_mind("guard", "@r..Z\n", ROBOT, 0, 0);
    fixture_assert_map(&game, "R@...\n");
    assert_int_equal(fixture_get_actor(&game, 1, 0)->health, 3);
}

static void test_bolt_of_ally_is_not_attributed_to_player(void **)
{
    fixture_init_mechanics_game(&game, "@r..Z\n", ROBOT, PERK_NONE);
    fixture_set_spare_mind(&game, "guard");
    fixture_tap_keys(&game, FLAG_HOP);
    while (!world_has_event(world, EVENT_HIT) && world->tick < 100)
        fixture_run_ticks(&game, 0, 1);
    assert_true(world_has_event(world, EVENT_HIT));
    for (int i = 0; i < world->events.count; i++)
        assert_int_equal(world->events.items[i].subject_player, NO_PLAYER);
}

static void test_free_jump_prefers_permanent_ally_and_needs_no_charge(void **)
{
    for (int is_charged = 0; is_charged < 2; is_charged++) {
        fixture_init_mechanics_game(&game, "@M.f#....r#>\n", HUMAN, PERK_NONE);
        struct actor *ally = fixture_get_actor(&game, 9, 0);
        recruit_ally(world, player, ally, world->mechanics.recruit_mind);
        ally->ally_seconds = 0;
        fixture_get_actor(&game, 0, 0)->health = 2;
        player->hop_ready_tick = is_charged ? 0 : 10;
        fixture_run_heavy_attack(&game);
        assert_true(world_is_player(world, fixture_get_actor(&game, 9, 0)));
        game_free(&game);
    }
}

static void test_lure_runs_ahead(void **)
{
    run_spare_mind("lure", "@r........\n..........\n", HUMAN, FLAG_RIGHT, 1);
    assert_int_equal(player_get_mark(world, player)->position.x, 6);
}

static void test_fetch_collects_reachable_gems(void **)
{
    run_spare_mind("fetch", "*#*...@r#>\n", HUMAN, 0, 0);
    assert_int_equal(player->progress.gem_count, 1);
    fixture_assert_map(&game, "*#...h.@#>\n");
}

static void test_scout_reveals_unseen_cells(void **)
{
    fixture_init_mechanics_game(&game, "*....................@r\n", HUMAN,
                                PERK_NONE);
    fog_enable(world);
    fixture_set_spare_mind(&game, "scout");
    fixture_tap_keys(&game, FLAG_HOP);
    assert_int_equal(grid_get_kind(&player->remembered, point_make(0, 0)),
                     TILE_UNSEEN);
    fixture_run_ticks(&game, 0, 2 * TICKS_PER_SECOND);
    assert_int_equal(grid_get_kind(&player->remembered, point_make(0, 0)),
                     TILE_GEM);
}

static void test_loyalty_makes_old_body_a_permanent_ally(void **)
{
    fixture_init_mechanics_game(&game, "@.r\n", HUMAN, PERK_NONE);
    world->mechanics.has_loyalty = true;
    fixture_tap_keys(&game, FLAG_HOP);
    fixture_run_ticks(&game, 0, 3 * ALLY_SECONDS * TICKS_PER_SECOND);
    assert_true(actor_is_ally(world, fixture_get_actor(&game, 0, 0)));
}

static void test_ally_steps_aside_from_the_mouth_of_a_hole(void **)
{
    fixture_init_mechanics_game(&game, "@_h.\n", RAT, PERK_NONE);
    recruit_ally(world, player, fixture_get_actor(&game, 2, 0),
                 world->mechanics.recruit_mind);
    fixture_tap_keys(&game, FLAG_RIGHT);
    fixture_tap_keys(&game, FLAG_RIGHT);
    fixture_assert_map(&game, "._@h\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_old_body_is_ally_until_timeout),
        TEST(test_player_swaps_with_ally_instead_of_striking),
        TEST(test_bitten_actor_becomes_ally),
        TEST(test_free_jump_reaches_distant_ally),
        TEST(test_snapshot_restores_ally_view),
        TEST(test_follow_in_harmless_body_intercepts_threat),
        TEST(test_echo_repeats_each_step),
        TEST(test_follow_paths_around_obstacle),
        TEST(test_guard_fires_through_player),
        TEST(test_bolt_of_ally_is_not_attributed_to_player),
        TEST(test_free_jump_prefers_permanent_ally_and_needs_no_charge),
        TEST(test_lure_runs_ahead),
        TEST(test_fetch_collects_reachable_gems),
        TEST(test_scout_reveals_unseen_cells),
        TEST(test_loyalty_makes_old_body_a_permanent_ally),
        TEST(test_ally_steps_aside_from_the_mouth_of_a_hole),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
