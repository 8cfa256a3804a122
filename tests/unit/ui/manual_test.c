/* Checks man/bodyhop.6 against the key binding, species, tile and mind
 * tables. */
#include "support/run.h"
#include "support/test.h"
#include "ui/modes/common.h"
#include "ui/modes/help.h"
#include "ui/modes/look.h"
#include "ui/play/game_over.h"
#include "ui/play/keys.h"
#include "ui/replay_viewer.h"
#include "ui/sandbox/brush.h"
#include "ui/sandbox/editor.h"
#include "ui/sandbox/menu.h"
#include "ui/sandbox/overlay.h"
#include "ui/sandbox/overview.h"
#include "ui/sandbox/send.h"

#include <string.h>

/* Each key list in the manual, and the modes that it documents. */
static const struct {
    const char *heading;
    const struct mode *modes[3];
} key_sections[] = {
    {".Ss Playing", {&play_mode}},
    {".Ss Everywhere", {&common_mode}},
    {".Ss Looking", {&look_mode}},
    {".Ss Pages", {&help_mode, &messages_mode}},
    {".Ss The end", {&game_over_mode}},
    {".Ss Outside the dungeon", {&sandbox_mode}},
    {".Ss Tools", {&editor_mode}},
    {".Ss Lists", {&mind_menu_mode, &brush_menu_mode}},
    {".Ss Sending", {&send_mode}},
    {".Ss With a brush", {&brush_mode}},
    {".Ss Zoomed out", {&overview_mode}},
    {".Ss Replays", {&replay_viewer_mode}},
};

/* Returns the manual's text from `heading` to the next heading. */
static const char *get_section_text(const char *heading)
{
    const char *source = getenv("BODYHOP_SOURCE");
    const char *page =
        read_text_file(format_test_string("%s/man/bodyhop.6", source));
    const char *start = strstr(page, format_test_string("\n%s\n", heading));
    if (!start) {
        fail_msg("heading %s not found in the manual", heading);
        return "";
    }
    const char *end = strstr(start + 1, "\n.S");
    while (end && !strchr("hs", end[3]))
        end = strstr(end + 1, "\n.S");
    return format_test_string(
        "%.*s\n", (int)(end ? (size_t)(end - start) : strlen(start)), start);
}

static int count_items(const char *text)
{
    int count = 0;
    for (; (text = strstr(text, "\n.It ")); text++)
        count++;
    return count;
}

static void assert_section_contains(const char *heading, const char *text)
{
    if (!strstr(get_section_text(heading), text))
        fail_msg("manual section %s does not contain \"%s\"", heading, text);
}

/* mdoc requires \& before an argument that is only punctuation. */
static const char *format_list_item(const char *label)
{
    const char *item = "\n.It Ic ";
    for (; *label; label++)
        item = format_test_string("%s%s%c", item,
                                  strchr(".,?", *label) ? "\\&" : "", *label);
    return format_test_string("%s\n", item);
}

static void test_manual_keys_match_binding_tables(void **)
{
    for (int i = 0; i < COUNT_OF(key_sections); i++) {
        const char *items = "";
        for (const struct mode *const *mode = key_sections[i].modes; *mode;
             mode++)
            for (int binding_index = 0; binding_index < (*mode)->binding_count;
                 binding_index++) {
                const char *label = (*mode)->bindings[binding_index].label;
                if (!label || strstr(items, format_list_item(label)))
                    continue;
                assert_non_null((*mode)->bindings[binding_index].description);
                assert_section_contains(key_sections[i].heading,
                                        format_list_item(label));
                items =
                    format_test_string("%s%s", items, format_list_item(label));
            }
        assert_int_equal(count_items(get_section_text(key_sections[i].heading)),
                         count_items(items));
    }
}

/* Asserts that `find_by_name` accepts every name listed under `heading`. The
 * list need not be exhaustive, because --list prints the full tables. */
static void assert_names_exist(const char *heading,
                               int (*find_by_name)(const struct ruleset *rules,
                                                   const char *name))
{
    const char *text = get_section_text(heading);
    int count = 0;
    for (; (text = strstr(text, " Ta Cm ")); text++, count++) {
        const char *name = text + strlen(" Ta Cm ");
        if (find_by_name(get_builtin_rules(),
                         format_test_string("%.*s", (int)strcspn(name, " \n"),
                                            name)) < 0)
            fail_msg("manual section %s contains an unknown name: %.20s",
                     heading, name);
    }
    assert_true(count > 0);
}

static int find_mind_index(const struct ruleset *, const char *name)
{
    struct mind_registry registry;
    registry_init(&registry);
    return registry_find_mind(&registry, name);
}

static void test_manual_names_exist_in_tables(void **)
{
    assert_names_exist(".Ss Bodies", ruleset_find_species);
    assert_names_exist(".Ss Terrain", ruleset_find_tile);
    assert_names_exist(".Ss Minds", find_mind_index);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RUN_TEST(test_manual_keys_match_binding_tables),
        RUN_TEST(test_manual_names_exist_in_tables),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
