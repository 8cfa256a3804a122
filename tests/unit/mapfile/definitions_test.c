/* Tests of the species and tile directives: inheritance and error messages. */
#include "base/text.h"
#include "level/hash.h"
#include "level/kinds.h"
#include "support/map_fixture.h"
#include "support/test.h"
#include "support/world_fixture.h"

#include <string.h>

#define WORLD_WITH_GRID(lines, rows) "bodyhop 1\n" lines "\ngrid\n" rows "end\n"
#define WORLD(lines) WORLD_WITH_GRID(lines, "@..\n")

static struct map_fixture fixture;
static struct game *const game = &fixture.game;
static const struct ruleset *const rules = &fixture.game.level.world.rules;

static int get_species_index(const char *name)
{
    const int index = ruleset_find_species(rules, name);
    assert_in_range(index, 0, SPECIES_MAX - 1);
    return index;
}

static int get_tile_index(const char *name)
{
    const int index = ruleset_find_tile(rules, name);
    assert_in_range(index, 0, TILE_MAX - 1);
    return index;
}

static const struct species *get_species(const char *name)
{
    return &rules->species[get_species_index(name)];
}

static const struct tile *get_tile(const char *name)
{
    return &rules->tiles[get_tile_index(name)];
}

/* Ignores the built-in species that were added after release 1.0. */
static void assert_species_names(uint64_t mask, const char *expected)
{
    char names[512] = "";
    mask &= ~(BIT(SPECIES_BUILTIN_COUNT) - BIT(MONSTER + 1));
    kind_append_names(rules, CATEGORY_SPECIES, mask, ",", names, sizeof names);
    assert_string_equal(names, expected);
}

static void assert_passing_species(const char *tile, const char *expected)
{
    assert_species_names(
        ruleset_get_passing_species(rules, get_tile_index(tile)), expected);
}

static void test_attributes_override_inherited_values(void **)
{
    map_fixture_load_text(
        &fixture,
        WORLD_WITH_GRID(
            "spawn kitten=1\n"
            "species kitten like=cat glyph=k health=2 about=\"a=b, c\" "
            "sight=3\n"
            "species cat like=rat glyph=c color=214 damage=2 armor=4 size=tall "
            "strong=yes act=fire mind=ai-4\n"
            "species rat move-ticks=9\n"
            "tile mist like=water glyph=m opaque=yes",
            "@cm.\n"),
        nullptr);
    fixture_assert_map(game, "@cmk\n");
    const struct species *kitten = get_species("kitten");
    assert_int_equal(kitten->max_health, 2);
    assert_int_equal(kitten->sight_radius, 3);
    assert_string_equal(kitten->description, "a=b, c");
    assert_int_equal(kitten->color.palette_256, 214);
    assert_int_equal(kitten->color.palette_8, 3);
    assert_int_equal(kitten->melee_damage, 2);
    assert_int_equal(kitten->armor, 4);
    assert_int_equal(kitten->size, SIZE_TALL);
    assert_int_equal(kitten->move_ticks, 9);
    assert_true(kitten->is_strong && kitten->is_grazer);
    assert_string_equal(kitten->act.name, "fire");
    assert_int_equal(
        game->level.world.species_minds[get_species_index("kitten")],
        registry_find_mind(&game->registry, "slide"));
    assert_int_equal(get_species("cat")->max_health, 3);
    assert_true(mask_has(rules->opaque_tiles, get_tile_index("mist")));
    assert_false(mask_has(rules->clearable_tiles, get_tile_index("mist")));
    game_free(game);
}

static void test_passability_is_inherited_on_both_sides(void **)
{
    map_fixture_load_text(
        &fixture,
        WORLD("species newt like=frog glyph=1\n"
              "species eft like=newt glyph=2\n"
              "species mole like=rat glyph=3 passable=gas,hedge\n"
              "species ghost glyph=4 passable=all\n"
              "tile pond like=water glyph=5\n"
              "tile hedge like=wall glyph=6 passable=newt\n"
              "tile thicket like=hedge glyph=7\n"
              "tile rug glyph=8\n"
              "tile chasm passable=human"),
        nullptr);
    assert_passing_species("pond", "bird,frog,newt,eft,ghost");
    assert_passing_species("thicket", "newt,eft,mole,ghost");
    assert_passing_species("hole", "rat,ghost");
    assert_passing_species("chasm", "human,ghost");
    assert_passing_species("wall", "");
    assert_int_equal(ruleset_get_passing_species(rules, get_tile_index("rug")),
                     rules->all_species);
    assert_string_equal(get_tile("thicket")->description,
                        "open to newt, eft, mole, ghost");
    assert_string_equal(get_species("mole")->description,
                        "crosses gas, hedge, thicket");
    const uint64_t leapable = get_species("eft")->act.leapable_tiles;
    assert_true(mask_has(leapable, get_tile_index("pond")));
    assert_false(mask_has(leapable, get_tile_index("thicket")));
    game_free(game);
}

static void test_prey_includes_descendants_but_not_own_lineage(void **)
{
    map_fixture_load_text(&fixture,
                          WORLD("species cat like=rat glyph=1 prey=rat\n"
                                "species kitten like=cat glyph=2\n"
                                "species vole like=rat glyph=3\n"
                                "species elf like=human glyph=4\n"
                                "species drone glyph=5"),
                          nullptr);
    assert_species_names(get_species("cat")->prey_mask, "rat,vole");
    assert_species_names(get_species("kitten")->prey_mask, "rat,vole");
    assert_species_names(get_species("zombie")->prey_mask,
                         "human,rat,bird,frog,cat,kitten,vole,elf");
    assert_species_names(get_species("zombie")->act.infect_mask, "human,elf");
    assert_species_names(rules->enemies[get_species_index("drone")], "");
    game_free(game);
}

static void test_tile_like_door_opens_on_entry(void **)
{
    map_fixture_load_text(
        &fixture, WORLD_WITH_GRID("tile gate like=door glyph=G", "@G.G\n"),
        nullptr);
    fixture_tap_keys(game, FLAG_RIGHT);
    fixture_tap_keys(game, FLAG_RIGHT);
    fixture_assert_map(game, ".'@G\n");
    game_free(game);
}

static void test_options_name_defined_kinds_and_minds(void **)
{
    map_fixture_load_text(&fixture,
                          WORLD_WITH_GRID("species cat like=rat glyph=c\ntile "
                                          "rug glyph=u\nrule east -> press=R",
                                          "@x#\n"),
                          "legend x=rug spawn cat=1 mind cat=east");
    fixture_assert_map(game, "@c#\n");
    assert_int_equal(game->level.world.species_minds[get_species_index("cat")],
                     FIRST_RULE_MIND);
    game_free(game);
    assert_load_fails(WORLD("species cat glyph=c"), "spawn dog=1",
                      "--spawn dog=1: unknown species 'dog'");
}

static void test_pilot_hops_into_defined_species(void **)
{
    map_fixture_load_text(
        &fixture,
        WORLD_WITH_GRID("species cat like=rat glyph=c\ntile hedge like=wall "
                        "glyph=H passable=cat",
                        "@.c.HH.....\n....HH....>\n"),
        nullptr);
    assert_int_equal(run_pilot_until_outcome(game, 1000), OUTCOME_WON);
    assert_int_equal(world_get_first_body(&game->level.world)->species,
                     get_species_index("cat"));
    game_free(game);
}

static void test_grazer_eats_tile_like_grass(void **)
{
    map_fixture_load_text(
        &fixture,
        WORLD_WITH_GRID(
            "player none\necology regrow=0\ntile clover like=grass glyph=c",
            "r.c\n"),
        nullptr);
    fixture_run_ticks(game, 0, 100);
    assert_int_equal(game->level.world.tile_counts[get_tile_index("clover")],
                     0);
    game_free(game);
}

static void test_bite_cannot_infect_on_tile_impassable_to_biter(void **)
{
    map_fixture_load_text(
        &fixture,
        WORLD_WITH_GRID("species human passable=water\nunder water 1,0\nactor "
                        "zombie 0,0\nmind human=march",
                        "@h\n"),
        nullptr);
    fixture_tap_keys(game, FLAG_ACT);
    const struct actor *victim =
        world_get_actor_at(&game->level.world, point_make(1, 0));
    assert_int_equal(victim->species, HUMAN);
    assert_int_equal(victim->health, 3);
    game_free(game);
}

static void test_pilot_opens_tile_like_door_for_another_body(void **)
{
    map_fixture_load_text(
        &fixture,
        WORLD_WITH_GRID("tile gate like=door glyph=G\nmind rat=march",
                        "r..GGGGGGG..._______.\n"
                        "@..GGGGGGG..._______.\n"
                        "...GGGGGGG..._______>\n"),
        nullptr);
    assert_int_equal(run_pilot_until_outcome(game, 2000), OUTCOME_WON);
    game_free(game);
}

static void test_written_world_repeats_definitions(void **)
{
#define DEFINITIONS                                                            \
    "species rat glyph=q\n"                                                    \
    "species cat like=rat glyph=r color=9 size=huge strong=no act=leap "       \
    "passable=hedge prey=rat,bird mind=hunt about=\"hunts rats\"\n"            \
    "tile hedge like=wall glyph=H opaque=no passable=none\n"
    map_fixture_load_text(&fixture, WORLD_WITH_GRID(DEFINITIONS, "@rqH\n"),
                          nullptr);
    const uint64_t hash = level_hash(&game->level);
    char *text = serialize_level(game, true);
    assert_non_null(strstr(text, DEFINITIONS));
    game_free(game);
    map_fixture_load_text(&fixture, text, nullptr);
    assert_int_equal(level_hash(&game->level), hash);
    free(text);
    game_free(game);
}

/* Loads `lines` with `glyph` in the grid, then reloads the written world. */
static void load_and_reload(const char *lines, char glyph)
{
    char source[256];
    snprintf(source, sizeof source, WORLD_WITH_GRID("%s", "@%c\n"), lines,
             glyph);
    map_fixture_load_text(&fixture, source, nullptr);
    char *text = serialize_level(game, true);
    game_free(game);
    map_fixture_load_text(&fixture, text, nullptr);
    char *rewritten_text = serialize_level(game, true);
    assert_string_equal(rewritten_text, text);
    free(rewritten_text);
    free(text);
}

static void assert_definition_shadows(struct kind builtin)
{
    const char *name = kind_get_name(get_builtin_rules(), builtin);
    const char glyph =
        *(const char *)kind_get_field(get_builtin_rules(), builtin, KIND_GLYPH);
    const struct world *world = &game->level.world;
    char lines[128];
    snprintf(lines, sizeof lines, "species %s glyph=%c", name, glyph);
    load_and_reload(lines, glyph);
    assert_int_equal(get_species_index(name), SPECIES_BUILTIN_COUNT);
    assert_int_equal(world->population[SPECIES_BUILTIN_COUNT], 1);
    game_free(game);

    snprintf(lines, sizeof lines, "tile own glyph=%c", glyph);
    load_and_reload(lines, glyph);
    assert_int_equal(world->tile_counts[TILE_BUILTIN_COUNT], 1);
    assert_string_equal(kind_get_name(rules, builtin), name);
    game_free(game);

    snprintf(lines, sizeof lines, "legend %c=gem", glyph);
    load_and_reload(lines, glyph);
    assert_int_equal(world->tile_counts[TILE_GEM], 1);
    game_free(game);

    snprintf(lines, sizeof lines, "%s %s like=%s glyph=r\nspecies rat glyph=%c",
             category_schemas[builtin.category].keyword, name, name, glyph);
    load_and_reload(lines, glyph);
    assert_int_equal(kind_find_by_name(rules, builtin.category, name),
                     builtin.index);
    assert_int_equal(world->population[RAT], 1);
    game_free(game);
}

static void test_definitions_shadow_kinds_added_after_1_0(void **)
{
    assert_true(
        kind_is_displaceable((struct kind){CATEGORY_TILE, TILE_SHRINE}));
    for (int category = 0; category < CATEGORY_COUNT; category++) {
        const struct category_schema *schema = &category_schemas[category];
        for (int index = schema->reserved_count; index < schema->builtin_count;
             index++)
            assert_definition_shadows((struct kind){category, index});
    }
}

static void test_invalid_act_lists_each_act_once(void **)
{
    const char text[] = WORLD("species rat act=fly");
    assert_false(map_fixture_try_load(&fixture, text, strlen(text), nullptr));
    assert_string_equal(strstr(fixture.error.message, "one of: "),
                        "one of: shove, dash, scare, fire, leap, bite, maul");
}

static void test_invalid_definitions_report_location_and_choices(void **)
{
    static const char *const cases[][2] = {
        {"species",
         "2:8: invalid species name '': expected 1 to 20 characters"},
        {"species a\"b glyph=1", "2:9: invalid species name 'a\"b'"},
        {"tile none glyph=1", "2:6: the name 'none' is reserved"},
        {"tile rat glyph=1",
         "2:6: the name 'rat' is in use by a built-in species"},
        {"species rta health=2", "2:9: the new species 'rta' needs a glyph"},
        {"tile a glyph=1\nspecies a glyph=2",
         "3:9: 'a' is already defined on line 2"},
        {"tile a health=3",
         "2:8: invalid attribute 'health=3'; expected NAME=VALUE, where NAME "
         "is one of: like, glyph, color, opaque, passable, about"},
        {"species rat health=1 health=2",
         "2:29: duplicate attribute health='2'"},
        {"species rat health=0",
         "2:20: invalid health='0'; expected an integer from 1 to 255"},
        {"species rat sight=32",
         "2:19: invalid sight='32'; expected an integer from 1 to 31"},
        {"species rat color=red",
         "2:19: invalid color='red'; expected an integer from 0 to 255"},
        {"species rat size=big",
         "2:18: invalid size='big'; expected one of: small, tall, huge"},
        {"species rat act=fly",
         "2:17: invalid act='fly'; expected one of: shove, dash"},
        {"species rat mind=x", "2:18: unknown mind 'x'; expected one of: "},
        {"species rat prey=bird,x",
         "2:18: unknown species 'x' in prey; expected all, none, or a "
         "comma-separated list of: human, rat"},
        {"species rat prey=rat",
         "2:18: invalid prey='rat': rat cannot be its own prey"},
        {"species rat passable=wall",
         "2:22: invalid passable='wall': no species can enter wall"},
        {"species rat like=bird", "2:18: invalid like='bird': the built-in "
                                  "species 'rat' cannot inherit"},
        {"species rat about=\"a b", "2:19: missing closing quote in \"a b"},
        {"species rat about=\"\"",
         "2:20: invalid about length of 0 bytes; expected 1 to 119"},
        {"species a glyph=xy",
         "2:17: invalid glyph='xy'; expected one visible"},
        {"species a glyph=;", "2:17: invalid glyph=';'"},
        {"species a glyph=#",
         "2:17: glyph='#' is in use by the tile 'wall'; expected one of: "},
        {"species a glyph=1\ntile b glyph=1",
         "3:14: glyph='1' is in use by the species 'a'"},
        {"species a glyph=1 like=wall",
         "2:24: unknown species in like='wall'; expected one of: human"},
        {"species a glyph=1 like=a", "2:24: like forms a cycle: a -> a"},
        {"tile c glyph=3 like=a\ntile a glyph=1 like=b\ntile b glyph=2 like=a",
         "3:21: like forms a cycle: a -> b -> a"},
        {"tile a glyph=1 like=exit",
         "2:21: invalid like='exit': a world has one kind of exit"},
        {"tile wall passable=rat",
         "2:20: invalid passable='rat': no species can enter wall"},
        {"tile wall opaque=no",
         "2:18: invalid opaque='no': wall is always opaque"},
        {"tile floor passable=rat",
         "2:21: invalid passable='rat'; expected all"},
        {"tile a glyph=e\ntile b glyph=n\nspecies c glyph=d",
         "2:6: with these glyphs, a row of width 3 could spell the keyword "
         "'end'"},
        {"tile a glyph=1\nlevel 2",
         "2:1: directive 'tile' cannot be combined with a dungeon level"},
        {"species a glyph=1\nprogress last-depth=8",
         "2:1: directive 'species' cannot be combined with a dungeon level"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char text[256];
        snprintf(text, sizeof text, WORLD("%s"), cases[i][0]);
        assert_load_fails(text, nullptr, cases[i][1]);
    }
}

static void test_limits_are_16_species_and_32_tiles(void **)
{
    char lines[2048] = "";
    char text[sizeof lines + 100];
    char glyph = '0';
    for (int i = 0; i < 16 + 32; i++) {
        while (strchr(";?@hrbRfZM=>:_^", glyph))
            glyph++;
        text_append(lines, sizeof lines, "%s k%d glyph=%c\n",
                    i < 16 ? "species" : "tile", i, glyph++);
    }
    snprintf(text, sizeof text, "bodyhop 1\n%sgrid\n@.\nend\n", lines);
    map_fixture_load_text(&fixture, text, nullptr);
    assert_int_equal(rules->species_count, SPECIES_BUILTIN_COUNT + 16);
    assert_int_equal(rules->tile_count, TILE_BUILTIN_COUNT + 32);
    game_free(game);
    snprintf(text, sizeof text, WORLD("%sspecies extra glyph=z"), lines);
    assert_load_fails(text, nullptr, "50:9: 'extra' exceeds the limit of 16");
    snprintf(text, sizeof text, WORLD("%stile extra glyph=z"), lines);
    assert_load_fails(text, nullptr, "50:6: 'extra' exceeds the limit of 32");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_attributes_override_inherited_values),
        cmocka_unit_test(test_passability_is_inherited_on_both_sides),
        cmocka_unit_test(test_prey_includes_descendants_but_not_own_lineage),
        cmocka_unit_test(test_tile_like_door_opens_on_entry),
        cmocka_unit_test(test_options_name_defined_kinds_and_minds),
        cmocka_unit_test(test_pilot_hops_into_defined_species),
        cmocka_unit_test(test_grazer_eats_tile_like_grass),
        cmocka_unit_test(test_bite_cannot_infect_on_tile_impassable_to_biter),
        cmocka_unit_test(test_pilot_opens_tile_like_door_for_another_body),
        cmocka_unit_test(test_written_world_repeats_definitions),
        cmocka_unit_test(test_definitions_shadow_kinds_added_after_1_0),
        cmocka_unit_test(test_invalid_act_lists_each_act_once),
        cmocka_unit_test(test_invalid_definitions_report_location_and_choices),
        cmocka_unit_test(test_limits_are_16_species_and_32_tiles),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
