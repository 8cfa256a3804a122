/* Tests the limits of bare maps, and the remedy that each refusal gives.
 */
#include "base/text.h"
#include "support/map_fixture.h"
#include "support/test.h"
#include "support/world_fixture.h"

#include <string.h>

#define ROOM "#####\n#@..#\n#..>#\n#####\n"
#define PASSAGE "#@###\n#...#\n###>#\n"

static void
test_position_beside_unmarked_grid_is_refused_until_start_is_given(void **)
{
    const char *text = "pos 1 3\n#####\n#   #\n#####\n";
    struct map_fixture fixture;
    assert_load_fails(text, nullptr, "1:1: ambiguous start");
    assert_load_fails(text, nullptr, "add --start 3,1, and");
    map_fixture_load_text(
        &fixture, "1 is free, 3 is wall\n#####\n#   #\n#####\n", nullptr);
    fixture_assert_map(&fixture.game, "#####\n#@..#\n#####\n");
    game_free(&fixture.game);
    map_fixture_load_text(&fixture, text, "start 3,1");
    fixture_assert_map(&fixture.game, "#####\n#..@#\n#####\n");
    game_free(&fixture.game);
}

static void test_unexplained_numbers_beside_grid_are_refused(void **)
{
    static const char *const cases[][2] = {
        {"5 3\n1 1\n10111\n10001\n11101\n", "2:1: ambiguous start"},
        {"5 3 0 0 4 2\n.#...\n...#.\n.#...\n", "add --exit 4,2"},
        {"5\n3\n# ###\n#   #\n### #\n6\n13\n", "6:1: ambiguous start"},
        {"#####\n#S  #\n#####\ngoal: row 2 col 4\n", "add --exit 3,1"},
        {"9 5\n\n#####\n#   #\n#####\n", "are not its size, 5x3"},
        {"start 1 0\nheight 2\nwidth 3\nmap\nT..\n...\n",
         "1:1: ambiguous start"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_load_fails(cases[i][0], nullptr, cases[i][1]);
}

static void test_doubtful_layout_is_refused_until_legend_confirms_it(void **)
{
    static const char *const cases[][2] = {
        {"# # # # # #\n# A       #\n#   #     #\n#   #   B   #\n# # # # # #\n",
         "cells that are not aligned"},
        {" # # # # # #\n# . . . . #\n # . S . E #\n# # # # # #\n",
         "cells that are not aligned"},
        {"S..#..\n.#.#\n.#...E\n...#..\n", "the rows differ in width"},
        {"# ###\n#   #\n#####\n", "whether a gap in the outer wall is"},
        {"#####\n  S  \n#####\n", "whether a gap in the outer wall is"},
        {"#######\n#2 # 3#\n#######\n", "no route joins"},
        {"#####\n#   #\n### #\n", "whether a gap in the outer wall is"},
        {"######################\n#                  "
         "SG#\n######################\n",
         "start and exit are adjacent"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct map_fixture fixture;
        assert_load_fails(cases[i][0], nullptr, cases[i][1]);
        assert_load_fails(cases[i][0], nullptr, "--legend '#=wall'");
        map_fixture_load_text(&fixture, cases[i][0], "legend #=wall");
        game_free(&fixture.game);
    }
}

static void test_at_sign_beside_another_mark_may_not_be_the_player(void **)
{
    struct map_fixture fixture;
    const char *text = "XXXXX\nE..@X\nXXXXX\n";
    assert_load_fails(text, nullptr, "--legend 'E=player' --legend '@=floor'");
    map_fixture_load_text(&fixture, text, "legend E=player legend @=floor");
    fixture_assert_map(&fixture.game, "#####\n@...#\n#####\n");
    game_free(&fixture.game);
    assert_load_fails("#####\n#S..#\n#.@.#\n#####\n", nullptr,
                      "--legend 'S=player' --legend '@=floor'");
}

static void test_suggested_legend_covers_all_unknown_terrain(void **)
{
    assert_load_fails("111111111\n102200031\n102200001\n100000001\n100003001\n1"
                      "00000001\n111111111\n",
                      nullptr, "--legend '2=wall' --legend '3=wall'");
}

/* Each case has a glyph that would change the map if it were not floor. */
static void test_ambiguous_glyph_is_refused_until_legend_assigns_it(void **)
{
    static const struct {
        const char *text, *legend, *grid;
    } cases[] = {
        /* A possible start. */
        {"#####\n#W..#\n#####\n", "W=player", "#####\n#@..#\n#####\n"},
        {"#####\n#^..#\n#####\n", "^=player", "#####\n#@..#\n#####\n"},
        {"#####\n#q k#\n#####\n", "k=player", "#####\n#>.@#\n#####\n"},
        {"#E###\n#   #\n### #\n", "E=player", PASSAGE},
        {"#####\n#u y#\n#####\n", "u=player", "#####\n#@.>#\n#####\n"},
        {"#######\n#W@.@.#\n#.O.O.#\n#######\n", "W=player",
         "#######\n#@....#\n#.....#\n#######\n"},
        {"#E###\n#   #\n###S#\n", "E=player", PASSAGE},
        {"#####\n#   #\n#E#S#\n", "E=player", "#####\n#...#\n#@#>#\n"},
        {"#####\n#E  #\n#  S#\n#####\n", "E=player", ROOM},
        {"11111\n13001\n10021\n11111\n", "3=player", ROOM},
        {"#####\n#A  #\n#  S#\n#####\n", "A=player", ROOM},
        {"###E#\n#   #\n#S###\n", "E=player", "###@#\n#...#\n#>###\n"},
        {"#####\n#+..#\n#..>#\n#####\n", "+=player", ROOM},
        {"#######\n#P#q >#\n#######\n", "q=floor",
         "#######\n#@#..>#\n#######\n"},
        {"#######\n#S ~ E#\n#######\n", "~=floor",
         "#######\n#@...>#\n#######\n"},

        {"#####\n#A  #\n#####\n", "A=exit", "#####\n#>@.#\n#####\n"},
        {"#####\n# E #\n#####\n", "E=player", "#####\n#.@.#\n#####\n"},
        {"###s#\ne   #\n#   #\n#   #\n#####\n", "e=player",
         "###>#\n@...#\n#...#\n#...#\n#####\n"},
        {"#####\n#P F#\n#####\n", "F=floor", "#####\n#@..#\n#####\n"},
        {"#####\n#@.G#\n#####\n", "G=floor", "#####\n#@..#\n#####\n"},
        {"######\n#S3 E#\n#  3 #\n######\n", "3=wall",
         "######\n#@#.>#\n#..#.#\n######\n"},
        {"######\n#Sk  #\n#  k #\n######\n", "k=floor",
         "######\n#@...#\n#....#\n######\n"},
        {"#####\n#Y  #\n#  X#\n#####\n", "Y=player", ROOM},
        {"#####\n#A  #\n#  D#\n#####\n", "A=player", ROOM},
        /* Possibly native. */
        {"#####\n#..^#\n#####\n", "^=gas", "#####\n#@.^#\n#####\n"},
        {"#######\n#*****#\n#.###.#\n#######\n", "*=gem",
         "#######\n#*****#\n#@###.#\n#######\n"},
        /* A possible exit. */
        {"######\n#S  e#\n#G  G#\n######\n", "G=floor",
         "######\n#@..>#\n#....#\n######\n"},
        {"######\n#gS g#\n######\n", "g=exit", "######\n#>@.>#\n######\n"},
        {"+----------+\n|S G       |\n|      G  G|\n+----------+\n", "G=floor",
         "############\n#@.........#\n#..........#\n############\n"},
        {"#####\n#P.K#\n#####\n", "K=exit", "#####\n#@.>#\n#####\n"},
        {"#####\n#@gE#\n#####\n", "E=exit", "#####\n#@.>#\n#####\n"},
        {"#######\n#SkEXF#\n#######\n", "F=exit",
         "#######\n#@...>#\n#######\n"},
        {"11111\n10001\n10021\n11111\n", "2=exit", ROOM},
        {"#######\n#P Y G#\n#######\n", "G=exit",
         "#######\n#@...>#\n#######\n"},
        /* Possible terrain. */
        {"2222222\n1000003\n1044003\n1000003\n2222222\n", "4=wall",
         "#######\n#@....#\n#.##..#\n#.....#\n#######\n"},
        {"12111\n10001\n11121\n", "2=floor", PASSAGE},
        {"#*#####\n#***  #\n# #***#\n#####*#\n", "*=floor",
         "#@#####\n#.....#\n#.#...#\n#####>#\n"},
        {"##%##\n%S  %\n#  E#\n##%##\n", "%=wall", ROOM},
        {"- - - - -\n- A + + -\n- + + B -\n- - - - -\n", "-=wall", ROOM},
        {"|-----|\n|@....|\n|.|__||\n|.....|\n|-----|\n", "_=wall",
         "#######\n#@....#\n#.#####\n#.....#\n#######\n"},
        {"+-----+\n|S    |\n+--k  |\n|E    |\n+-----+\n", "k=wall",
         "#######\n#@....#\n####..#\n#>....#\n#######\n"},
        {"XXXXXXX\nXS ***X\nX X***X\nXXX*XXX\n", "*=floor",
         "#######\n#@....#\n#.#...#\n###>###\n"},
        {"##===##\n#@.g.g#\n#.#..>#\n#######\n", "==wall",
         "#######\n#@....#\n#.#..>#\n#######\n"},
        {"1111111\n1S22201\n1002201\n1000001\n10100E1\n1111111\n", "2=wall",
         "#######\n#@###.#\n#..##.#\n#.....#\n#.#..>#\n#######\n"},
        {"#######\n#*****#\n# ### #\n#     #\n#######\n", "*=floor",
         "#######\n#@....#\n#.###.#\n#.....#\n#######\n"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char text[64];
        struct map_fixture fixture;
        snprintf(text, sizeof text, "--legend '%s'", cases[i].legend);
        assert_load_fails(cases[i].text, nullptr, text);
        snprintf(text, sizeof text, "legend %s", cases[i].legend);
        map_fixture_load_text(&fixture, cases[i].text, text);
        fixture_assert_map(&fixture.game, cases[i].grid);
        game_free(&fixture.game);
    }
}

static void test_each_error_names_its_cause(void **)
{
    static const char *const cases[][3] = {
        {"", nullptr, "map:1:1: the file is empty"},
        {"\xef\xbb\xbf \r\n\t\n", nullptr, "map:1:1: the file is empty"},
        {"\xff\xfe#", nullptr, "UTF-16"},
        {"###\n█\xdb#\n", nullptr, "map:2:2: byte 0xDB is not UTF-8"},
        {"###\n#\033@\n###\n", nullptr,
         "map:2:2: invalid control character U+001B"},
        {"\n ####\n #@.@\n ####\n", nullptr,
         "map:3:5: duplicate player start: the first is at line 3, column 3"},
        {"Dear reader, this is not a map.\nIt is a letter.\n", nullptr,
         "no grid detected"},
        {"000\n000\n000\n", nullptr, "--legend '0=floor'"},
        {"#####\n#S A#\n#####\n", nullptr,
         "--legend 'A=exit'; or 'A' is player, with --legend 'A=player'"},
        {"#####\n#SEG#\n#####\n", nullptr,
         "--legend 'E=exit'; or 'G' is exit, with --legend 'G=exit'"},
        {"1,1,1,1\n1,0,oops,1\n1,1,1,1\n", nullptr,
         "map:2:5: invalid cell 'oops'"},
        {"█,█,█,█,█\n█,@,.,@,█\n█,█,█,█,█\n", nullptr,
         "map:2:7: duplicate player start: the first is at line 2, column 3"},
        {"0.5,0.5,0.5\n0.5,0.5,0.5\n", nullptr,
         "expected an integer or one glyph"},
        {"title T\ngrid\n#@#\nend\n", nullptr, "header: expected 'bodyhop 1'"},
        {"type octile\nheight 3\nwidth 2\nmap\n..\n", nullptr,
         "truncated file"},
        {"type octile\nheight 99999999999\nwidth 2\nmap\n..\n", nullptr,
         "limit of 4096x4096"},
        {"[1, 1, 1, 1, 0, 1, 1, 1, 1]", nullptr,
         "detected 9x1 grid is one-dimensional"},
        {"xxxxx#S..E#xxxx", nullptr, "detected 15x1 grid is one-dimensional"},
        {"9515393\nAC3C6AA\n87A9146\nC5D6E7B\n", nullptr,
         "a wall bit mask per cell"},
        {"#####\n#@..#\na stray remark\n#...#\n#..>#\n#####\n", nullptr,
         "map:1:1: row of width 5 matches the grid at line 4"},
        {"000001\n111111\n001000\n101101\n101101\n", nullptr,
         "ambiguous wall glyph"},
        {"10011\n11111\n00010\n11110\n10011\n", nullptr,
         "ambiguous wall glyph"},
        {"_S___\n_XXX_\n_XG__\n_____\n", nullptr, "ambiguous wall glyph"},
        {"000000000000000000000000000000000000000\n000 S  1  1  1  1  1  1  1  "
         "1  1  1 000\n000 1  1  1  1  1  1  1  1  1  1  1 000\n000 1  1  1  1 "
         " 1  1  1  1  1  1  1 000\n000 1  1  1  1  1  1  1  1  1  1  G "
         "000\n000000000000000000000000000000000000000\n",
         nullptr, "not equally wide"},
        {"%%%%%%\n%P.oM%\n%% %%%\n", nullptr, "--legend 'M=player'"},
        {"1 0 0 0\n1 1 0 1\n0 1 0 0\n1 1 1 1\n", nullptr,
         "ambiguous wall glyph"},
        {"11110\n10011\n10001\n11001\n01101\n11101\n20131\n00111\n", nullptr,
         "ambiguous wall glyph"},
        {"*******\n*XXXXX*\n*X***X*\n*XXXXX*\n*******\n", nullptr,
         "ambiguous wall glyph"},
        {"0,0,-1,-1,-1\n-1,-1,-1,3,-1\n-1,2,1,0,-1\n-1,-1,-1,-1,-1\n", nullptr,
         "cannot tell"},
        {"2 4 2 1 4 5\n0 1 2 3 5 3\n2 0 4 4 1 2\n4 3 3 5 1 0\n", nullptr,
         "they may be tile types, costs or other data"},
        {"15\n10\nTrue\nFalse\n", nullptr, "no map detected"},
        {"#########\n#----####\n#-..-+++#\n#----##+#\n#########\n", nullptr,
         "cannot tell"},
        {"00100\n01100\n00100\n00100\n00100\n", nullptr,
         "ambiguous wall glyph"},
        {"S====||====E\n=====||=====\n=====||=====\n", nullptr,
         "ambiguous wall glyph"},
        {"1,1,1,1,1,1\n1,0,0,0,1\n1,1,1,1,1,1\n", nullptr,
         "map:2:1: row has 5 cells; expected 6"},
        {"QRUW\n..X.\nS.X.\n..XE\n", nullptr,
         "map:1:1: row of width 4 matches the grid at line 2"},
        {"[{\"x\": 1, \"y\": 2}]", nullptr, "unsupported format: JSON object"},
        {"  cell  ,E,W,N,S\n\"(1, 1)\",1,0,0,1\n\"(2, 1)\",0,1,1,0\n", nullptr,
         "unsupported format: pyamaze"},
        {"-----------------\n|   | * |   |   |\n-----------------\n|   | * |   "
         "| * |\n-----------------\n|   |   |   | / |\n",
         nullptr, "unsupported format: table with '|'"},
        {"0 1\n1 0\n1 1\n0 0\n0 1\n1 0\n1 1\n0 1\n1 0\n", nullptr,
         "unsupported format: cell or edge list"},
        {"[(0, 1), (2, 3), (4, 1), (5, 5)]", nullptr,
         "unsupported format: cell or edge list"},
        {"x = [\n  \"####\",\n  \"#@@#\",\n  \"####\"]", nullptr,
         "map:3:6: duplicate player"},
        {"#######\n#P.. G#\n#.....#\n#######\n", nullptr,
         "ambiguous wall glyph"},
        {ROOM, "start 0,1", "map: start 0,1 is on impassable tile 'wall'"},
        {ROOM, "exit 0,1", "exit 0,1 is on impassable tile 'wall'"},
        {ROOM, "start 5,1", "start 5,1 is outside the 5x4 grid"},
        {"@r", "start 1,0", "1,0 is occupied by an actor of species rat"},
        {ROOM, "spawn rat=3 spawn frog=2",
         "spawn count 5 exceeds the 4 free cells"},
        {ROOM, "spawn rat=1000000", "the limit of 1000000 actors"},
        {ROOM, "level 2", "--level"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_load_fails(cases[i][0], cases[i][1], cases[i][2]);

    struct map_fixture fixture;
    assert_false(map_fixture_try_load(&fixture, "#\n#\0#", 5, nullptr));
    assert_non_null(
        strstr(fixture.error.message, "map:2:2: byte 0x00 indicates a binary"));
}

static char *create_uniform_map(int width, int height, char glyph)
{
    const size_t stride = (size_t)width + 1;
    char *text = alloc_zeroed(stride * (size_t)height + 1, 1);
    for (size_t y = 0; y < (size_t)height; y++) {
        memset(text + y * stride, glyph, stride);
        text[(y + 1) * stride - 1] = '\n';
    }
    return text;
}

static void test_size_limits_are_exact(void **)
{
    static const struct {
        int width, height;
        char glyph;
        const char *expected_error;
    } cases[] = {
        {4096, 2, '.', nullptr},
        {2, 4096, '.', nullptr},
        {4097, 2, '.', "map:1:4097: map width exceeds the limit of 4096x4096"},
        {2, 4097, '.', "map:4097:1: map height exceeds the limit of 4096x4096"},
        {200000, 1, '.', "map width exceeds"},
        {1, 100000, '.', "map height exceeds"},
        {1001, 1000, 'r', "the limit of 1000000 actors"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char *text =
            create_uniform_map(cases[i].width, cases[i].height, cases[i].glyph);
        if (cases[i].expected_error) {
            assert_load_fails(text, nullptr, cases[i].expected_error);
        } else {
            struct map_fixture fixture;
            map_fixture_load_text(&fixture, text, nullptr);
            assert_int_equal(fixture.game.level.world.tiles.width,
                             cases[i].width);
            assert_int_equal(fixture.game.level.world.tiles.height,
                             cases[i].height);
            game_free(&fixture.game);
        }
        free(text);
    }
}

static void test_size_limit_counts_cells_of_two_characters_once(void **)
{
    static const char *const cells[][2] = {{"# ", ". "}, {"🧱", "  "}};
    for (int i = 0; i < COUNT_OF(cells); i++) {
        char *text;
        size_t size;
        struct map_fixture fixture;
        FILE *file = open_memstream(&text, &size);
        for (int y = 0; y < 3; y++) {
            for (int x = 0; x < WORLD_MAX_SIDE; x++)
                fputs(cells[i][y == 1 && x % (WORLD_MAX_SIDE - 1)], file);
            fputc('\n', file);
        }
        assert_int_equal(fclose(file), 0);
        map_fixture_load_text(&fixture, text, nullptr);
        assert_int_equal(fixture.game.level.world.tiles.width, WORLD_MAX_SIDE);
        game_free(&fixture.game);
        free(text);
    }
}

static void test_too_many_glyphs_are_refused(void **)
{
    char text[2048] = "";
    for (wchar_t glyph = 0x2200; glyph <= 0x2200 + 240; glyph++)
        text_encode(glyph, text + strlen(text));
    assert_load_fails(text, nullptr,
                      "map:1:241: glyph U+22F0 exceeds the limit of 240");
}

static void test_spawns_fill_free_cells_in_row_major_order(void **)
{
    struct map_fixture fixture;
    const struct world *world = &fixture.game.level.world;
    map_fixture_load_text(&fixture, "@.\"*>\n~r.'&\n",
                          "spawn bird=1 spawn bird=2");
    fixture_assert_map(&fixture.game, "@bb*>\n~rb'&\n");
    game_free(&fixture.game);

    char *text = create_uniform_map(100, 100, '.');
    int upper_half_counts[SPECIES_MAX] = {};
    map_fixture_load_text(&fixture, text, "spawn rat=1000 spawn frog=1000");
    for (int i = 1; i < world->actors.count; i++) {
        const struct actor *actor = &world->actors.items[i];
        assert_true(grid_get_cell(&world->tiles, actor[-1].position) <
                    grid_get_cell(&world->tiles, actor->position));
        upper_half_counts[actor->species] += actor->position.y < 50;
    }
    assert_int_equal(world->population[RAT], 1000);
    assert_int_equal(world->population[FROG], 1000);
    assert_in_range(upper_half_counts[RAT], 440, 560);
    assert_in_range(upper_half_counts[FROG], 440, 560);
    game_free(&fixture.game);
    free(text);
}

static void test_lone_native_tile_among_foreign_glyphs_is_refused(void **)
{
    const char *text = "#######\n#@.$$.#\n#...^.#\n#######\n";
    struct map_fixture fixture;
    assert_load_fails(text, nullptr, "'^' is exit, with --legend '^=exit'");
    assert_load_fails("#######\n#@.||*#\n#######\n", nullptr, "'*' is exit");
    map_fixture_load_text(&fixture, text, "legend ^=exit");
    fixture_assert_map(&fixture.game, "#######\n#@....#\n#...>.#\n#######\n");
    game_free(&fixture.game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_lone_native_tile_among_foreign_glyphs_is_refused),
        cmocka_unit_test(
            test_position_beside_unmarked_grid_is_refused_until_start_is_given),
        cmocka_unit_test(test_unexplained_numbers_beside_grid_are_refused),
        cmocka_unit_test(
            test_doubtful_layout_is_refused_until_legend_confirms_it),
        cmocka_unit_test(
            test_at_sign_beside_another_mark_may_not_be_the_player),
        cmocka_unit_test(test_suggested_legend_covers_all_unknown_terrain),
        cmocka_unit_test(
            test_ambiguous_glyph_is_refused_until_legend_assigns_it),
        cmocka_unit_test(test_each_error_names_its_cause),
        cmocka_unit_test(test_size_limits_are_exact),
        cmocka_unit_test(test_size_limit_counts_cells_of_two_characters_once),
        cmocka_unit_test(test_too_many_glyphs_are_refused),
        cmocka_unit_test(test_spawns_fill_free_cells_in_row_major_order),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
