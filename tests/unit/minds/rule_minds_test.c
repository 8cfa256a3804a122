/* Tests the conditions and actions of rule minds, and their syntax. */
#include "support/map_fixture.h"
#include "support/test.h"
#include "support/world_fixture.h"

#include "base/text.h"
#include "level/hash.h"
#include "minds/rules/interpreter.h"

#include <string.h>

constexpr int WORLD_TEXT_SIZE = 16384;

#define ARENA                                                                  \
    "..#.....\"\"..r...~~..\n"                                                 \
    ".h...#......#...~~.b\n"                                                   \
    "..r.....Z...#.......\n"                                                   \
    "#....@....h.....f..#\n"                                                   \
    "..R....#....r...M...\n"

static struct map_fixture fixture;

/* Returns a world file with `directives` and the grid `rows`, valid until the
 * next call. */
static const char *format_world(const char *directives, const char *rows)
{
    static char text[WORLD_TEXT_SIZE];
    snprintf(text, sizeof text, "bodyhop 1\n%s\nseed 5\ngrid\n%send\n",
             directives, rows);
    return text;
}

static void load_world(const char *directives, const char *rows)
{
    map_fixture_load_text(&fixture, format_world(directives, rows), nullptr);
}

static struct actor *get_actor(uint32_t id)
{
    struct actor *actor = world_find_by_id(&fixture.game.level.world, id);
    assert_non_null(actor);
    return actor;
}

/* Returns the flags that the actor at 0,0 presses in the first tick under
 * the mind `m`, which `rules` defines. */
static unsigned get_first_flags(const char *rules, const char *species,
                                const char *rows)
{
    char directives[1024];
    snprintf(directives, sizeof directives, "%s\nactor %s 0,0 mind=m facing=E",
             rules, species);
    load_world(directives, rows);
    const uint32_t id =
        world_get_actor_at(&fixture.game.level.world, point_make(0, 0))->id;
    fixture_run_ticks(&fixture.game, 0, 1);
    const unsigned flags = get_actor(id)->flags;
    game_free(&fixture.game);
    return flags;
}

/* Asserts that every actor is on the same cell in each tick, whether all have
 * the mind `m` of `rules` or the mind `expected_mind`. */
static void assert_same_cells(const char *rules, const char *expected_mind)
{
    static struct map_fixture expected;
    char options[64];
    char directives[256];
    snprintf(directives, sizeof directives, "%s\nmind all=m", rules);
    snprintf(options, sizeof options, "mind all=%s", expected_mind);
    map_fixture_load_text(&expected, format_world("", ARENA), options);
    load_world(directives, ARENA);
    const struct world *world = &expected.game.level.world;
    for (int tick = 0; tick < 600; tick++) {
        fixture_run_ticks(&expected.game, 0, 1);
        fixture_run_ticks(&fixture.game, 0, 1);
        assert_int_equal(fixture.game.level.world.actors.count,
                         world->actors.count);
        for (int i = 0; i < world->actors.count; i++)
            assert_true(
                point_is_equal(get_actor(world->actors.items[i].id)->position,
                               world->actors.items[i].position));
    }
    assert_true(world->statistics.move_count > 0);
    game_free(&expected.game);
    game_free(&fixture.game);
}

static void test_rule_equivalents_match_built_in_minds(void **)
{
    assert_same_cells("rule m -> press=U", "ai-3");
    assert_same_cells("rule m bumped -> turn=left\nrule m -> forward", "ai-4");
}

static void test_as_behaves_like_each_built_in_mind(void **)
{
    static const char *const names[] = {"wander", "sway",  "flee",
                                        "forage", "flock", "patrol",
                                        "bask",   "hunt",  "lurk"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        char rules[128];
        snprintf(rules, sizeof rules,
                 "rule m -> as=inner state=5\nrule inner -> as=%s", names[i]);
        assert_same_cells(rules, names[i]);
    }
}

static void test_conditions_match_expected_maps(void **)
{
    static const struct {
        const char *conditions, *rows;
        bool is_expected;
    } cases[] = {
        {"chance=100", "Z.@\n", true},
        {"chance=0", "Z.@\n", false},
        {"bumped", "Z.@\n", false},
        {"!bumped !hurt state=0", "Z.@\n", true},
        {"!bumped hurt", "Z.@\n", false},
        {"state=1", "Z.@\n", false},
        {"phase=0-0/9", "Z.@\n", true},
        {"phase=1-8/9", "Z.@\n", false},
        {"sees=player", "Z......@\n", true},
        {"sees=player", "Z.......@\n", false},
        {"sees=player", "Z#@\n", false},
        {"sees=player", "Zh#@\n", false},
        {"sees=rat !sees=bird", "Z~r#b@\n", true},
        {"sees=zombie", "Z.@\n", false},
        {"sees=enemy !sees=prey", "Z.R#@\n", true},
        {"sees=prey", "Z.r#@\n", true},
        {"sees=water", "Z......~@\n", true},
        {"sees=water", "Z.......~@\n", false},
        {"sees=door !sees=water", "Z.+~@\n", true},
        {"near=rat near=water", "Z~@\n.r.\n", true},
        {"near=rat", "Z.r@\n", false},
        {"near=player", "Z@\n", true},
        {"ahead=player ahead=human ahead=floor", "Z@\n", true},
        {"ahead=player", "Zh@\n", false},
        {"ahead=wall", "Z\n@\n", true},
        {"ahead=prey", "Z.\nr@\n", false},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char rules[128];
        snprintf(rules, sizeof rules, "rule m %s -> press=H",
                 cases[i].conditions);
        if (get_first_flags(rules, "zombie", cases[i].rows) !=
            (cases[i].is_expected ? FLAG_HOP : 0))
            fail_msg("conditions '%s': expected match=%d on map:\n%s",
                     cases[i].conditions, cases[i].is_expected, cases[i].rows);
    }
}

static void test_actions_produce_expected_flags(void **)
{
    static const struct {
        const char *rules, *rows;
        unsigned expected_flags;
    } cases[] = {
        {"rule m -> forward press=A", "R.@\n", FLAG_RIGHT | FLAG_ACT},
        {"rule m -> turn=left", "R.@\n", FLAG_RIGHT | FLAG_UP},
        {"rule m -> turn=right", "R.@\n", FLAG_RIGHT | FLAG_DOWN},
        {"rule m -> press=\nrule m -> forward", "R.@\n", 0},
        {"rule m -> chase=gem", "R..*\n....\n*..@\n", FLAG_DOWN},
        {"rule m -> chase=bird", "R.@\n", 0},
        {"rule m -> chase=rat", "R..r#@\n", FLAG_RIGHT},
        {"rule m -> chase=player", "R..@\n", FLAG_RIGHT | FLAG_ACT},
        {"rule m -> flee=player", "R.@\n.##\n", FLAG_DOWN},
        {"rule m -> flee=water", "R.@\n~##\n", FLAG_RIGHT},
        {"rule m -> press=D state=3 as=n\nrule n state=3 -> press=L", "R.@\n",
         FLAG_DOWN | FLAG_LEFT},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        if (get_first_flags(cases[i].rules, "robot", cases[i].rows) !=
            cases[i].expected_flags)
            fail_msg("rules '%s': expected flags=%#x on map:\n%s",
                     cases[i].rules, (unsigned)cases[i].expected_flags,
                     cases[i].rows);
}

static void test_chase_follows_corridor_around_obstacle(void **)
{
    load_world("rule m -> chase=player\nmind rat=m\nactor rat 0,2 facing=E",
               "@...\n~~~.\nr...\n");
    fixture_run_ticks(&fixture.game, 0, 60);
    fixture_assert_map(&fixture.game, "@r..\n~~~.\n....\n");
    game_free(&fixture.game);
}

static void test_chance_conditions_are_independent(void **)
{
    load_world("rule m chance=50 -> state=0\nrule m chance=50 -> state=0\n"
               "mind rat=m",
               "r.@\n");
    const struct world *world = &fixture.game.level.world;
    int counts[3] = {};
    for (int tick = 0; tick < 4000; tick++) {
        int rule_number = 0;
        fixture_run_ticks(&fixture.game, 0, 1);
        interpreter_get_fired_rule(&world->rules,
                                   world_get_actor_at(world, point_make(0, 0)),
                                   &rule_number);
        counts[rule_number]++;
    }
    assert_in_range(counts[0], 900, 1100);
    assert_in_range(counts[1], 1900, 2100);
    assert_in_range(counts[2], 900, 1100);
    game_free(&fixture.game);
}

static void test_hurt_holds_at_half_health_or_less(void **)
{
    for (int health = 3; health <= 4; health++) {
        char directives[128];
        snprintf(directives, sizeof directives,
                 "rule m hurt -> press=H\nactor zombie 0,0 mind=m health=%d",
                 health);
        load_world(directives, "Z#@\n");
        fixture_run_ticks(&fixture.game, 0, 1);
        assert_int_equal(fixture_get_actor(&fixture.game, 0, 0)->flags,
                         health == 3 ? FLAG_HOP : 0);
        game_free(&fixture.game);
    }
}

static void test_errors_name_location_value_and_choices(void **)
{
    static const char *const cases[][2] = {
        {"rule", "map:2:5: invalid mind name ''"},
        {"rule a/b -> forward", "map:2:6: invalid mind name 'a/b'"},
        {"rule hunt -> forward", "map:2:6: mind name 'hunt' is already in use"},
        {"rule ai-1 -> forward", "map:2:6: mind name 'ai-1' is already in use"},
        {"rule m hurt", "map:2:12: the rule has no action"},
        {"rule m hurt ->", "map:2:15: the rule has no action"},
        {"rule m forward", "map:2:8: invalid condition 'forward'; expected "
                           "'->' or one of: chance=PERCENT, bumped"},
        {"rule m hurt=1 -> forward", "map:2:8: invalid condition 'hurt=1'"},
        {"rule m -> !forward", "map:2:11: invalid action '!forward'; expected "
                               "one of: press=FLAGS, state=N"},
        {"rule m chance=101 -> forward",
         "map:2:8: invalid chance='101'; expected an integer from 0 to 100"},
        {"rule m -> state=8", "map:2:11: invalid state='8'; expected an "
                              "integer from 0 to 7"},
        {"rule m sees=cow -> forward",
         "map:2:8: invalid sees='cow'; expected one of: floor, wall"},
        {"rule m sees= -> forward", "player, enemy, prey, human, rat"},
        {"rule m phase=3-2/9 -> forward", "map:2:8: invalid phase='3-2/9'"},
        {"rule m phase=0-9/9 -> forward", "LAST < PERIOD <= 65535"},
        {"rule m phase=0-0/0 -> forward", "invalid phase"},
        {"rule m -> press=UX",
         "invalid press='UX'; expected letters of UDLRAH"},
        {"rule m -> turn=up", "expected one of: left, right, random"},
        {"rule m -> as=n", "map:2:11: unknown mind 'n'; expected one of: key"},
        {"rule m -> as=pilot", "map:2:11: invalid as='pilot'"},
        {"rule m -> forward as=hunt", "map:2:19: action 'as=hunt' conflicts"},
        {"rule m -> as=m", "map:2:11: as=m forms a cycle"},
        {"rule a -> as=b\nrule c -> as=a\nrule b hurt -> as=c",
         "map:4:16: as=c forms a cycle: it leads back to mind 'b'"},
        {"rule m hurt hurt hurt hurt hurt hurt hurt hurt -> forward",
         "map:2:51: 'forward' exceeds the limit of 8"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_load_fails(format_world(cases[i][0], "@\n"), nullptr,
                          cases[i][1]);
    assert_load_fails("bodyhop 1\nlevel 2\nrule m -> forward\nend\n", nullptr,
                      "map:3:1: directive 'rule' cannot be combined");
}

/* Returns a world with `rule_count` rules, spread over `mind_count` minds. */
static const char *format_large_world(int mind_count, int rule_count)
{
    char rules[WORLD_TEXT_SIZE / 2] = "";
    for (int i = 0; i < rule_count; i++)
        text_append(rules, sizeof rules, "rule m%d -> forward\n",
                    i % mind_count);
    return format_world(rules, "@\n");
}

static void test_rule_and_mind_limits_are_enforced(void **)
{
    static const struct {
        int mind_count, rule_count;
    } max_sizes[] = {{RULE_MAX_MINDS, RULE_MAX_COUNT}, {1, RULE_MAX_PER_MIND}};
    for (int i = 0; i < COUNT_OF(max_sizes); i++) {
        auto size = max_sizes[i];
        map_fixture_load_text(
            &fixture, format_large_world(size.mind_count, size.rule_count),
            nullptr);
        game_free(&fixture.game);
        assert_load_fails(
            format_large_world(size.mind_count, size.rule_count + 1), nullptr,
            "exceeds the limit of 31 rules in a mind or 128 in a world");
    }
    assert_load_fails(format_large_world(33, 33), nullptr,
                      "map:34:6: mind 'm32' exceeds the limit of 32");
}

#define CHOOSE_RANDOM(random, array)                                           \
    (array)[random_get_below(random, COUNT_OF(array))]

/* Writes the rules of the minds m0 to m2, interleaved. */
static void generate_rules(struct random *random, char *text, size_t size)
{
    static const char *const conditions[] = {
        "chance=40",  "bumped",    "hurt",         "sees=enemy",
        "sees=grass", "near=wall", "near=player",  "ahead=rat",
        "state=0",    "state=7",   "phase=3-40/61"};
    static const char *const actions[] = {
        "press=UL",   "press=AH",   "forward",     "turn=random",
        "turn=right", "chase=prey", "chase=water", "flee=player",
        "as=hunt",    "as=ai-1",    "as=flee",     "as=last"};
    snprintf(text, size, "mind all=m0\nmind rat=m1\nmind player=m2\n");
    for (int i = 0; i < 12; i++) {
        text_append(text, size, "rule m%d", i % 3);
        for (int count = random_get_below(random, 3); count > 0; count--) {
            const bool is_negated = random_get_below(random, 2);
            text_append(text, size, " %s%s", is_negated ? "!" : "",
                        CHOOSE_RANDOM(random, conditions));
        }
        text_append(text, size, " -> %s", CHOOSE_RANDOM(random, actions));
        text_append(text, size, " state=%d\n", 7 * random_get_below(random, 2));
    }
    text_append(text, size, "rule last !bumped -> as=patrol");
}

static void test_written_world_with_random_rules_continues_exactly(void **)
{
    static struct map_fixture copy;
    for (uint64_t seed = 0; seed < 60; seed++) {
        struct random random = {seed};
        char rules[2048];
        generate_rules(&random, rules, sizeof rules);
        load_world(rules, ARENA);
        fixture_run_ticks(&fixture.game, 0, random_get_below(&random, 100));
        char *text = serialize_level(&fixture.game, false);
        map_fixture_load_text(&copy, text, nullptr);
        char *copy_text = serialize_level(&copy.game, false);
        assert_string_equal(copy_text, text);
        fixture_run_ticks(&fixture.game, 0, 150);
        fixture_run_ticks(&copy.game, 0, 150);
        assert_true(level_hash(&copy.game.level) ==
                    level_hash(&fixture.game.level));
        free(text);
        free(copy_text);
        game_free(&copy.game);
        game_free(&fixture.game);
    }
}

/* Appends a built-in mind called `later`, as a later release would. */
static void add_later_built_in_mind(struct mind_registry *registry)
{
    struct mind *mind = &registry->minds[registry->count++];
    *mind = registry->minds[registry_find_mind(registry, "march")];
    mind->name = "later";
    mind->qualified_name = "builtin:later";
    mind->alias = nullptr;
    registry->built_in_count++;
}

static void test_rule_mind_and_bot_shadow_later_built_in_mind(void **)
{
    struct mind_registry registry;
    registry_init(&registry);
    const int built_in_index = registry.count;
    add_later_built_in_mind(&registry);

    const char *text = format_world("rule later -> as=builtin:later\n"
                                    "mind rat=later\nmind frog=builtin:later",
                                    "rf@\n");
    const struct source source = {
        .name = "map", .text = text, .size = strlen(text)};
    struct level level;
    assert_true(load_level(
        &level, nullptr,
        &(struct load_request){.source = &source, .registry = &registry},
        &fixture.error));
    assert_int_equal(level.world.species_minds[RAT], FIRST_RULE_MIND);
    assert_int_equal(level.world.species_minds[FROG], built_in_index);
    assert_string_equal(
        minds_get_name(&registry, &level.world.rules, built_in_index),
        "builtin:later");
    level_free(&level);

    const struct mind bot = {.name = "later"};
    const int bot_index = registry_add_mind(&registry, bot);
    assert_int_equal(bot_index, built_in_index + 1);
    assert_int_equal(minds_find(&registry, get_builtin_rules(), "later"),
                     bot_index);
    assert_int_equal(registry_add_mind(&registry, bot), -1);
    assert_false(registry_is_name_available(&registry, "lurk"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_rule_equivalents_match_built_in_minds),
        cmocka_unit_test(test_as_behaves_like_each_built_in_mind),
        cmocka_unit_test(test_conditions_match_expected_maps),
        cmocka_unit_test(test_actions_produce_expected_flags),
        cmocka_unit_test(test_chase_follows_corridor_around_obstacle),
        cmocka_unit_test(test_chance_conditions_are_independent),
        cmocka_unit_test(test_hurt_holds_at_half_health_or_less),
        cmocka_unit_test(test_errors_name_location_value_and_choices),
        cmocka_unit_test(test_rule_and_mind_limits_are_enforced),
        cmocka_unit_test(
            test_written_world_with_random_rules_continues_exactly),
        cmocka_unit_test(test_rule_mind_and_bot_shadow_later_built_in_mind),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
