/* Checks the tables of built-in species in man/bodyhop.5 against the ruleset.
 */
#include "base/text.h"
#include "level/kinds.h"
#include "support/run.h"
#include "support/test.h"

#include <string.h>

constexpr size_t TABLE_SIZE = 4096;

/* Asserts that `rows` is the whole body of the table whose header ends with
 * `last_heading`. */
static void assert_manual_has_table(const char *last_heading, const char *rows)
{
    const char *manual_text = read_text_file(
        format_test_string("%s/man/bodyhop.5", getenv("BODYHOP_SOURCE")));
    if (!strstr(manual_text,
                format_test_string("Sy %s\n%s.El\n", last_heading, rows)))
        fail_msg(
            "man/bodyhop.5: expected these rows after the heading '%s':\n%s",
            last_heading, rows);
}

static void test_manual_lists_attributes_of_every_species(void **)
{
    const struct ruleset *rules = get_builtin_rules();
    char rows[TABLE_SIZE] = "";
    for (int index = 0; index < rules->species_count; index++) {
        const struct species *species = &rules->species[index];
        text_append(
            rows, sizeof rows,
            ".It %s Ta %d Ta %d Ta %d Ta %d Ta %d Ta %s Ta %s Ta %s\n",
            species->name, species->max_health, species->move_ticks,
            species->melee_damage, species->armor, species->sight_radius,
            kind_attribute_schemas[KIND_SIZE].value_names[species->size],
            species->is_strong ? "yes" : "no", species->act.name);
    }
    assert_manual_has_table("act", rows);
}

static void test_manual_lists_tiles_and_enemies_of_every_species(void **)
{
    const struct ruleset *rules = get_builtin_rules();
    char rows[TABLE_SIZE] = "";
    for (int index = 0; index < rules->species_count; index++) {
        const struct species *species = &rules->species[index];
        char tiles[TABLE_SIZE] = "";
        kind_append_names(rules, CATEGORY_TILE,
                          species->passable_tiles & ~TILES_PASSABLE_BY_ALL,
                          ", ", tiles, sizeof tiles);
        text_append(rows, sizeof rows, ".It %s Ta %s Ta %s Ta%s", species->name,
                    species->default_mind, *tiles ? tiles : "none",
                    rules->enemies[index] ? "" : " none");
        for (int enemy = 0; enemy < rules->species_count; enemy++)
            if (ruleset_are_enemies(rules, index, enemy))
                text_append(rows, sizeof rows, " %s%s",
                            rules->species[enemy].name,
                            mask_has(species->prey_mask, enemy) ? "*" : "");
        text_append(rows, sizeof rows, "\n");
    }
    assert_manual_has_table("enemies (* prey)", rows);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RUN_TEST(test_manual_lists_attributes_of_every_species),
        RUN_TEST(test_manual_lists_tiles_and_enemies_of_every_species),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
