/* Tests the choice of quests and modifiers, and the level that each makes. */
#include "grid/flood_fill.h"
#include "mapgen/dungeon_route.h"
#include "mapgen/dungeon_tuning.h"
#include "support/dungeon_fixture.h"
#include "world/combat.h"
#include "world/mark.h"
#include "world/mechanics/flood.h"
#include "world/mechanics/seals.h"

#include "support/mechanics_test_case.h"

constexpr int DEPTH = 4;
constexpr int ANY = -1;

/* Generates the first level at DEPTH with `quest`, `modifier` and a seed from
 * `seed` on. Returns that seed. */
static uint64_t generate_level(int quest, int modifier, uint64_t seed)
{
    for (;; seed++) {
        const struct destination level =
            dungeon_choose_route(seed, (uint8_t[DUNGEON_DEPTHS]){}, DEPTH)
                .levels[DEPTH - 1];
        if ((int)level.quest == quest &&
            (modifier == ANY || (int)level.modifier == modifier))
            break;
    }
    game_free(&game);
    fixture_start_dungeon(&game, seed, DEPTH, "keyboard");
    return seed;
}

static void test_quests_differ_along_a_route_and_between_exits(void **)
{
    uint64_t seen_quests = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        struct random random = {seed};
        uint8_t themes[DUNGEON_DEPTHS] = {THEME_CELLARS};
        for (int depth = 1; depth < DUNGEON_DEPTHS - 1; depth++) {
            const struct route route =
                dungeon_choose_route(seed, themes, depth);
            for (int i = 0; i < route.exit_count; i++) {
                const struct destination exit = route.exits[i];
                assert_true(i || exit.quest != route.levels[depth - 1].quest);
                for (int j = 0; j < depth && (exit.quest == QUEST_RAID ||
                                              exit.quest == QUEST_DUEL ||
                                              route.exit_count == 1);
                     j++)
                    assert_int_not_equal(route.levels[j].quest, exit.quest);
                assert_true(i == 0 || exit.quest != route.exits[0].quest);
                assert_true(
                    depth < 2 ||
                    mask_has(dungeon_tuning.quests[exit.quest].modifiers,
                             exit.modifier));
                seen_quests |= BIT(exit.quest);
            }
            themes[depth] =
                (uint8_t)route
                    .exits[random_get_below(&random, route.exit_count)]
                    .theme;
        }
    }
    assert_int_equal(seen_quests, BIT(QUEST_COUNT) - 1);
}

static void test_each_modifier_changes_only_its_own_rule(void **)
{
    for (int modifier = MODIFIER_NONE + 1; modifier < MODIFIER_COUNT;
         modifier++) {
        generate_level(QUEST_GATES, modifier, 1);
        const struct species *species = world->rules.species;
        assert_int_equal(species[RAT].act.is_aimed,
                         modifier == MODIFIER_ARSENAL);
        assert_int_equal(world->mechanics.burnout_seconds,
                         modifier == MODIFIER_FEVER ? 11 : 40);
        assert_int_equal(species[ZOMBIE].move_ticks,
                         modifier == MODIFIER_FRENZY ? 3 : 8);
        assert_int_equal(species[ZOMBIE].is_strong,
                         modifier != MODIFIER_FRENZY);
        assert_int_equal(world->population[WRAITH],
                         modifier == MODIFIER_HAUNT ? 2 : 0);
        assert_int_equal(world->mechanics.has_loyalty,
                         modifier == MODIFIER_LEGION);
    }
}

static void test_each_quest_sets_only_its_own_obstacle(void **)
{
    for (int quest = 0; quest < QUEST_COUNT; quest++) {
        generate_level(quest, ANY, 1);
        assert_int_equal(world->mechanics.is_map_known, quest != QUEST_GATES);
        assert_int_equal(has_living_rival(world), quest == QUEST_DUEL);
        assert_int_equal(flood_get_lead(world, game.level.progress.entrance) <
                             WORLD_MAX_SIDE,
                         quest == QUEST_FLOOD);
        assert_int_equal(get_due_gem_count(world) > 0, quest == QUEST_RAID);
        assert_int_equal(get_due_defeat_count(world) > 0, quest == QUEST_SIEGE);
    }
}

static void test_any_body_can_pay_for_a_raid_and_leave_some_gems(void **)
{
    uint64_t seed = 0;
    for (int i = 0; i < 20; i++) {
        seed = generate_level(QUEST_RAID, ANY, seed + 1);
        struct flood_fill fill;
        flood_fill_init(&fill, &world->tiles, TILES_PASSABLE_BY_ALL,
                        CONNECTIVITY_ORTHOGONAL);
        flood_fill_component(
            &fill, grid_get_cell(&world->tiles, game.level.progress.entrance),
            INT32_MAX);
        int gem_count = 0;
        for (size_t cell = 0; cell < grid_get_cell_count(&world->tiles); cell++)
            gem_count +=
                fill.is_filled[cell] && world->tiles.cells[cell] == TILE_GEM;
        flood_fill_free(&fill);
        assert_in_range(get_due_gem_count(world), gem_count / 2, gem_count - 3);
    }
}

static void test_siege_reaches_a_player_who_waits(void **)
{
    uint64_t seed = 0;
    for (int i = 0; i < 10; i++) {
        seed = generate_level(QUEST_SIEGE, ANY, seed + 1);
        world->mechanics.burnout_seconds = 0;
        world_transform_actor(world, world_get_first_body(world), RAT);
        actor_set_mind(world_get_first_body(world),
                       game.registry.keyboard_index);
        while (!player->progress.hop_count &&
               player->progress.cause == CAUSE_NONE) {
            assert_in_range(world->tick, 0, 60 * TICKS_PER_SECOND);
            fixture_run_ticks(&game, 0, 1);
        }
    }
}

static void test_player_revives_ahead_of_the_flood(void **)
{
    generate_level(QUEST_FLOOD, ANY, 1);
    for (int i = world->actors.count - 1; i >= 0; i--)
        if (!world_is_player(world, &world->actors.items[i]))
            world_remove_actor(world, &world->actors.items[i]);
    while (world->nests.count)
        world_set_tile(world, world->nests.items[0].position, TILE_FLOOR);
    player->progress.lives = 3;
    while (player->progress.lives > 1) {
        const int life_count = player->progress.lives;
        while (player->progress.lives == life_count)
            fixture_run_ticks(&game, 0, 1);
        assert_in_range(
            flood_get_lead(world, world_get_first_body(world)->position), 10,
            WORLD_MAX_SIDE);
    }
    assert_int_equal(player->progress.cause, CAUSE_FLOOD);
}

static void test_only_a_player_kills_the_rival(void **)
{
    generate_level(QUEST_DUEL, ANY, 1);
    struct actor *rival = player_get_body(world, &world->players[1]);
    world->mechanics.has_mercy = false;
    apply_damage(world, rival, (struct attack){.species = ROBOT, .damage = 99});
    assert_int_not_equal(rival->health, 0);
    apply_damage(world, rival, make_attack(world_get_first_body(world), 99));
    assert_int_equal(rival->health, 0);
}

static void test_daze_suspends_backlash_of_the_rival(void **)
{
    generate_level(QUEST_DUEL, ANY, 1);
    struct actor *rival = player_get_body(world, &world->players[1]);
    world->players[1].progress.perks = BIT(PERK_BACKLASH);
    assert_true(has_active_backlash(world, rival));
    daze_actor(world, rival, 1);
    assert_false(has_active_backlash(world, rival));
}

static void test_ambush_does_not_enter_a_guard(void **)
{
    generate_level(QUEST_DUEL, ANY, 1);
    player->progress.perks = BIT(PERK_AMBUSH);
    int guard_count = 0;
    for (int i = 0; i < world->actors.count; i++) {
        const struct actor *actor = &world->actors.items[i];
        guard_count += actor_is_ally(world, actor);
        assert_int_equal(player_can_enter(world, player, actor),
                         !actor->player_number);
    }
    assert_int_equal(guard_count, 1);
}

static void test_gates_are_known_from_the_start(void **)
{
    generate_level(QUEST_GATES, ANY, 1);
    int distant_count = 0;
    for (int cell = 0; cell < (int)grid_get_cell_count(&world->tiles); cell++) {
        const int kind = player->remembered.cells[cell];
        distant_count +=
            !mask_has(TILES_PASSABLE_BY_ALL | BIT(TILE_WALL) | BIT(TILE_UNSEEN),
                      kind) &&
            !point_is_within(grid_get_position(&world->tiles, cell),
                             game.level.progress.entrance, 20);
    }
    assert_true(distant_count >=
                dungeon_tuning.depths[DEPTH - 1].size.zone_count);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_only_a_player_kills_the_rival),
        TEST(test_daze_suspends_backlash_of_the_rival),
        TEST(test_ambush_does_not_enter_a_guard),
        TEST(test_gates_are_known_from_the_start),
        TEST(test_quests_differ_along_a_route_and_between_exits),
        TEST(test_each_modifier_changes_only_its_own_rule),
        TEST(test_each_quest_sets_only_its_own_obstacle),
        TEST(test_any_body_can_pay_for_a_raid_and_leave_some_gems),
        TEST(test_siege_reaches_a_player_who_waits),
        TEST(test_player_revives_ahead_of_the_flood),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
