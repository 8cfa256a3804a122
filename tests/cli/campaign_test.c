/* End-to-end tests of multi-level files in headless mode. */
#include "support/run.h"
#include "support/test.h"

#include <string.h>

#define WON "\"outcome\":\"won\""
#define FIRST_LEVEL "bodyhop 1\ntitle One\nlives 3\ngrid\n@.*.>\nend\n"
#define SECOND_LEVEL "; comment\nbodyhop 1\nwin survive=2\ngrid\n@..\nend\n"
#define THIRD_LEVEL "bodyhop 1\nspawn rat=2\ngrid\n@.*...*\n.......\nend\n"

static void write_campaign(void)
{
    write_text_file("c.world", FIRST_LEVEL SECOND_LEVEL THIRD_LEVEL);
}

static void test_gems_lives_and_time_persist_across_levels(void **)
{
    write_campaign();
    double expected_ticks = 0;
    for (int number = 1; number <= 3; number++) {
        const struct run *run = assert_run_result(
            run_shell("bodyhop c.world --headless --seed 1 --level %d", number),
            0, format_test_string(WON ",\"depth\":%d,", number));
        expected_ticks += get_json_number(run->output, "ticks");
    }
    struct run *run = assert_run_result(
        RUN("c.world", "--headless", "--seed", "1"), 0, WON ",\"depth\":3,");
    assert_run_result(run, 0, "\"score\":480,\"gems\":3,\"lives\":3");
    assert_int_equal(get_json_number(run->output, "ticks"), expected_ticks);
}

static void test_later_level_neither_restores_nor_sets_lives(void **)
{
    write_text_file(
        "c.world", "bodyhop 1\nlives 20\nwin survive=10\nmind player=keyboard\n"
                   "grid\n@M.\nend\n"
                   "bodyhop 1\nlives 50\nwin survive=1\ngrid\n@..\nend\n");
    const struct run *run = assert_run_result(
        RUN("c.world", "--headless", "--seed", "1", "--level", "1"), 0, WON);
    const int expected_lives = (int)get_json_number(run->output, "lives");
    assert_in_range(expected_lives, 1, 19);
    run = assert_run_result(RUN("c.world", "--headless", "--seed", "1"), 0,
                            WON ",\"depth\":2,");
    assert_int_equal(get_json_number(run->output, "lives"), expected_lives);
}

static void test_totals_persist_per_player(void **)
{
    write_text_file(
        "c.world",
        "bodyhop 1\nplayer ann=keyboard\nplayer bob=pilot\nplayer cy=keyboard\n"
        "lives 2\nwin survive=30\ngrid\n@..#\n####\n@..#\n####\n@M.#\nend\n"
        "bodyhop 1\ngrid\n.....\n.@..*\n.....\nend\n"
        "bodyhop 1\ngrid\n.....\n.@..>\n.....\nend\n");
    struct run *run = RUN("c.world", "--headless", "--seed", "1");
    assert_run_result(run, 0, WON ",\"depth\":3,");
    assert_run_result(run, 0, "\"gems\":0,\"lives\":2},{\"name\":\"bob\"");
    assert_run_result(run, 0, "\"gems\":1,\"lives\":2},{\"name\":\"cy\"");
    assert_run_result(run, 0, "\"gems\":0,\"lives\":0}],\"winner\":\"bob\"");
    assert_int_equal(get_json_number(run->output, "human"), 2);
}

static void test_spare_rule_mind_persists_by_name(void **)
{
    write_text_file(
        "c.world",
        "bodyhop 1\nrule a -> press=\nrule b -> press=\nfixture 1,0 mind=b\n"
        "grid\n@$.>\nend\n"
        "bodyhop 1\nrule b -> press=\nrule c -> press=\ngrid\n@......>\nend\n"
        "bodyhop 1\ngrid\n@......>\nend\n");
    struct run *run =
        RUN("c.world", "--headless", "--ticks", "25", "--write", "-");
    assert_run_result(run, 0, "progress depth=2");
    assert_run_result(run, 0, " spare=b");
    run = RUN("c.world", "--headless", "--ticks", "45", "--write", "-");
    assert_run_result(run, 0, "progress depth=3");
    assert_null(strstr(run->output, "spare="));
}

static void test_pilot_replaces_an_undefined_player_rule_mind(void **)
{
    write_text_file("c.world",
                    "bodyhop 1\nrule go -> press=R\ngrid\n@..>\nend\n"
                    "bodyhop 1\ngrid\n>..@\nend\n");
    struct run *run = RUN("c.world", "--headless", "--mind", "player=go");
    assert_run_result(run, 0, WON ",\"depth\":2,");
    assert_run_result(run, 0, "\"mind\":\"pilot\"");
}

static void test_written_campaign_continues_exactly(void **)
{
    write_campaign();
    const char *expected = RUN("c.world", "--headless", "--seed", "5")->output;
    for (int split_tick = 0; split_tick <= get_json_number(expected, "ticks");
         split_tick += 7)
        assert_string_equal(
            run_shell("bodyhop c.world --headless --seed 5 --ticks %d --write -"
                      " | bodyhop - --headless",
                      split_tick)
                ->output,
            expected);
}

static void test_recording_shows_every_level(void **)
{
    write_campaign();
    const int tick_count = (int)get_json_number(
        RUN("c.world", "--headless", "--seed", "5", "--record", "r")->output,
        "ticks");
    assert_int_equal(run_shell("mv c.world moved.world")->status, 0);
    for (int tick = 0; tick <= tick_count; tick += 6)
        assert_string_equal(
            run_shell("bodyhop --replay r --print --ticks %d", tick)->output,
            run_shell("bodyhop moved.world --seed 5 --print --ticks %d", tick)
                ->output);
}

#define CAT_LEVEL                                                              \
    "bodyhop 1\nspecies cat glyph=c mind=sit\nrule sit -> "                    \
    "press=\ngrid\n@.>\n###\nc..\nend\n"
#define DOG_LEVEL                                                              \
    "bodyhop 1\ntile mud glyph=m\nspecies dog glyph=d mind=go\nrule go -> "    \
    "press=R\ngrid\n@m.>\n####\nd..m\nend\n"

static void test_option_applies_to_levels_that_define_its_name(void **)
{
    write_text_file("c.world", CAT_LEVEL DOG_LEVEL);
    assert_run_result(
        RUN("c.world", "--headless", "--ticks", "0", "--spawn", "cat=1"), 0,
        "\"cat\":2");
    assert_run_result(RUN("c.world", "--headless", "--mind", "cat=sit",
                          "--mind", "dog=march", "--legend", "x=mud"),
                      0, WON ",\"depth\":2,");
    assert_run_result(
        RUN("c.world", "--headless", "--mind", "dog=go", "--spawn", "cow=1"), 2,
        "unknown species 'cow'");
    assert_run_result(RUN("c.world", "--headless", "--player", "ann=go"), 2,
                      "unknown mind 'go'");
    assert_run_result(
        RUN("c.world", "--headless", "--ticks", "0", "--player", "ann=sit"), 0,
        "\"mind\":\"sit\"");
}

static void test_replay_uses_the_definitions_of_each_level(void **)
{
    write_text_file("c.world", CAT_LEVEL DOG_LEVEL);
    const int tick_count = (int)get_json_number(
        RUN("c.world", "--headless", "--seed", "5", "--record", "r")->output,
        "ticks");
    for (int tick = 0; tick <= tick_count; tick += 2)
        assert_string_equal(
            run_shell("bodyhop --replay r --print --ticks %d", tick)->output,
            run_shell("bodyhop c.world --seed 5 --print --ticks %d", tick)
                ->output);
}

static void test_invalid_level_is_reported_before_play(void **)
{
    write_text_file("c.world",
                    FIRST_LEVEL SECOND_LEVEL "bodyhop 1\ngrid\n@.?\nend\n");
    struct run *run = RUN("c.world", "--headless");
    assert_run_result(run, 1, "c.world:15:3: unknown glyph '?'");
    assert_run_result(run, 1, "(level 3 of 3)");
    assert_run_result(RUN("c.world", "--headless", "--level", "1"), 0, WON);

    write_text_file("c.world", FIRST_LEVEL "bodyhop 1\ngrid\n###\nend\n");
    assert_run_result(RUN("c.world", "--check"), 1,
                      "c.world:7:1: the map has no");
    write_text_file("c.world", FIRST_LEVEL "bodyhop 1\nlevel 2\nend\n");
    assert_run_result(RUN("c.world", "--check"), 1,
                      "c.world:7:1: level 2 of 2 is a dungeon");
    write_text_file("c.world", FIRST_LEVEL SECOND_LEVEL "@..>\n");
    assert_run_result(RUN("c.world", "--check"), 1,
                      "c.world:13:1: unexpected text");
}

static void test_check_reports_each_level(void **)
{
    write_campaign();
    struct run *run = RUN("c.world", "--check");
    assert_run_result(run, 0, "level: 2 of 3, at line 7\n");
    assert_run_result(run, 0, "0 of 3 levels failed the check.\n");
    write_text_file("c.world", "bodyhop 1\ngrid\n@..\nend\n"
                               "\xef\xbb\xbf"
                               "bodyhop 1\ngrid\n@#>\nend\n" THIRD_LEVEL);
    run = RUN("c.world", "--check");
    assert_run_result(run, 1, "level 1: no win condition");
    assert_run_result(run, 1, "2 of 3 levels failed the check.\n");
}

static void test_level_option_never_replaces_the_campaign(void **)
{
    write_campaign();
    assert_run_result(RUN("c.world", "--headless", "--level", "4"), 1,
                      "--level 4: c.world has 3 levels");
    assert_run_result(RUN("c.world", "--headless", "--level", "2", "--write",
                          "c.world", "--force"),
                      2, "would replace the campaign with only level 2");
    assert_string_equal(read_text_file("c.world"),
                        FIRST_LEVEL SECOND_LEVEL THIRD_LEVEL);
}

static void test_collection_of_bare_maps(void **)
{
    FILE *file = assert_file_open(fopen("maps.txt", "w"));
    for (int number = 1; number <= 1000; number++)
        fprintf(file, "Room %d\n######\n#@.*>#\n######\n\n", number);
    assert_int_equal(fclose(file), 0);
    struct run *run = RUN("maps.txt", "--headless");
    assert_run_result(run, 0, WON ",\"depth\":1000,");
    assert_int_equal(get_json_number(run->output, "gems"), 1000);
    assert_run_result(RUN("maps.txt", "--check", "--level", "700"), 0,
                      "title: Room 700\n");
}

static void test_built_in_puzzles_are_the_five_puzzles(void **)
{
    static const char *const names[] = {"pantry", "ferry", "foundry", "crypt",
                                        "keep"};
    for (int i = 0; i < 5; i++)
        assert_string_equal(
            run_shell("bodyhop puzzles --print --seed 1 --level %d", i + 1)
                ->output,
            RUN(names[i], "--print", "--seed", "1")->output);
    assert_run_result(RUN("puzzles", "--headless", "--seed", "1"), 0,
                      WON ",\"depth\":5,");
}

static void test_maze_levels_of_one_size_differ(void **)
{
    write_text_file("m.world", "bodyhop 1\nmaze 21,11\nend\n");
    assert_run_result(run_shell("cat m.world m.world >c.world"), 0, "");
    const char *first_grid =
        RUN("c.world", "--print", "--seed=5", "--level=1")->output;
    const char *second_grid =
        assert_run_result(RUN("c.world", "--print", "--seed=5", "--level=2"), 0,
                          ">")
            ->output;
    assert_string_equal(first_grid,
                        RUN("m.world", "--print", "--seed=5")->output);
    assert_string_not_equal(first_grid, second_grid);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RUN_TEST(test_gems_lives_and_time_persist_across_levels),
        RUN_TEST(test_later_level_neither_restores_nor_sets_lives),
        RUN_TEST(test_totals_persist_per_player),
        RUN_TEST(test_spare_rule_mind_persists_by_name),
        RUN_TEST(test_pilot_replaces_an_undefined_player_rule_mind),
        RUN_TEST(test_written_campaign_continues_exactly),
        RUN_TEST(test_recording_shows_every_level),
        RUN_TEST(test_option_applies_to_levels_that_define_its_name),
        RUN_TEST(test_replay_uses_the_definitions_of_each_level),
        RUN_TEST(test_invalid_level_is_reported_before_play),
        RUN_TEST(test_check_reports_each_level),
        RUN_TEST(test_level_option_never_replaces_the_campaign),
        RUN_TEST(test_collection_of_bare_maps),
        RUN_TEST(test_built_in_puzzles_are_the_five_puzzles),
        RUN_TEST(test_maze_levels_of_one_size_differ),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
