/* Tests that generated levels are solvable, and follow their depth and
 * difficulty. The optional arguments FIRST COUNT set the first seed and scale
 * the number of levels. */
#include "grid/flood_fill.h"
#include "level/hash.h"
#include "mapgen/dungeon_set_pieces.h"
#include "minds/solvability.h"
#include "support/dungeon_fixture.h"
#include "support/map_fixture.h"
#include "support/test.h"
#include "world/mechanics/burnout.h"

static uint64_t first_seed = 5000;
static int game_count = 12;

static void test_levels_are_solvable_and_gates_require_a_hop(void **)
{
    for (int i = 0; i < 32 * game_count; i++) {
        struct game game;
        struct world *world = &game.level.world;
        fixture_start_dungeon(&game, first_seed + (uint64_t)i / 8, i % 8 + 1,
                              "keyboard");
        const enum quest quest = game.level.progress.quest;
        for (int species = 0; species < world->rules.species_count; species++) {
            world_transform_actor(world, world_get_first_body(world), species);
            const struct solvability solvability =
                check_solvability(world, world->players);
            assert_true(solvability.is_solvable);
            /* At depth 1 the player's species is always human. */
            if ((i % 8 || species == HUMAN) && quest != QUEST_FLOOD)
                assert_int_equal(solvability.hop_count > 0,
                                 quest == QUEST_GATES && species != WRAITH);
        }
        const bool is_sealed =
            i % 8 == 7 || (quest != QUEST_GATES && quest != QUEST_FLOOD);
        assert_int_equal(
            world->tile_counts[is_sealed ? TILE_SEALED_EXIT : TILE_EXIT],
            i % 8 < 5 ? 2 : 1);
        assert_true(i % 8 ||
                    (world->tiles.width <= 80 && world->tiles.height <= 20));
        game_free(&game);
    }
}

static void test_fury_rises_at_depths_3_and_6(void **)
{
    for (int depth = 1; depth <= DUNGEON_DEPTHS; depth++) {
        struct game game;
        fixture_start_dungeon(&game, first_seed, depth, "keyboard");
        assert_int_equal(game.level.world.mechanics.fury,
                         (depth >= 3) + (depth >= 6));
        game_free(&game);
    }
}

static void test_difficulty_sets_lives_and_rival_perks(void **)
{
    for (int difficulty = 1; difficulty <= DIFFICULTY_MAX; difficulty++) {
        struct game game;
        const struct player *players = game.level.world.players;
        fixture_start_dungeon_request(
            &game,
            (struct dungeon_request){.seed = first_seed,
                                     .depth = DUNGEON_DEPTHS,
                                     .difficulty = difficulty},
            "keyboard");
        assert_int_equal(players[0].progress.lives, difficulty == 1   ? 3
                                                    : difficulty <= 4 ? 2
                                                                      : 1);
        assert_int_equal(__builtin_popcount(players[1].progress.perks),
                         difficulty == 1   ? 2
                         : difficulty <= 3 ? 3
                                           : 4);
        assert_int_equal(game.level.world.rules.species[ZOMBIE].move_ticks,
                         difficulty == 1   ? 8
                         : difficulty == 2 ? 7
                                           : 6);
        game_free(&game);
    }
}

/* Enough levels that an actor spawns on an exit which is then sealed. */
static void test_every_generated_level_loads_from_its_save(void **)
{
    for (int i = 0; i < 60 * DUNGEON_DEPTHS; i++) {
        struct game game;
        struct map_fixture resumed;
        fixture_start_dungeon(&game, 3565 + (uint64_t)i / DUNGEON_DEPTHS,
                              i % DUNGEON_DEPTHS + 1, "keyboard");
        char *save = serialize_level(&game, true);
        map_fixture_load_text(&resumed, save, nullptr);
        assert_int_equal(level_hash(&resumed.game.level),
                         level_hash(&game.level));
        free(save);
        game_free(&game);
        game_free(&resumed.game);
    }
}

/* Otherwise a player would have to leave the zone for a body that can fight,
 * and could not return in it. */
static void test_zone_of_rival_has_nest_of_shoving_species(void **)
{
    for (int i = 0; i < 4 * game_count; i++) {
        struct game game;
        const struct world *world = &game.level.world;
        fixture_start_dungeon(&game, first_seed + (uint64_t)i, DUNGEON_DEPTHS,
                              "keyboard");
        struct flood_fill fill;
        flood_fill_init(&fill, &world->tiles,
                        TILES_PASSABLE_BY_ALL | BIT(TILE_SEALED_EXIT),
                        CONNECTIVITY_ORTHOGONAL);
        flood_fill_component(
            &fill,
            grid_get_cell(&world->tiles,
                          fixture_find_position(world, TILE_SEALED_EXIT, 0)),
            INT32_MAX);
        bool has_nest = false;
        for (int j = 0; j < world->nests.count; j++) {
            const struct nest *nest = &world->nests.items[j];
            has_nest |=
                fill.is_filled[grid_get_cell(&world->tiles, nest->position)] &&
                (nest->species == HUMAN || nest->species == GOAT);
        }
        assert_true(has_nest);
        flood_fill_free(&fill);
        game_free(&game);
    }
}

static void test_rival_has_guards_and_no_burnout(void **)
{
    struct game game;
    const struct world *world = &game.level.world;
    fixture_start_dungeon(&game, first_seed, DUNGEON_DEPTHS, "keyboard");
    assert_true(world->players[1].is_rival);
    assert_int_equal(burnout_get_remaining_ticks(world, &world->players[1]),
                     BURNOUT_NEVER);
    int guard_count = 0;
    for (int i = 0; i < world->actors.count; i++)
        guard_count += actor_is_ally(world, &world->actors.items[i]);
    assert_int_equal(guard_count, 3);
    game_free(&game);
}

/* Otherwise a hop into a set piece could strand the player. */
static void test_every_host_of_a_set_piece_can_leave_it(void **)
{
    struct ruleset rules;
    ruleset_init(&rules);
    for (const struct set_piece *piece = set_pieces;
         piece < set_pieces + SET_PIECE_COUNT; piece++) {
        struct grid tiles;
        grid_init(&tiles, SLOT_WIDTH, SLOT_HEIGHT, TILE_FLOOR, TILE_WALL);
        room_carve_plan(
            &(struct carve_context){.rules = &rules, .tiles = &tiles},
            point_make(0, 0), piece->plan, false);
        for (int i = 0; i < ROOM_WIDTH * ROOM_HEIGHT; i++) {
            const char glyph = piece->plan[i / ROOM_WIDTH][i % ROOM_WIDTH];
            const int species = ruleset_find_species_by_glyph(
                &rules, glyph == '1' || glyph == '2'
                            ? piece->nest_species[glyph - '1']
                            : glyph);
            if (species < 0)
                continue;
            struct flood_fill fill;
            flood_fill_init(&fill, &tiles,
                            rules.species[species].passable_tiles,
                            CONNECTIVITY_ORTHOGONAL);
            flood_fill_component(&fill, grid_get_cell(&tiles, point_make(0, 0)),
                                 INT32_MAX);
            assert_true(fill.is_filled[grid_get_cell(
                &tiles, point_make(1 + i % ROOM_WIDTH, 1 + i / ROOM_WIDTH))]);
            flood_fill_free(&fill);
        }
        grid_free(&tiles);
    }
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_levels_are_solvable_and_gates_require_a_hop),
        cmocka_unit_test(test_fury_rises_at_depths_3_and_6),
        cmocka_unit_test(test_difficulty_sets_lives_and_rival_perks),
        cmocka_unit_test(test_every_generated_level_loads_from_its_save),
        cmocka_unit_test(test_zone_of_rival_has_nest_of_shoving_species),
        cmocka_unit_test(test_rival_has_guards_and_no_burnout),
        cmocka_unit_test(test_every_host_of_a_set_piece_can_leave_it),
    };
    if (argc == 3) {
        first_seed = strtoull(argv[1], nullptr, 10);
        game_count = (int)strtol(argv[2], nullptr, 10);
    }
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
