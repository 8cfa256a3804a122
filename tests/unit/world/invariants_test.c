/* Property tests of the step on seeded random maps. */
#include "level/hash.h"
#include "support/map_fixture.h"
#include "support/state_checks.h"
#include "support/test.h"
#include "support/world_fixture.h"
#include "world/fog.h"
#include "world/spirit.h"

constexpr int WIDTH = 30;
constexpr int HEIGHT = 14;
constexpr int SEED_COUNT = 80;
constexpr int TICK_COUNT = 200;

static void set_random_flags(const struct mind_batch *batch)
{
    for (int i = 0; i < batch->count; i++) {
        struct actor *actor = &batch->actors[batch->indexes[i]];
        const uint64_t random_bits = get_random_bits(batch->world, actor);
        actor->flags =
            (uint8_t)(random_bits &
                      (random_bits >> 8 & 7 ? FLAGS_MOVE : FLAGS_ALL));
    }
}

/* Sets the player count. Each added player enters an existing actor, under the
 * pilot or the mind of that actor. */
static void set_players(struct game *game, int player_count)
{
    struct world *world = &game->level.world;
    world_set_player_count(world, player_count);
    for (int i = 1; i < player_count; i++) {
        assert_in_range(i, 1, world->actors.count - 1);
        struct actor *host = &world->actors.items[i];
        const int mind = i % 2 ? game->registry.pilot_index : host->mind;
        level_enter_host(&game->level, &world->players[i], host, mind);
    }
}

/* Enables every optional rule, and gives each player random perks, a spare mind
 * below `mind_count`, and a team. */
static void enable_mechanics(struct world *world, struct random *random,
                             int mind_count)
{
    world->mechanics = (struct mechanics){.burnout_seconds = 3,
                                          .has_hazards = true,
                                          .has_selection = true,
                                          .has_mercy = true,
                                          .recruit_mind = (uint8_t)mind_count};
    for (int i = 0; i < world->player_count; i++) {
        struct player *player = &world->players[i];
        player->progress.perks =
            (uint32_t)random_get_below(random, 1 << PERK_COUNT);
        player->progress.spare_mind =
            (uint8_t)random_get_below(random, mind_count);
        player->team = (uint8_t)(i % 5);
        player->is_rival = i % 4 == 3;
    }
}

/* Initializes `game` with random tiles, species and minds from `seed`. */
static void init_random_game(struct game *game, uint64_t seed)
{
    struct random random = {seed};
    char rows[HEIGHT * (WIDTH + 1) + 1] = "";
    const int density_percent = random_get_between(&random, 10, 85);
    for (int i = 0; i < COUNT_OF(rows) - 1; i++) {
        const int percentile = random_get_below(&random, 100);
        const int kind =
            random_get_below(&random, get_builtin_rules()->tile_count);
        const int species = random_get_below(
            &random, seed % 2 ? get_builtin_rules()->species_count : 3);
        rows[i] = '.';
        if (percentile < density_percent)
            rows[i] = get_builtin_rules()->species[species].glyph;
        else if (percentile > 85 && kind != TILE_EXIT &&
                 kind != TILE_SEALED_EXIT && kind != TILE_GEM)
            rows[i] = get_builtin_rules()->tiles[kind].glyph;
        if (i % (WIDTH + 1) == WIDTH)
            rows[i] = '\n';
    }
    rows[0] = PLAYER_GLYPH;
    fixture_init_game(game, rows, nullptr);
    struct world *world = &game->level.world;
    const int random_mind = registry_add_mind(
        &game->registry,
        (struct mind){.name = "any", .run_batch = set_random_flags});
    world->seed = seed;
    world->ecology.is_enabled = seed % 3 == 0;
    for (int i = 0; i < world->actors.count; i++) {
        const int mind_index = random_get_below(&random, 2 * random_mind);
        actor_set_mind(&world->actors.items[i],
                       mind_index < random_mind ? mind_index : random_mind);
    }
    set_players(game, (int[]){1, 0, 1, PLAYER_MAX, PLAYER_MAX}[seed % 5]);
    if (seed >= SEED_COUNT / 2)
        enable_mechanics(world, &random, random_mind);
    if (seed % 4 == 0)
        fog_enable(world);
    game_notify_changed(game);
}

/* Asserts that no two of the `count` actors in `before` exchanged cells. Skips
 * dazed and acting actors, which other rules can move. */
static void assert_no_swap(const struct world *world,
                           const struct actor *before, int count)
{
    uint32_t previous_ids[HEIGHT][WIDTH] = {};
    for (int i = 0; i < count; i++)
        if (!(before[i].flags & FLAG_ACT))
            previous_ids[before[i].position.y][before[i].position.x] =
                before[i].id;
    for (int i = 0; i < count; i++) {
        const struct actor *current = world_find_by_id(world, before[i].id);
        const struct actor *other =
            world_get_actor_at(world, before[i].position);
        /* A player swaps with its ally, which only optional rules create. */
        if (current && other && other != current &&
            !(world->mechanics.has_mercy && (world_is_player(world, current) ||
                                             world_is_player(world, other))) &&
            current->state != STATE_DAZED && !(current->flags & FLAG_ACT))
            assert_int_not_equal(
                previous_ids[current->position.y][current->position.x],
                other->id);
    }
}

static void test_actors_occupy_distinct_passable_cells_and_never_swap(void **)
{
    for (uint64_t seed = 0; seed < SEED_COUNT; seed++) {
        struct game game;
        const struct world *world = &game.level.world;
        init_random_game(&game, seed);
        for (int tick = 0; tick < TICK_COUNT; tick++) {
            struct actor before[WIDTH * HEIGHT];
            const int count = world->actors.count;
            for (int i = 0; i < count; i++)
                before[i] = world->actors.items[i];
            fixture_run_tick(
                &game, make_player_keys(0, (unsigned)tick / 8 & FLAGS_ALL));
            assert_indexes_consistent(world);
            assert_no_swap(world, before, count);
        }
        assert_true(world->statistics.move_count > 0);
        game_free(&game);
    }
}

static void shuffle_actors(struct world *world, struct random *random)
{
    for (int i = 1; i < world->actors.count; i++)
        world_swap_actors(world, i, random_get_below(random, i + 1));
}

/* Runs two equal games, and shuffles the actors of the second before each tick.
 * Frees both. */
static void assert_order_is_irrelevant(struct game *reference,
                                       struct game *shuffled, int tick_count)
{
    struct random random = {reference->level.world.seed};
    for (int tick = 0; tick < tick_count; tick++) {
        const uint64_t before = level_hash(&reference->level);
        const struct player_keys keys =
            make_player_keys(0, (unsigned)tick & FLAGS_ALL);
        shuffle_actors(&shuffled->level.world, &random);
        game_notify_changed(shuffled);
        fixture_run_tick(reference, keys);
        fixture_run_tick(shuffled, keys);
        assert_int_equal(level_hash(&reference->level),
                         level_hash(&shuffled->level));
        assert_int_not_equal(level_hash(&reference->level), before);
    }
    assert_indexes_consistent(&shuffled->level.world);
    game_free(reference);
    game_free(shuffled);
}

static void test_actor_order_does_not_affect_hash(void **)
{
    for (uint64_t seed = 0; seed < SEED_COUNT; seed++) {
        struct game reference;
        struct game shuffled;
        init_random_game(&reference, seed);
        init_random_game(&shuffled, seed);
        assert_order_is_irrelevant(&reference, &shuffled, TICK_COUNT);
    }
}

/* The step processes this many moves in several chunks. */
static void test_actor_order_does_not_affect_large_crowd(void **)
{
    static struct map_fixture fixtures[2];
    for (int i = 0; i < COUNT_OF(fixtures); i++)
        map_fixture_load_text(
            &fixtures[i], "bodyhop 1\nmaze 161,161\nend\n",
            "seed 1 spawn rat=7000 spawn zombie=500 mind all=wander");
    assert_order_is_irrelevant(&fixtures[0].game, &fixtures[1].game, 12);
}

static void test_chain_moves_in_one_tick_in_any_order(void **)
{
    for (uint64_t seed = 0; seed < SEED_COUNT; seed++) {
        struct random random = {seed};
        struct game game;
        fixture_init_game(&game, "rhbfrr@hbrfh.\n", "keyboard");
        shuffle_actors(&game.level.world, &random);
        fixture_run_tick(&game, make_player_keys(0, FLAG_RIGHT));
        fixture_assert_map(&game, ".rhbfrr@hbrfh\n");
        game_free(&game);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            test_actors_occupy_distinct_passable_cells_and_never_swap),
        cmocka_unit_test(test_actor_order_does_not_affect_hash),
        cmocka_unit_test(test_actor_order_does_not_affect_large_crowd),
        cmocka_unit_test(test_chain_moves_in_one_tick_in_any_order),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
