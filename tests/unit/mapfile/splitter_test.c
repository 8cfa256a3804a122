/* Tests how a text of bare maps is split into sections. */
#include "base/text.h"
#include "mapfile/import/splitter.h"
#include "support/test.h"

#include <string.h>

#define ROOM "#####\n#@.>#\n#####\n"
#define MAZE "# ###\n#   #\n### #\n"
#define BITS "1 0 1 1 1\n1 0 0 0 1\n1 1 1 0 1\n"
#define BENCHMARK "type octile\nheight 3\nwidth 3\nmap\n@@@\n@.@\n@@@\n"

static map_section_vector split_text(const char *text)
{
    const struct source source = {
        .name = "map", .text = text, .size = strlen(text)};
    struct line_reader lines;
    static struct error error;
    assert_true(line_reader_open(&lines, &source, &error));
    return splitter_find_maps(lines);
}

static void test_sections_have_expected_lines_and_titles(void **)
{
    /* The expected value lists "FIRST_LINE:TITLE" for each section. */
    static const char *const cases[][2] = {
        {ROOM, "1: "},
        {"Dear reader, this is a letter.\n", "1: "},
        {ROOM ROOM, "1: 4: "},
        {ROOM "#####\n#...#\n#####\n#####\n", "1: "},
        {ROOM "\n" ROOM, "1: 5: "},
        {MAZE "\n\n" MAZE "\n" MAZE, "1: 6: 10: "},
        {"; 1\n" ROOM "\n; 2\n" ROOM, "1:1 6:2 "},
        {"My levels\n\nLevel one\n\n" ROOM "Level two\n" ROOM,
         "1:Level one 8:Level two "},
        {ROOM "Title: Hall\nAuthor: me\n\n" ROOM "Title: Cellar\n",
         "1:Hall 7:Cellar "},
        {ROOM "----------\n" ROOM, "1: 4: "},
        {"2\n3 5\n" BITS "3 5\n" BITS "0 0\n", "1: 6: "},
        {BENCHMARK BENCHMARK, "1: 8: "},
        {"[[\n\"#####\",\n\"#S E#\",\n\"#####\"\n],[\n"
         "\"#####\",\n\"#E S#\",\n\"#####\"\n]]\n",
         "1: 5: "},
        {ROOM "\n^^>v<<>^v>\n<v>^^>v<>>\n>>v<^^<v>^\n", "1: "},
        {BITS "\n(0,1)\n(1,1)\n(1,2)\n", "1: "},
        {ROOM "\n#####\n#.r.#\n#####\n", "1: "},
        {"#####\n\n#@.>#\n\n#####\n", "1: "},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const map_section_vector sections = split_text(cases[i][0]);
        const char *next = cases[i][0];
        char actual[128] = "";
        for (int j = 0; j < sections.count; j++) {
            const struct map_section *section = &sections.items[j];
            assert_ptr_equal(section->text, next);
            next += section->size;
            text_append(actual, sizeof actual, "%d:%.*s ", section->first_line,
                        (int)section->title.size,
                        section->title.size ? section->title.text : "");
        }
        assert_int_equal(*next, 0);
        assert_string_equal(actual, cases[i][1]);
        free(sections.items);
    }
}

static void test_large_collection_is_split(void **)
{
    constexpr int MAP_COUNT = 2000;
    char *text;
    size_t size;
    FILE *file = assert_file_open(open_memstream(&text, &size));
    for (int i = 0; i < MAP_COUNT; i++)
        fprintf(file, "; %d\n" ROOM "\n", i + 1);
    fclose(file);
    const map_section_vector sections = split_text(text);
    assert_int_equal(sections.count, MAP_COUNT);
    for (int i = 0; i < sections.count; i++)
        assert_int_equal(sections.items[i].first_line, 5 * i + 1);
    free(sections.items);
    free(text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_sections_have_expected_lines_and_titles),
        cmocka_unit_test(test_large_collection_is_split),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
