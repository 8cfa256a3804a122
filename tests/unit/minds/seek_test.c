/* Tests of the seek mind and its distance tables, on small and generated maps.
 */
#include "base/text.h"
#include "game/command.h"
#include "level/hash.h"
#include "level/snapshot.h"
#include "support/map_fixture.h"
#include "support/state_checks.h"
#include "support/test.h"

constexpr int MAX_TICKS = 3 * SEEK_STUCK_TICKS;
constexpr int SIDE = 20;

static struct map_fixture fixture;
static struct game *const game = &fixture.game;
static struct world *const world = &fixture.game.level.world;

static void load_world(const char *directives, const char *grid)
{
    char text[4096] = "";
    text_append(text, sizeof text,
                "bodyhop 1\nplayer none\nmind human=seek\nwin goals\n%s\n"
                "grid\n%send\n",
                directives, grid);
    map_fixture_load_text(&fixture, text, "seed 1");
}

static void run_ticks(int count)
{
    for (int i = 0; i < count && !game->level.progress.outcome; i++)
        assert_int_equal(game_tick(game, make_player_keys(0, 0)), TICK_DONE);
}

static void assert_outcome(const char *directives, const char *grid,
                           int expected_outcome)
{
    load_world(directives, grid);
    run_ticks(MAX_TICKS);
    assert_int_equal(game->level.progress.outcome, expected_outcome);
    game_free(game);
}

/* Loads a map with isolated walls and `count` humans and rats, each with the
 * next actor's cell as its goal. */
static void load_crowd(uint64_t seed, int count)
{
    struct random random = {seed};
    char grid[SIDE * (SIDE + 1) + 1] = "";
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            text_append(grid, sizeof grid, "%c%s",
                        x % 2 && y % 2 && random_get_below(&random, 2) ? '#'
                                                                       : '.',
                        x == SIDE - 1 ? "\n" : "");
    load_world("mind rat=seek", grid);
    world->seed = seed;
    while (world->actors.count < count) {
        const int cell = random_get_below(&random, SIDE * SIDE);
        const struct point position = point_make(cell % SIDE, cell / SIDE);
        if (world_can_place(world, HUMAN, position))
            world_add_actor(world, world->actors.count % 4 ? HUMAN : RAT,
                            position);
    }
    for (int i = 0; i < count; i++)
        actor_set_goal(world, &world->actors.items[i],
                       world->actors.items[(i + 1) % count].position);
}

static void test_sparse_field_equals_full_field(void **)
{
    load_crowd(1, 40);
    const uint64_t passable = world->rules.species[HUMAN].passable_tiles;
    for (int i = 0; i < world->actors.count; i++) {
        const struct trip trip = world->trips.items[i];
        struct distance_field full = {};
        struct sparse_field sparse;
        distance_field_start(&full, &world->tiles,
                             (struct movement_mask){passable, 0}, 0,
                             grid_get_cell(&world->tiles, trip.goal));
        sparse_field_init(&sparse, &world->tiles, passable, 0, trip.origin);
        sparse_field_add_source(&sparse, trip.goal);
        for (int cell = 0; cell < SIDE * SIDE; cell++) {
            const struct point position = point_make(cell % SIDE, cell / SIDE);
            assert_int_equal(
                sparse_field_get(&sparse, position),
                distance_field_get(
                    &full, grid_get_cell(&world->tiles, position), UINT32_MAX));
        }
        distance_field_free(&full);
        sparse_field_free(&sparse);
    }
    game_free(game);
}

static void test_single_actor_cost_equals_bound(void **)
{
    load_world("actor human 0,0 goal=6,0", "...#...\n...#...\n.......\n");
    run_ticks(MAX_TICKS);
    const struct trip_costs costs =
        compute_trip_costs(&game->mind_cache.seek.tables, world);
    assert_int_equal(costs.bound, (4 * LENGTH_DIAGONAL + 2 * LENGTH_STRAIGHT) *
                                      world->rules.species[HUMAN].move_ticks /
                                      LENGTH_STRAIGHT);
    assert_int_equal(costs.cost, costs.bound);
    game_free(game);
}

/* The start tick exceeds 255, so that a stored tick needs its high byte. */
static void test_rule_mind_as_seek_adds_no_noise_before_first_jam(void **)
{
    load_world("mind rat=dormant\nrule m -> as=seek state=5\n"
               "actor human 0,0 goal=6,0 mind=m\nclock tick=256",
               "...r...\n");
    run_ticks(200);
    assert_int_equal(world->statistics.move_count, 2);
    game_free(game);
}

static void test_actors_swap_at_junction_before_first_jam(void **)
{
    load_world("actor human 5,0 goal=6,0\nactor human 6,0 goal=5,0",
               ".......\n#.#####\n");
    run_ticks(20 * world->rules.species[HUMAN].move_ticks);
    assert_int_equal(game->level.progress.outcome, OUTCOME_WON);
    game_free(game);
}

static void test_actor_off_its_goal_longest_moves_first(void **)
{
    /* The older trip loses both tie-breaks: the length and the id. */
    load_world("actor human 2,0\nactor human 0,1 goal=3,1",
               "##.#\n....\n##.#\n");
    const uint32_t expected_id =
        world_get_actor_at(world, point_make(0, 1))->id;
    run_ticks(world->rules.species[HUMAN].move_ticks);
    actor_set_goal(world, world_get_actor_at(world, point_make(2, 0)),
                   point_make(2, 2));
    run_ticks(1);
    assert_int_equal(world_get_actor_at(world, point_make(2, 1))->id,
                     expected_id);
    game_free(game);
}

static void test_actor_detours_around_foreign_actors(void **)
{
    assert_outcome("mind rat=dormant\nactor human 0,2 goal=6,2",
                   ".......\n.rrr...\n...r...\n.rrr...\n...r...\n",
                   OUTCOME_WON);
}

static void test_actor_avoids_exit_that_it_does_not_seek(void **)
{
    assert_outcome("exits all\nactor human 0,0 goal=4,0", "..>..\n.....\n",
                   OUTCOME_WON);
}

static void test_impossible_crowds_end_as_stuck(void **)
{
    assert_outcome("actor human 0,0 goal=4,0\nactor human 4,0 goal=0,0",
                   ".....\n", OUTCOME_STUCK);
    assert_outcome("actor human 0,0 goal=4,0", "..#..\n", OUTCOME_STUCK);
    assert_outcome("actor human 0,0 goal=2,0\nactor human 4,0 goal=2,0",
                   ".....\n.....\n", OUTCOME_STUCK);
}

static void test_terrain_change_invalidates_tables(void **)
{
    load_world("actor human 0,0 goal=6,0", ".......\n.#####.\n.......\n");
    run_ticks(3);
    world_set_tile(world, point_make(4, 0), TILE_WALL);
    run_ticks(MAX_TICKS);
    assert_int_equal(game->level.progress.outcome, OUTCOME_WON);
    game_free(game);
}

static void test_mixed_crowds_arrive_without_a_collision(void **)
{
    for (uint64_t seed = 1; seed <= 4; seed++) {
        load_crowd(seed, 100);
        run_ticks(MAX_TICKS);
        assert_int_equal(game->level.progress.outcome, OUTCOME_WON);
        assert_int_equal(world->statistics.move_count,
                         world->statistics.action_count);
        assert_indexes_consistent(world);
        game_free(game);
    }
}

static void shuffle_actors(void)
{
    struct random random = {(uint64_t)world->tick};
    for (int i = 1; i < world->actors.count; i++)
        world_swap_actors(world, i, random_get_below(&random, i + 1));
}

static void reload_written_world(void)
{
    char *text = serialize_level(game, false);
    game_free(game);
    map_fixture_load_text(&fixture, text, nullptr);
    free(text);
}

static void restore_new_snapshot(void)
{
    struct snapshot *snapshot = snapshot_create(&game->level);
    snapshot_restore(snapshot, &game->level);
    game_notify_changed(game);
    free(snapshot);
}

static void limit_table_memory(void)
{
    constexpr size_t LIMIT = 100'000;
    struct goal_tables *tables = &game->mind_cache.seek.tables;
    assert_true(!tables->byte_limit || tables->byte_count < LIMIT + 10'000);
    tables->byte_limit = LIMIT;
}

/* Returns the hash of a run that calls `perturb`, if any, every 11 ticks. */
static uint64_t hash_perturbed_run(bool renews_goals, void (*perturb)(void))
{
    load_crowd(5, 100);
    world->crowd_rules.renews_goals = renews_goals;
    for (int i = 0; i < 20; i++) {
        run_ticks(11);
        if (perturb)
            perturb();
    }
    assert_int_equal(world->statistics.delivery_count > 0, renews_goals);
    const uint64_t hash = level_hash(&game->level);
    game_free(game);
    return hash;
}

static void test_order_files_and_caches_do_not_change_results(void **)
{
    void (*const perturbations[])(void) = {shuffle_actors, reload_written_world,
                                           restore_new_snapshot,
                                           limit_table_memory};
    for (int renews_goals = 0; renews_goals < 2; renews_goals++) {
        const uint64_t expected = hash_perturbed_run(renews_goals, nullptr);
        for (int i = 0; i < COUNT_OF(perturbations); i++)
            assert_int_equal(hash_perturbed_run(renews_goals, perturbations[i]),
                             expected);
    }
}

static void test_set_goal_command_requires_passable_cell(void **)
{
    load_world("mind human=wander", "r.h....#\nr.......\n");
    struct command command = {.kind = COMMAND_SET_GOAL,
                              .actor_id = world->actors.items[0].id,
                              .position = {7, 0},
                              .scope = EDIT_SCOPE_SPECIES};
    assert_false(command_apply(game, command, &fixture.error));
    assert_int_equal(trips_count(world).total, 0);
    command.position.x = 6;
    command_apply_valid(game, command);
    assert_int_equal(trips_count(world).total, 2);
    world_remove_actor(world, world_get_actor_at(world, point_make(2, 0)));
    run_ticks(100);
    for (int i = 0; i < world->actors.count; i++)
        assert_true(point_is_within(world->actors.items[i].position,
                                    command.position, 1));
    game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_sparse_field_equals_full_field),
        cmocka_unit_test(test_single_actor_cost_equals_bound),
        cmocka_unit_test(test_rule_mind_as_seek_adds_no_noise_before_first_jam),
        cmocka_unit_test(test_actors_swap_at_junction_before_first_jam),
        cmocka_unit_test(test_actor_off_its_goal_longest_moves_first),
        cmocka_unit_test(test_actor_detours_around_foreign_actors),
        cmocka_unit_test(test_actor_avoids_exit_that_it_does_not_seek),
        cmocka_unit_test(test_impossible_crowds_end_as_stuck),
        cmocka_unit_test(test_terrain_change_invalidates_tables),
        cmocka_unit_test(test_mixed_crowds_arrive_without_a_collision),
        cmocka_unit_test(test_order_files_and_caches_do_not_change_results),
        cmocka_unit_test(test_set_goal_command_requires_passable_cell),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
