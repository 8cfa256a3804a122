/* Tests map loading through the executable: files, pipes, --check, the manual's
 * examples, and third-party maps if ../shared has them. */
#include "support/run.h"
#include "support/test.h"

#include "base/alloc.h"
#include "level/settings.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define ROOM_MAP "#####\n#@.>#\n#####\n"

static void test_file_shadows_built_in_but_directory_does_not(void **)
{
    write_text_file("yard", ROOM_MAP);
    assert_string_equal(RUN("yard", "--print")->output, ROOM_MAP);
    assert_string_equal(RUN_WITH_INPUT(ROOM_MAP, "-", "--print")->output,
                        ROOM_MAP);
    assert_run_result(run_shell("mkdir maze; bodyhop maze --check"), 0,
                      "can be won");
}

static void test_invalid_source_error_names_source(void **)
{
    assert_run_result(run_shell("mkdir dir; bodyhop dir --check"), 1,
                      "dir: is a directory");
    assert_run_result(RUN("nowhere", "--check"), 1, "the built-in maps are");
    assert_run_result(RUN("/dev/null", "--check"), 1,
                      "/dev/null:1:1: the file is empty");
    assert_run_result(RUN("/dev/zero", "--check"), 1, "the limit of 256 MiB");
    assert_run_result(run_shell("bodyhop \"$BODYHOP\" --check"), 1, "binary");
}

static void test_check_reports_unreachable_cell(void **)
{
    assert_run_result(RUN_WITH_INPUT("@.#>", "-", "--check"), 1,
                      "the exit at 3,0 cannot be reached");
    assert_run_result(RUN_WITH_INPUT("@*~*", "-", "--check"), 1,
                      "the gem at 3,0 cannot be reached");
    assert_run_result(RUN_WITH_INPUT("@f~*", "-", "--check"), 0, "can be won");
    assert_run_result(RUN_WITH_INPUT("@.#.", "-", "--check"), 0, "no goal");
}

static void test_unknown_glyphs_warn_on_stderr(void **)
{
    const struct run *result = RUN_WITH_INPUT("#@k$.#", "-", "--print");
    assert_string_equal(result->output, "#@...#\n");
    assert_non_null(strstr(result->error_output, "k $ (--legend"));
}

static void test_letter_in_outer_wall_is_not_an_actor(void **)
{
    assert_string_equal(
        RUN_WITH_INPUT("#R###\n#...#\n#.#C#\n#####\n", "-", "--print")->output,
        "#@###\n#...#\n#.#>#\n#####\n");
    assert_run_result(
        RUN_WITH_INPUT("11111\ni000f\n10101\n1000f\n11111\n", "-", "--check"),
        1, "unknown glyphs: i f");
}

static void test_default_start_is_reported_as_unmarked(void **)
{
    assert_run_result(
        RUN_WITH_INPUT("XXXXXX\nX    X\nX   FX\nXXXXXX\n", "-", "--check"), 0,
        "start 1,1 (unmarked; --start X,Y moves it), exit 4,2");
}

static void test_dashes_around_solid_glyphs_are_not_guessed_as_wall(void **)
{
    assert_run_result(
        RUN_WITH_INPUT("-------\n-####--\n----#--\n----###\n-------\n", "-",
                       "--check"),
        1, "ambiguous wall glyph");
}

static void test_refusal_of_sparse_arena_names_blank_rows(void **)
{
    assert_run_result(
        RUN_WITH_INPUT("############\n\n\n  S\n\n\n      E\n\n############\n",
                       "-", "--check"),
        1, "fill blank rows with '.'");
}

static void test_control_characters_are_sanitized(void **)
{
    static const char *const commands[] = {
        "bodyhop a* --check", "bodyhop a* --write -  --headless",
        "bodyhop b* --check", "bodyhop \"$(echo b*)x\" --check",
        "bodyhop a* --legend \"$(echo b*)\""};
    write_text_file("a\033[2J",
                    "bodyhop 1\ntitle \033]0;x\a\xc2\x9b\nlabel 0,0 "
                    "\033c\ngrid\n@>\nend\n");
    write_text_file("b\033[2J", "bodyhop 1\nmind rat=\033[2J\ngrid\n@>\nend\n");
    for (int i = 0; i < COUNT_OF(commands); i++) {
        const char *out =
            run_shell("LC_ALL=C.UTF-8 %s 2>&1", commands[i])->output;
        assert_non_null(strchr(out, '?'));
        assert_null(strpbrk(out, "\033\a\x9b"));
    }
}

static void test_c_locale_reads_utf8_and_prints_ascii(void **)
{
    write_text_file("map", "█████\n█S E█\n█████\n");
    assert_string_equal(run_shell("LC_ALL=C bodyhop map --print")->output,
                        ROOM_MAP);
    assert_string_equal(
        run_shell("LC_ALL=C bodyhop map --legend █=gas --print")->output,
        "^^^^^\n^@.>^\n^^^^^\n");
    assert_run_result(run_shell("LC_ALL=C bodyhop map --check"), 0,
                      "'?' wall           12  U+2588");
}

static const char *read_manual(void)
{
    return read_text_file(
        format_test_string("%s/man/bodyhop.5", getenv("BODYHOP_SOURCE")));
}

/* In the manual, "$ cat FILE" is followed by the contents of a file to create;
 * any other command is followed by its expected output. */
static void test_manual_examples_match_output(void **)
{
    int commands = 0;
    for (const char *next = read_manual(); (next = strstr(next, "\n$ "));
         commands++) {
        const char *start = next + strlen("\n$ ");
        const char *end = strchr(start, '\n');
        for (next = end;
             strncmp(next, "\n$ ", 3) != 0 && strncmp(next, "\n.Ed", 4) != 0;)
            next++;
        const char *command =
            format_test_string("%.*s", (int)(end - start), start);
        const char *expected =
            format_test_string("%.*s", (int)(next - end), end + 1);
        if (strncmp(command, "cat ", 4) == 0)
            write_text_file(command + 4, expected);
        else
            assert_string_equal(run_shell("(%s) 2>&1", command)->output,
                                expected);
    }
    assert_true(commands >= 10);
}

static void test_manual_lists_every_directive_and_legend_value(void **)
{
    const char *text = read_manual();
    const char *keywords = strstr(
        RUN_WITH_INPUT("bodyhop 1\n?\nend", "-", "--check")->error_output,
        "one of: ");
    assert_non_null(keywords);
    char keyword[16];
    for (int consumed = (int)strlen("one of:");
         sscanf(keywords += consumed, "%*[, ]%15[a-z]%n", keyword, &consumed) ==
         1;)
        assert_non_null(
            strstr(text, format_test_string("\n.It Ic %s", keyword)));
    assert_string_equal(keyword, "grid");
    for (int legend_value = 0; legend_value <= LEGEND_FIRST_SPECIES + MONSTER;
         legend_value++)
        assert_non_null(strstr(
            text, format_test_string(" Ta %s",
                                     legend_get_value_name(get_builtin_rules(),
                                                           legend_value))));
}

static const char *get_fixture_path(const char *name)
{
    return format_test_string("%s/tests/fixtures/maps/%s",
                              getenv("BODYHOP_SOURCE"), name);
}

static void test_collection_fixture_is_a_campaign(void **)
{
    const char *path = get_fixture_path("collection.txt");
    assert_run_result(RUN(path, "--headless"), 0,
                      "\"outcome\":\"won\",\"depth\":2,");
    assert_string_equal(RUN(path, "--print", "--level", "1")->output,
                        "######\n#@..*#\n######\n");
}

static void test_fixture_maps_import_to_expected_grids(void **)
{
    /* Rows end with '/'. */
    static const char *const maps[][2] = {
        {"arrows.txt", "#########/#...#...>/#.#.#.#.#/@.#...#.#/#########/"},
        {"benchmark.map", "######/#@.#.#/#...~#/######/"},
        {"blocks.txt",
         "###########/@...#.....#/#.#.#.###.#/#.#.....#.>/###########/"},
        {"compact-boxes.txt",
         "#########/#@....#.#/#.###.#.#/#...#...#/#########/"},
        {"csv-size-row.csv", "@#.../.#.#./...#./"},
        {"digits-2-3.csv", "#######/#.@#.>#/#.##.##/#.....#/#######/"},
        {"emoji-blank-floor.txt", "#######/#@#..>#/#...#.#/#######/"},
        {"json-one-line.json", "#######/@..#..#/##.#.##/#.....>/#######/"},
        {"lake.txt", "@..#./.#.../...#./#...>/"},
        {"micromouse.txt", "#############/#.....>.....#/#...#####...#/"
                           "#.@.#.......#/#############/"},
        {"moves-below.txt", "#######/#@.#..#/#....>#/#######/"},
        {"numbered-ghost.lay", "#########/#@**#**Z#/#*******#/#########/"},
        {"pacman-hash.txt", "###########/#*********#/#*###*###*#/#*#.ZZZ.#*#/"
                            "#*#######*#/#****@****#/###########/"},
        {"pacman.lay", "#######/#**@**#/#*#.#*#/#**Z**#/#######/"},
        {"plus-doors.txt", "#############/#@..........#/#..#####....#/"
                           "#...........#/#.........>.#/#############/"},
        {"quoted-rows.txt", "#########/#@..#...#/#.#...#>#/#########/"},
        {"rogue-corridor.txt",
         "#######################/#######################/"
         "###.@...#######.....###/###.....+.....+...>.###/"
         "#######################/#######################/"},
        {"roguelike.txt", "##########/#@...#..%#/#..^.+..>#/##########/"},
        {"sized-numbers.txt", "#####/#@..#/#.#.#/#####/"},
        {"sokoban.xsb", "..####./###..##/#...*@#/#..*..#/#######/"},
        {"tiled-full-layer.csv", "#####/#@..#/#.#.#/#####/"},
        {"tiled-sparse-layer.csv", "@##./..#./#.../"},
        {"underscore-floor.txt", "@.####/#.#..#/#...##/###.>#/"},
        {"underscores.txt", "#########/#@..#...#/#.#.##..#/#.#....>#/#.####..#/"
                            "#.......#/#########/"},
        {"zero-walls.txt", ".########/@...#...#/#.#.#.#.#/#.#...#.#/#.#####.#/"
                           "#.#.....#/#.#.###.#/#...#.#.>/########./"},
    };
    for (int i = 0; i < COUNT_OF(maps); i++) {
        const struct run *result = run_shell(
            "bodyhop '%s' --print | tr '\\n' /", get_fixture_path(maps[i][0]));
        assert_string_equal(result->output, maps[i][1]);
    }
}

static void test_unsupported_formats_are_named(void **)
{
    static const char *const files[][2] = {
        {"json-object.json", "unsupported format: JSON object"},
        {"tiled.tmx", "unsupported format: XML"},
        {"benchmark.map.scen", "expected a map, found a Moving AI scenario"},
        {"cell-list.csv", "unsupported format: cell or edge list"},
    };
    for (int i = 0; i < COUNT_OF(files); i++)
        assert_run_result(RUN(get_fixture_path(files[i][0]), "--check"), 1,
                          files[i][1]);
}

/* Returns the grid that the options in the given suggestion produce. */
static const char *print_with_suggestion(const char *path,
                                         int suggestion_number)
{
    return run_shell("legend=$(bodyhop '%s' --check 2>&1 | "
                     "grep -o -E \"( --legend '[^']*')+\" | sed -n %dp); "
                     "eval \"bodyhop '%s' $legend --print\"",
                     path, suggestion_number, path)
        ->output;
}

static void test_suggested_legends_give_their_readings(void **)
{
    assert_string_equal(
        print_with_suggestion(get_fixture_path("at-walls.txt"), 1),
        "@........\n..#####..\n..#####..\n.........\n");
    write_text_file("map", "#######\n#P.. G#\n#.....#\n#######\n");
    assert_string_equal(print_with_suggestion("map", 2),
                        "#######\n#@...>#\n#.....#\n#######\n");
    assert_string_equal(print_with_suggestion("map", 1),
                        "#######\n#@**.Z#\n#*****#\n#######\n");
}

static void test_check_lists_numbers_past_nine(void **)
{
    assert_run_result(RUN(get_fixture_path("tiled-full-layer.csv"), "--legend",
                          "29=grass", "--check"),
                      0, "'29' grass");
}

static const char *get_external_map_path(const char *name)
{
    const char *path = format_test_string("%s/../shared/maps/%s",
                                          getenv("BODYHOP_SOURCE"), name);
    if (access(path, R_OK) != 0)
        SKIP("there are no maps in ../shared");
    return path;
}

static void test_external_maps_import_correctly(void **)
{
    static const char *const maps[][4] = {
        {"grid/lm380-small.txt", "number grid\nsize: 5x6", "1,1", "none"},
        {"grid/zelda-FloorBlocks.csv", "size: 57x50", "24,1", "none"},
        {"hashmaze/cs50-maze.txt", "size: 23x21", "1,1", "19,19"},
        {"hashmaze/deepak-sample1.txt", "size: 13x9", "0,1", "12,3"},
        {"hashmaze/gateship-readme.txt", "size: 41x21", "35,0", "13,20"},
        {"linemaze/16MM2012CX.maze", "'+' wall          289", "2,31",
         "30,15 34,15 30,17 34,17"},
        {"linemaze/apec2016.txt", "'o' wall          289", "2,31",
         "30,15 34,15 30,17 34,17"},
        {"pacman/mediumClassic.lay", "gems: 133", "10,10", "none"},
        {"roguelike/axram-map2.txt", "size: 51x16", "3,2", "none"},
        {"roguelike/deepc6-level1.txt", "size: 50x18", "1,1", "none"},
        {"roguelike/rusttutorial-prefab.txt", "size: 80x43", "5,2", "77,39"},
        {"unicode/block-maze1.txt", "size: 7x6", "0,5", "5,0"},
        {"unicode/mojadita-readme.txt", "size: 21x21", "1,1", "none"},
    };
    for (int i = 0; i < COUNT_OF(maps); i++) {
        const char *path = get_external_map_path(maps[i][0]);
        struct run *result =
            assert_run_result(RUN(path, "--check"), 0, maps[i][1]);
        assert_run_result(result, 0,
                          format_test_string("start: %s\nexits: %s\n",
                                             maps[i][2], maps[i][3]));
        if (strcmp(maps[i][3], "none") != 0)
            assert_run_result(RUN(path, "--headless", "--seed", "1"), 0,
                              "\"outcome\":\"won\"");
    }
}

static void test_pilot_matches_moving_ai_optimal_distances(void **)
{
    static const char *const maps[] = {"arena", "den520d", "8room_000"};
    for (int i = 0; i < COUNT_OF(maps); i++) {
        const char *path = get_external_map_path(
            format_test_string("movingai/%s.map", maps[i]));
        const char *scenarios =
            run_shell("awk 'NR %% 97 == 2 { print $5 \",\" $6, "
                      "$7 \",\" $8, $9 }' '%s.scen'",
                      path)
                ->output;
        assert_string_not_equal(scenarios, "");
        char start[16];
        char exit[16];
        char optimum[16];
        for (int consumed; sscanf(scenarios, "%15s %15s %15s%n", start, exit,
                                  optimum, &consumed) == 3;
             scenarios += consumed) {
            struct run *result =
                RUN(path, "--headless", "--start", start, "--exit", exit);
            assert_run_result(result, 0, "\"outcome\":\"won\"");
            assert_float_equal(get_json_number(result->output, "distance"),
                               strtod(optimum, nullptr), 0.01);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RUN_TEST(test_file_shadows_built_in_but_directory_does_not),
        RUN_TEST(test_invalid_source_error_names_source),
        RUN_TEST(test_check_reports_unreachable_cell),
        RUN_TEST(test_unknown_glyphs_warn_on_stderr),
        RUN_TEST(test_letter_in_outer_wall_is_not_an_actor),
        RUN_TEST(test_default_start_is_reported_as_unmarked),
        RUN_TEST(test_dashes_around_solid_glyphs_are_not_guessed_as_wall),
        RUN_TEST(test_refusal_of_sparse_arena_names_blank_rows),
        RUN_TEST(test_collection_fixture_is_a_campaign),
        RUN_TEST(test_control_characters_are_sanitized),
        RUN_TEST(test_c_locale_reads_utf8_and_prints_ascii),
        RUN_TEST(test_manual_examples_match_output),
        RUN_TEST(test_manual_lists_every_directive_and_legend_value),
        RUN_TEST(test_fixture_maps_import_to_expected_grids),
        RUN_TEST(test_unsupported_formats_are_named),
        RUN_TEST(test_suggested_legends_give_their_readings),
        RUN_TEST(test_check_lists_numbers_past_nine),
        RUN_TEST(test_external_maps_import_correctly),
        RUN_TEST(test_pilot_matches_moving_ai_optimal_distances),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
