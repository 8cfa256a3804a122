/* Tests that each saved attribute changes the hash and is restored from a
 * snapshot. */
#include "level/attributes.h"
#include "level/hash.h"
#include "level/snapshot.h"
#include "support/map_fixture.h"
#include "support/test.h"
#include "world/mechanics/trips.h"

static const char world_text[] =
    "bodyhop 1\nplayer ann\nplayer bob\nfog\necology\n"
    "actor rat 2,0 goal=1,0\nbolt 1,1 fuel=4\ngrid\n@.r&&\n@.$.>\nend\n";

enum record_kind { LEVEL, ACTOR, NEST, BOLT, DIET, FIXTURE, MECHANICS };

static struct actor *get_rat(struct level *level)
{
    return world_get_actor_at(&level->world, point_make(2, 0));
}

/* Replaces the value of an attribute with another valid one. */
static void change_value(const struct attribute *attribute, void *record,
                         const struct attribute_scope *scope)
{
    const int64_t old_value = attribute_get_value(attribute, record, scope);
    int64_t value = old_value == 1 ? attribute->max > 1 ? 2 : 0 : 1;
    while (attribute->kind == ATTRIBUTE_ENUM &&
           !attribute_is_in_range(attribute, &scope->world->rules, value))
        value++;
    if (attribute->kind == ATTRIBUTE_POINT)
        value = pack_point(point_make(4, 0));
    if (attribute->kind == ATTRIBUTE_ACTOR)
        value = old_value ? 0 : pack_point(point_make(2, 0));
    attribute_set_value(attribute, record, value, scope);
}

static void change_attribute(struct level *level, enum record_kind kind,
                             const struct attribute *attribute,
                             int player_index)
{
    struct world *world = &level->world;
    const struct attribute_scope scope = {.world = world,
                                          .player_index = player_index};
    struct actor *rat = get_rat(level);
    struct actor_record actor = attributes_make_actor_record(world, rat);
    void *const records[] = {[LEVEL] = level,
                             [ACTOR] = &actor,
                             [NEST] = world->nests.items,
                             [BOLT] = world->bolts.items,
                             [DIET] = &world->ecology.diets[RAT],
                             [FIXTURE] = world->fixtures.items,
                             [MECHANICS] = &world->mechanics};
    change_value(attribute, records[kind], &scope);
    if (kind == ACTOR) {
        *rat = actor.actor;
        actor_set_trip(world, rat, actor.trip);
        rat->ready_tick = world->tick + actor.cooldown_ticks;
        *actor_get_cold_fields(world, rat) = (struct cold_fields){
            actor.nest_position, world->tick + actor.energy};
        world->last_id = rat->id > world->last_id ? rat->id : world->last_id;
    }
}

static void assert_attributes_are_state(enum record_kind kind,
                                        const struct attribute *attributes,
                                        int player_index)
{
    for (const struct attribute *row = attributes; row->name; row++) {
        struct map_fixture fixture;
        struct level *level = &fixture.game.level;
        map_fixture_load_text(&fixture, world_text, nullptr);
        const uint64_t old_hash = level_hash(level);
        struct snapshot *before = snapshot_create(level);
        change_attribute(level, kind, row, player_index);
        const uint64_t new_hash = level_hash(level);
        if (new_hash == old_hash)
            fail_msg("attribute %s does not change the hash", row->name);
        char *expected = serialize_level(&fixture.game, false);
        struct snapshot *after = snapshot_create(level);

        snapshot_restore(before, level);
        assert_int_equal(level_hash(level), old_hash);
        snapshot_restore(after, level);
        assert_int_equal(level_hash(level), new_hash);
        char *actual = serialize_level(&fixture.game, false);
        assert_string_equal(actual, expected);
        free(actual);
        free(expected);
        free(before);
        free(after);
        game_free(&fixture.game);
    }
}

static void test_level_attributes_are_hashed_and_restored(void **)
{
    for (const struct level_line *line = level_lines; line->keyword; line++)
        for (int player_index = 0; player_index < 2; player_index++)
            assert_attributes_are_state(LEVEL, line->attributes, player_index);
    assert_attributes_are_state(LEVEL, ecology_attributes, 0);
}

static void test_record_attributes_are_hashed_and_restored(void **)
{
    assert_attributes_are_state(ACTOR, actor_attributes, 0);
    assert_attributes_are_state(NEST, nest_attributes, 0);
    assert_attributes_are_state(BOLT, bolt_attributes, 0);
    assert_attributes_are_state(DIET, diet_attributes, 0);
    assert_attributes_are_state(FIXTURE, fixture_attributes, 0);
    assert_attributes_are_state(MECHANICS, mechanics_attributes, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_level_attributes_are_hashed_and_restored),
        cmocka_unit_test(test_record_attributes_are_hashed_and_restored),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
