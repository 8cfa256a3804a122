/* Property tests of worlds with seeded random species, tiles and rule minds. */
#include "base/text.h"
#include "level/hash.h"
#include "level/kinds.h"
#include "recording/recorder.h"
#include "recording/replay.h"
#include "support/map_fixture.h"
#include "support/run.h"
#include "support/state_checks.h"
#include "support/test.h"
#include "support/world_fixture.h"

#include <string.h>

constexpr int SEED_COUNT = 120;
constexpr int TICK_COUNT = 120;
constexpr int WIDTH = 20;
constexpr int HEIGHT = 10;
constexpr int RULE_MIND_COUNT = 3;

struct generator {
    struct random random;
    int defined_counts[CATEGORY_COUNT];
    char text[1 << 15];
};

#define APPEND(generator, ...)                                                 \
    text_append((generator)->text, sizeof(generator)->text, __VA_ARGS__)

static int get_random_below(struct generator *generator, int limit)
{
    return random_get_below(&generator->random, limit);
}

#define CHOOSE(generator, ...)                                                 \
    ((const char *[]){__VA_ARGS__})[get_random_below(                          \
        generator, COUNT_OF(((const char *[]){__VA_ARGS__})))]

/* Kinds are numbered as: those of release 1.0, then the defined ones. */
static int get_kind_count(const struct generator *generator, int category)
{
    return category_schemas[category].reserved_count +
           generator->defined_counts[category];
}

static const char *get_kind_name(int category, int number)
{
    const struct category_schema *schema = &category_schemas[category];
    return number < schema->reserved_count
               ? kind_get_name(get_builtin_rules(),
                               (struct kind){category, number})
               : format_test_string("%s%d", schema->keyword, number);
}

static char get_kind_glyph(int category, int number)
{
    static const char *const defined_glyphs[] = {
        "acdegijklmnopqst", "ABCDEFGHIJKLNOPQSTUVWXYz0123\\!$u"};
    const int ordinal = number - category_schemas[category].reserved_count;
    return ordinal < 0
               ? *(const char *)kind_get_field(get_builtin_rules(),
                                               (struct kind){category, number},
                                               KIND_GLYPH)
               : defined_glyphs[category][ordinal];
}

static const char *choose_kind_name(struct generator *generator, int category)
{
    return get_kind_name(
        category,
        get_random_below(generator, get_kind_count(generator, category)));
}

static const char *choose_builtin_mind(struct generator *generator)
{
    return CHOOSE(generator, "hunt", "flee", "forage", "flock", "patrol",
                  "bask", "lurk", "wander");
}

static const char *choose_mind(struct generator *generator)
{
    return get_random_below(generator, 2)
               ? choose_builtin_mind(generator)
               : format_test_string(
                     "mind%d", get_random_below(generator, RULE_MIND_COUNT));
}

static void append_list(struct generator *generator, const char *attribute,
                        int category, int excluded_number)
{
    const char *list = "";
    for (int number = 0; number < get_kind_count(generator, category); number++)
        if (number != excluded_number && !get_random_below(generator, 4))
            list = format_test_string("%s,%s", list,
                                      get_kind_name(category, number));
    APPEND(generator, " %s=%s", attribute,
           *list && get_random_below(generator, 4)
               ? list + 1
               : CHOOSE(generator, "all", "none"));
}

static void append_species_attributes(struct generator *generator, int number)
{
    for (int attribute = KIND_COLOR; attribute <= KIND_STRONG; attribute++) {
        const struct kind_attribute_schema *schema =
            &kind_attribute_schemas[attribute];
        int value = schema->min + get_random_below(generator, 8);
        if (value > schema->max || !get_random_below(generator, 10))
            value = schema->max;
        if (get_random_below(generator, 2))
            APPEND(generator, " %s=%s", schema->name,
                   schema->value_names ? schema->value_names[value]
                                       : format_test_string("%d", value));
    }
    if (get_random_below(generator, 2))
        APPEND(
            generator, " act=%s",
            builtin_species[get_random_below(generator, SPECIES_BUILTIN_COUNT)]
                .act.name);
    if (get_random_below(generator, 2))
        APPEND(generator, " mind=%s", choose_mind(generator));
    if (get_random_below(generator, 2))
        append_list(generator, "passable", CATEGORY_TILE, TILE_WALL);
    if (get_random_below(generator, 2))
        append_list(generator, "prey", CATEGORY_SPECIES, number);
}

static void append_tile_attributes(struct generator *generator, int number)
{
    if (number != TILE_WALL && get_random_below(generator, 2))
        APPEND(generator, " opaque=%s", CHOOSE(generator, "yes", "no"));
    if (number != TILE_WALL && !mask_has(TILES_PASSABLE_BY_ALL, number) &&
        get_random_below(generator, 2))
        append_list(generator, "passable", CATEGORY_SPECIES, -1);
}

/* A parent has a lower number, and its line comes later. */
static void append_definitions(struct generator *generator, int category)
{
    const struct category_schema *schema = &category_schemas[category];
    for (int number = get_kind_count(generator, category) - 1; number >= 0;
         number--) {
        const bool is_new = number >= schema->reserved_count;
        if (!is_new && get_random_below(generator, 4))
            continue;
        APPEND(generator, "%s %s glyph=%c", schema->keyword,
               get_kind_name(category, number),
               get_kind_glyph(category, number));
        const int parent =
            is_new ? get_random_below(generator, number) : NO_PARENT;
        if (is_new && (category == CATEGORY_SPECIES
                           ? get_random_below(generator, 4)
                           : parent < TILE_GEM || parent > TILE_NEST))
            APPEND(generator, " like=%s", get_kind_name(category, parent));
        (category == CATEGORY_SPECIES
             ? append_species_attributes
             : append_tile_attributes)(generator, number);
        APPEND(generator, "\n");
    }
}

static const char *choose_legend_value(struct generator *generator)
{
    return get_random_below(generator, 2)
               ? CHOOSE(generator, "player", "enemy", "prey")
               : choose_kind_name(generator,
                                  get_random_below(generator, CATEGORY_COUNT));
}

static void append_rule(struct generator *generator, int mind)
{
    APPEND(generator, "rule mind%d", mind);
    for (int count = get_random_below(generator, 3); count > 0; count--) {
        APPEND(generator, " %s", CHOOSE(generator, "", "!"));
        if (get_random_below(generator, 2))
            APPEND(generator, "%s",
                   CHOOSE(generator, "chance=40", "bumped", "hurt", "state=1",
                          "phase=3-9/20"));
        else
            APPEND(generator, "%s=%s",
                   CHOOSE(generator, "sees", "near", "ahead"),
                   choose_legend_value(generator));
    }
    APPEND(generator, " -> %s",
           CHOOSE(generator, "", "", "state=0 ", "state=1 ", "press=A "));
    const int action = get_random_below(generator, 3);
    if (action == 0)
        APPEND(generator, "%s\n",
               CHOOSE(generator, "forward", "turn=left", "turn=random",
                      "press=UR"));
    else if (action == 1)
        APPEND(generator, "%s=%s\n", CHOOSE(generator, "chase", "flee"),
               choose_legend_value(generator));
    else
        APPEND(generator, "as=%s\n",
               mind && get_random_below(generator, 2)
                   ? "mind0"
                   : choose_builtin_mind(generator));
}

static void append_grid(struct generator *generator)
{
    APPEND(generator, "grid\n@");
    for (int cell = 1; cell < WIDTH * HEIGHT; cell++) {
        const int category = get_random_below(generator, 2 * CATEGORY_COUNT);
        APPEND(generator, "%c%s",
               category < CATEGORY_COUNT
                   ? get_kind_glyph(
                         category,
                         get_random_below(generator,
                                          get_kind_count(generator, category)))
                   : '.',
               cell % WIDTH == WIDTH - 1 ? "\n" : "");
    }
    APPEND(generator, "end\n");
}

static void load_random_world(struct map_fixture *fixture, uint64_t seed)
{
    struct generator generator = {.random = {seed}};
    APPEND(&generator, "bodyhop 1\nseed %d\nmind player=%s\n%s%s", (int)seed,
           seed % 2 ? "pilot" : "keyboard", seed % 3 ? "" : "fog\n",
           seed % 5 ? "" : "ecology regrow=50\n");
    for (int category = 0; category < CATEGORY_COUNT; category++)
        generator.defined_counts[category] = get_random_below(
            &generator, category_schemas[category].max_defined_count + 1);
    for (int category = 0; category < CATEGORY_COUNT; category++)
        append_definitions(&generator, category);
    for (int i = 0; i < 3 * RULE_MIND_COUNT; i++)
        append_rule(&generator, i % RULE_MIND_COUNT);
    append_grid(&generator);
    map_fixture_load_text(fixture, generator.text, nullptr);
}

static void run_tick(struct game *game)
{
    const unsigned keys =
        (unsigned)random_mix((uint64_t)game->level.world.tick / 4) & FLAGS_ALL;
    fixture_run_tick(game, make_player_keys(0, keys));
}

static void test_step_keeps_invariants(void **)
{
    int64_t move_count = 0;
    for (uint64_t seed = 0; seed < SEED_COUNT; seed++) {
        struct map_fixture fixture;
        load_random_world(&fixture, seed);
        for (int tick = 0; tick < TICK_COUNT; tick++) {
            run_tick(&fixture.game);
            assert_indexes_consistent(&fixture.game.level.world);
        }
        move_count += fixture.game.level.world.statistics.move_count;
        game_free(&fixture.game);
    }
    assert_true(move_count > (int64_t)SEED_COUNT * TICK_COUNT);
}

static void test_written_world_continues_exactly(void **)
{
    for (uint64_t seed = 0; seed < SEED_COUNT; seed++) {
        struct map_fixture original;
        struct map_fixture copy;
        load_random_world(&original, seed);
        const int split_tick = (int)(random_mix(seed) % (TICK_COUNT / 2));
        for (int tick = 0; tick < split_tick; tick++)
            run_tick(&original.game);
        char *text = serialize_level(&original.game, true);
        map_fixture_load_text(&copy, text, nullptr);
        char *rewritten_text = serialize_level(&copy.game, true);
        assert_string_equal(rewritten_text, text);
        free(rewritten_text);
        free(text);
        for (int tick = split_tick; tick < TICK_COUNT; tick++) {
            run_tick(&original.game);
            run_tick(&copy.game);
        }
        if (level_hash(&copy.game.level) != level_hash(&original.game.level))
            fail_msg("seed %d: state mismatch after reload at tick %d",
                     (int)seed, split_tick);
        game_free(&original.game);
        game_free(&copy.game);
    }
}

static void test_replay_matches_run(void **)
{
    for (uint64_t seed = 0; seed < SEED_COUNT; seed++) {
        struct map_fixture fixture;
        struct game *game = &fixture.game;
        load_random_world(&fixture, seed);
        assert_true(recorder_start(&game->recorder, "rec", &game->level,
                                   &game->registry, &fixture.error));
        uint64_t expected_hashes[TICK_COUNT];
        int tick_count = 0;
        for (; tick_count < TICK_COUNT && !game_is_over(game); tick_count++) {
            run_tick(game);
            expected_hashes[tick_count] = hash_visible_state(&game->level);
        }
        assert_true(recorder_finish(&game->recorder, &fixture.error));
        game_free(game);

        struct replay replay;
        assert_true(replay_open_file(&replay, "rec", &fixture.error));
        for (int tick = 0; tick < tick_count; tick++)
            if (!replay_seek(&replay, tick + 1, &fixture.error) ||
                hash_visible_state(&replay.level) != expected_hashes[tick])
                fail_msg("seed %d: state mismatch at tick %d", (int)seed,
                         tick + 1);
        replay_free(&replay);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RUN_TEST(test_step_keeps_invariants),
        RUN_TEST(test_written_world_continues_exactly),
        RUN_TEST(test_replay_matches_run),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
