/* Tests of world files: parsing, round trips and error messages. */
#include "base/text.h"
#include "level/hash.h"
#include "support/map_fixture.h"
#include "support/test.h"
#include "support/world_fixture.h"

#include <stdio.h>
#include <string.h>

#define GRID "grid\n#######\n#@.r._#\n#.&..>#\n#######\nend\n"
#define WORLD(lines) "bodyhop 1\n" lines "\n" GRID

static struct map_fixture fixture;
static struct game *const game = &fixture.game;
static struct world *const world = &fixture.game.level.world;

static const char *get_mind_name_at(int x, int y)
{
    return game->registry
        .minds[world_get_actor_at(world, point_make(x, y))->mind]
        .name;
}

static void overwrite_substring(char *text, const char *pattern,
                                const char *replacement)
{
    char *match = strstr(text, pattern);
    assert_non_null(match);
    for (; *replacement; replacement++)
        *match++ = *replacement;
}

static void test_authoring_directives_are_applied(void **)
{
    map_fixture_load_text(
        &fixture,
        "; before\r\n  bodyhop 1\r\n  ; inside\r\n  actor robot 4,1 mind=ai-4 "
        "health=3 facing=NW\r\n"
        "  title The \033[1mpantry\n  hint 1,000 rats? No.\n  hint Go.\n  "
        "label 4,1 ai-4\n"
        "  mind rat=sway\n  mind player=march\n  legend x=rat\n  seed 7\n  "
        "fog\n"
        "  actor frog 1,1\n  under grass 3,1\n  actor rat 2,1 mind=wander\n"
        "  grid\n   ####\n  #@xr.\n  end\n; after\n",
        nullptr);
    fixture_assert_map(game, ".####\n#@rrR\n");
    assert_string_equal(game->level.title, "The ?[1mpantry");
    assert_int_equal(game->level.annotations.count, 3);
    assert_true(point_is_equal(game->level.annotations.items[0].position,
                               point_make(1, 0)));
    assert_false(point_is_valid(game->level.annotations.items[1].position));
    assert_int_equal(game->level.annotations.items[2].kind, ANNOTATION_LABEL);
    assert_string_equal(get_mind_name_at(1, 1), "march");
    assert_string_equal(get_mind_name_at(2, 1), "wander");
    assert_string_equal(get_mind_name_at(3, 1), "sway");
    assert_string_equal(get_mind_name_at(4, 1), "slide");
    assert_int_equal(world_get_first_body(world)->species, FROG);
    assert_int_equal(world_get_actor_at(world, point_make(4, 1))->health, 3);
    assert_int_equal(world_get_actor_at(world, point_make(4, 1))->facing,
                     NORTH_WEST);
    assert_int_equal(grid_get_kind(&world->tiles, point_make(3, 1)),
                     TILE_GRASS);
    assert_true(world->has_fog && world->seed == 7 && fixture.report.has_seed);
    assert_int_equal(fixture.report.player_minds[0],
                     registry_find_mind(&game->registry, "march"));
    game_free(game);
}

static void test_options_override_file_settings(void **)
{
    map_fixture_load_text(
        &fixture,
        WORLD("seed 7\nmind all=sway\nactor rat 3,1 mind=march\nspawn bird=3\n"
              "legend _=gas\nstart 0,0\nactor frog 4,2"),
        "seed 8 mind rat=slide spawn bird=0 legend _=water start 2,1");
    fixture_assert_map(game, "#######\n#.@r.~#\n#.&.f>#\n#######\n");
    assert_true(world->seed == 8);
    assert_string_equal(get_mind_name_at(3, 1), "slide");
    assert_string_equal(get_mind_name_at(4, 2), "sway");
    assert_string_equal(get_mind_name_at(2, 1), "keyboard");
    assert_int_equal(world->nests.items[0].species, RAT);
    game_free(game);
}

static void test_diet_applies_before_spawn_and_energy_is_randomized(void **)
{
    int32_t min = INT32_MAX;
    int32_t max = 0;
    map_fixture_load_text(&fixture,
                          "bodyhop 1\nspawn rat=60\nmaze 21,21\ndiet rat "
                          "energy=9000\necology regrow=5\nend",
                          nullptr);
    for (int i = 1; i < world->actors.count; i++) {
        const int32_t starvation_tick =
            world->cold_fields.items[i].starvation_tick;
        min = starvation_tick < min ? starvation_tick : min;
        max = starvation_tick > max ? starvation_tick : max;
    }
    assert_true(world->ecology.is_enabled && world->ecology.regrow_ticks == 5);
    assert_in_range(min, 4500, 6000);
    assert_in_range(max, 12000, 13500);
    game_free(game);
}

static void test_level_directive_matches_level_option(void **)
{
    map_fixture_load_map(&fixture, nullptr, "level 3 seed 5 spawn rat=2");
    const uint64_t hash = level_hash(&game->level);
    assert_int_equal(game->level.progress.last_depth, 3);
    game_free(game);
    map_fixture_load_text(
        &fixture, "bodyhop 1\nlevel 3\nseed 5\nspawn rat=2\nend", nullptr);
    assert_true(level_hash(&game->level) == hash);
    game_free(game);
}

static void test_nest_without_species_spawns_nothing(void **)
{
    map_fixture_load_text(
        &fixture, "bodyhop 1\nnest 1,0 species=none brood=9\ngrid\n@&.\nend",
        nullptr);
    fixture_run_ticks(game, 0, 20 * TICKS_PER_SECOND);
    fixture_assert_map(game, "@&.\n");
    game_free(game);
}

static void test_actor_with_id_needs_no_grid_glyph(void **)
{
    map_fixture_load_text(
        &fixture, WORLD("clock last-id=9\nactor rat 2,1 id=5"), nullptr);
    assert_non_null(world_find_by_id(world, 5));
    game_free(game);
}

static void test_player_is_not_nest_member(void **)
{
    map_fixture_load_text(&fixture, WORLD("actor human 1,1 home=2,2"), nullptr);
    assert_int_equal(world->nests.items[0].target_count, 1);
    game_free(game);
}

static void test_nest_with_100_members_round_trips(void **)
{
    char text[4096] = "bodyhop 1\n";
    for (int x = 2; x < 102; x++)
        text_append(text, sizeof text, "actor rat %d,0 home=1,0\n", x);
    text_append(text, sizeof text, "grid\n@&%100s.\nend\n", "");
    map_fixture_load_text(&fixture, text, nullptr);
    char *serialized = serialize_level(game, true);
    game_free(game);
    map_fixture_load_text(&fixture, serialized, nullptr);
    assert_int_equal(world->nests.items[0].member_count, 100);
    game_free(game);
    free(serialized);
}

static void test_errors_report_line_and_column(void **)
{
    static const char *const error_cases[][2] = {
        {"bodyhop 2\n" GRID,
         "map:1:1: format version 2 requires a newer bodyhop"},
        {"bodyhop 1\ngrid\n#@#\n", "map:3:4: truncated file"},
        {"bodyhop 1\nend\n", "exactly one of 'grid', 'maze' and 'level'"},
        {"bodyhop 1\ngrid\nend\n", "map:2:1: section 'grid' has no rows"},
        {"bodyhop 1\ngrid\n#S@#\nend\n", "map:3:2: unknown glyph 'S'"},
        {WORLD("") "more\n", "map:9:1: unexpected text 'more' after 'end'"},
        {WORLD(" titel x"),
         "map:2:2: unknown directive 'titel'; expected one of: actor"},
        {WORLD("mind rat=swya"),
         "map:2:6: mind: unknown mind 'swya'; expected one of: keyboard"},
        {WORLD("mind cat=sway"), "expected one of: all, player, human"},
        {WORLD("legend x=lava"), "expected one of: floor, wall"},
        {WORLD("seed -1"), "from 0 to 18446744073709551615"},
        {WORLD("spawn cat=1"), "expected one of: human, rat"},
        {WORLD("spawn rat=600000\nspawn rat=600000"),
         "map:3:7: spawn: total count rat=1200000 exceeds"},
        {WORLD("exit 9,9"), "map:2:6: exit 9,9 is outside the 7x4 grid"},
        {WORLD("maze 4,9"),
         "size '4,9'; expected WIDTH,HEIGHT, each from 5 to 4096"},
        {WORLD("title"), "text length is 0 bytes"},
        {WORLD("under lava 3,1"), "unknown tile 'lava'"},
        {WORLD("actor rat 2,1 flags=UX"),
         "flags='UX'; expected letters from UDLRAH"},
        {WORLD("fog off"), "fog: unexpected value 'off'"},
        {WORLD("start 0,0"), "map:2:7: start 0,0 is on impassable tile 'wall'"},
        {WORLD("spawn rat=99"), "map:2:7: spawn count 99 exceeds"},
        {WORLD("label 7,0 far"), "map:2:7: invalid position '7,0'"},
        {WORLD("actor cat 2,1"), "map:2:7: unknown species 'cat'"},
        {WORLD("actor rat 2,1 mind=swya"), "map:2:20: unknown mind 'swya'"},
        {WORLD("actor rat 2,1 speed=3"),
         "map:2:15: invalid attribute 'speed=3'"},
        {WORLD("actor rat 2,1 health=0"),
         "invalid health='0'; expected an integer"},
        {WORLD("actor rat 2,1 health=99"), "health=99 exceeds the maximum"},
        {WORLD("actor rat 2,1 facing=up"), "expected one of: E, NE"},
        {WORLD("actor bird 5,1"),
         "map:2:12: species bird cannot occupy tile 'hole' at 5,1"},
        {WORLD("actor bird 3,1"), "bird conflicts with the rat glyph at 3,1"},
        {WORLD("actor rat 2,1\nactor rat 2,1"),
         "map:3:11: position 2,1 is occupied"},
        {WORLD("under water 2,1"), "map:2:13: position 2,1 has no actor glyph"},
        {"bodyhop 1\nlevel 1\nunder grass 1,1\nend\n",
         "1,1 has no actor glyph"},
        {"bodyhop 1\nlevel 1\necology\nend\n",
         "map:3:1: directive 'ecology' cannot be combined"},
        {"bodyhop 1\nlevel 1\ndiet rat meal=9\nend\n",
         "'diet' cannot be combined"},
        {"bodyhop 1\nlevel 1\nclock tick=9\nend\n",
         "'clock' cannot be combined"},
        {WORLD("under wall 3,1"), "rat cannot occupy tile 'wall' at 3,1"},
        {WORLD("actor rat 3,1 id=5"), "id=5 exceeds clock last-id=0"},
        {WORLD("clock last-id=9\nactor rat 3,1 id=5\nactor rat 1,1 id=5"),
         "duplicate actor id=5"},
        {WORLD("clock last-id=4294967295"),
         "cannot add 1 after last-id=4294967295"},
        {WORLD("nest 1,1 species=rat"), "no nest"},
        {WORLD("seen rat 1,1 now"), "map:2:14: unknown player 'now'"},
        {WORLD("seen rat 1,1 player now"), "map:2:21: unexpected text 'now'"},
        {WORLD("diet rat meal=1000001"), "from 0 to 1000000"},
        {WORLD("progress last-depth=8 entrance=90,9"),
         "entrance=90,9 is outside the 7x4 grid"},
    };
    for (int i = 0; i < COUNT_OF(error_cases); i++)
        assert_load_fails(error_cases[i][0], nullptr, error_cases[i][1]);
}

/* Loads a world with random tiles, species and minds. Fog and ecology are each
 * enabled with probability 1/2. */
static void load_random_world(struct random *random)
{
    struct mind_registry registry;
    char *text;
    size_t size;
    FILE *file = open_memstream(&text, &size);
    registry_init(&registry);
    fprintf(file, "bodyhop 1\nseed %d\ntitle T\nhint H\nlabel 1,1 L\n",
            random_get_below(random, 1000));
    fputs(random_get_below(random, 2) ? "fog\n" : "", file);
    fputs(random_get_below(random, 2)
              ? "ecology regrow=50\ndiet rat energy=90 breed=120\n"
              : "",
          file);
    fputs(random_get_below(random, 2) ? "mind player=pilot\n" : "", file);
    fputs(random_get_below(random, 2)
              ? "mechanics burnout=5 mercy=yes hazards=yes recruit=follow\n"
                "spirit spare=scout perks=shockwave,recall,long-hop,charm\n"
              : "",
          file);
    for (int species = 0; species < get_builtin_rules()->species_count;
         species++) {
        const int mind = random_get_below(random, 3 * registry.count);
        fprintf(file, "spawn %s=%d\n",
                get_builtin_rules()->species[species].name,
                random_get_below(random, 7));
        if (mind < registry.count)
            fprintf(file, "mind %s=%s\n",
                    get_builtin_rules()->species[species].name,
                    registry.minds[mind].name);
    }
    fputs("grid", file);
    const uint32_t excluded_tiles =
        random_get_below(random, 4) ? BIT(TILE_EXIT) | BIT(TILE_GEM) : 0;
    for (int cell = 0; cell < 30 * 16; cell++) {
        const int kind =
            random_get_below(random, 5 * get_builtin_rules()->tile_count);
        fputs(cell % 30 ? "" : "\n", file);
        fputc(kind < get_builtin_rules()->tile_count &&
                      !mask_has(excluded_tiles, kind)
                  ? get_builtin_rules()->tiles[kind].glyph
                  : '.',
              file);
    }
    fputs("\nend\n", file);
    fclose(file);
    map_fixture_load_text(&fixture, text, nullptr);
    free(text);
}

static void run_random_inputs(struct game *target_game,
                              struct random input_random, int tick_count)
{
    for (int i = 0; i < tick_count; i++)
        fixture_run_tick(
            target_game,
            make_player_keys(
                0, (unsigned)random_get_below(&input_random, FLAGS_ALL + 1)));
}

static void assert_reloaded_game_matches(struct random *random)
{
    struct map_fixture copy;
    run_random_inputs(game, *random, random_get_below(random, 400));
    char *text = serialize_level(game, random_get_below(random, 2));
    map_fixture_load_text(&copy, text, nullptr);
    assert_string_equal(copy.report.warning, "");
    free(text);

    const int tick_count = random_get_below(random, 400);
    run_random_inputs(game, *random, tick_count);
    run_random_inputs(&copy.game, *random, tick_count);
    assert_true(level_hash(&game->level) == level_hash(&copy.game.level));
    char *expected_text = serialize_level(game, false);
    char *actual_text = serialize_level(&copy.game, false);
    assert_string_equal(expected_text, actual_text);
    free(expected_text);
    free(actual_text);
    game_free(&copy.game);
    game_free(game);
}

static void test_reloaded_world_matches_uninterrupted_run(void **)
{
    struct random random = {1};
    char options[64];
    for (int i = 0; i < 300; i++) {
        load_random_world(&random);
        assert_reloaded_game_matches(&random);
    }
    for (int i = 0; i < 24; i++) {
        snprintf(options, sizeof options, "seed %d level %d mind player=pilot",
                 i, i % 8 + 1);
        map_fixture_load_map(&fixture, nullptr, options);
        assert_reloaded_game_matches(&random);
    }
}

static void test_truncated_or_modified_save_is_rejected(void **)
{
    map_fixture_load_text(&fixture, WORLD("fog\ntitle Safe"), nullptr);
    char *text = serialize_level(game, true);
    const size_t size = strlen(text);
    game_free(game);
    for (size_t i = 0; i + 1 < size; i++) {
        assert_false(map_fixture_try_load(&fixture, text, i, nullptr));
        text[i] ^= 1;
        if (map_fixture_try_load(&fixture, text, size, nullptr))
            fail_msg("expected a load error with byte %zu modified:\n%s", i,
                     text);
        text[i] ^= 1;
    }
    overwrite_substring(text, "Safe", "Sane");
    assert_load_fails(text, nullptr, "damaged");
    overwrite_substring(text, "checksum", ";");
    map_fixture_load_text(&fixture, text, nullptr);
    game_free(game);
    free(text);
}

static void test_edited_grid_overrides_saved_actors(void **)
{
    map_fixture_load_text(&fixture, WORLD("under grass 3,1"), nullptr);
    char *text = serialize_level(game, false);
    game_free(game);
    overwrite_substring(text, "#@.r._#\n#.&..>#", "#.@#.r#\n#..&b>#");
    map_fixture_load_text(&fixture, text, nullptr);
    fixture_assert_map(game, "#######\n#.@#.r#\n#..&b>#\n#######\n");
    assert_int_equal(world->nests.items[0].species, BIRD);
    assert_non_null(strstr(fixture.report.warning, "edited"));
    game_free(game);
    free(text);
}

static void test_saved_world_loads_without_its_bots(void **)
{
    map_fixture_load_text(&fixture, WORLD(""), nullptr);
    const int bot =
        registry_add_mind(&game->registry, (struct mind){.name = "bot"});
    level_set_species_mind(&game->level, RAT, bot);
    level_set_species_mind(&game->level, HUMAN, bot);
    actor_set_mind(world_get_first_body(world), bot);
    char *text = serialize_level(game, true);
    const struct source source = {
        .name = "map", .text = text, .size = strlen(text)};
    level_free(&game->level);
    assert_true(load_level(
        &game->level, &fixture.report,
        &(struct load_request){.source = &source, .registry = &game->registry},
        &fixture.error));
    assert_string_equal(get_mind_name_at(3, 1), "bot");
    assert_true(fixture.report.minds_used == UINT64_C(1) << bot);
    game_free(game);

    map_fixture_load_text(&fixture, text, nullptr);
    assert_string_equal(get_mind_name_at(1, 1), "keyboard");
    assert_string_equal(get_mind_name_at(3, 1),
                        get_builtin_rules()->species[RAT].default_mind);
    assert_int_equal(
        world->players[0].original_mind,
        get_default_mind(&game->registry, get_builtin_rules(), HUMAN));
    assert_non_null(strstr(fixture.report.warning, "'bot'"));
    game_free(game);
    free(text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_authoring_directives_are_applied),
        cmocka_unit_test(test_options_override_file_settings),
        cmocka_unit_test(
            test_diet_applies_before_spawn_and_energy_is_randomized),
        cmocka_unit_test(test_level_directive_matches_level_option),
        cmocka_unit_test(test_nest_without_species_spawns_nothing),
        cmocka_unit_test(test_actor_with_id_needs_no_grid_glyph),
        cmocka_unit_test(test_player_is_not_nest_member),
        cmocka_unit_test(test_nest_with_100_members_round_trips),
        cmocka_unit_test(test_errors_report_line_and_column),
        cmocka_unit_test(test_reloaded_world_matches_uninterrupted_run),
        cmocka_unit_test(test_truncated_or_modified_save_is_rejected),
        cmocka_unit_test(test_edited_grid_overrides_saved_actors),
        cmocka_unit_test(test_saved_world_loads_without_its_bots),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
