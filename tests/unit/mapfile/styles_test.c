/* Tests how each style of bare map is imported, and which inputs are refused.
 */
#include "base/text.h"
#include "mapfile/native/writer.h"
#include "support/map_fixture.h"
#include "support/test.h"
#include "support/world_fixture.h"

#include <string.h>

#define ROOM "#####\n#@..#\n#..>#\n#####\n"
#define PASSAGE "#@###\n#...#\n###>#\n"

static const struct example {
    const char *text, *options, *style, *grid;
} examples[] = {
    {"@hrbRfZM\n#\"*>&+'_:~=^%\n", nullptr, "bodyhop",
     "@hrbRfZM.....\n#\"*>&+'_:~=^%\n"},
    {"#,S,#,#,\n#, , ,#,\nE,#, ,#,\n , , , ,\n", nullptr, "",
     "#@##\n#..#\n>#.#\n....\n"},
    {"    B\n ### #\n ### #\n A   #\n##  ##\n", nullptr, "block",
     "....>.\n.###.#\n.###.#\n.@...#\n##..##\n"},
    {"+--+     +--+\n|..#######..|\n|..|     |..|\n+--+     +--+\n", nullptr,
     "rooms", "#############\n#@..........#\n#..#######..#\n#############\n"},
    {"*****\n*@ >*\n*****\n", nullptr, "bodyhop", "*****\n*@.>*\n*****\n"},
    {"#########\n#@\t>\n#########", nullptr, "bodyhop",
     "#########\n#@......>\n#########\n"},
    {"#.#...\n###...\n", nullptr, "", "#.#@..\n###...\n"},
    {"~~~~~\n~.r.~\n~~~~~\n", nullptr, "bodyhop", "~~~~~\n~@r.~\n~~~~~\n"},
    {"#####\r#@..#\r#..>#\r#####\r", nullptr, "bodyhop", ROOM},
    {"type octile\nheight 2\nwidth 4\nmap\n@OTW\n.GS\n", nullptr, "Moving AI",
     "###~\n@..#\n"},

    {"01,01,01,01,01\n01,00,-0.0,0,1\n1,1,1,1,001\n", nullptr, "number",
     "#####\n#@..#\n#####\n"},

    /* Native glyphs without a player. */
    {".#r#r\nrrrrr\nr#r#r\n", nullptr, "bodyhop", "@#r#r\nrrrrr\nr#r#r\n"},
    {"#####\n#.r.#\n#####\n", nullptr, "bodyhop", "#####\n#@r.#\n#####\n"},
    {"..b.:\n.#.:.\n..*.M\n", nullptr, "bodyhop", "@.b.:\n.#.:.\n..*.M\n"},
    {"######\n#.._.#\n######\n", nullptr, "bodyhop",
     "######\n#@._.#\n######\n"},
    {"#####\n#.~~#\n#~~~#\n#####\n", nullptr, "bodyhop",
     "#####\n#@~~#\n#~~~#\n#####\n"},

    {"#######\n#*.^.:#\n#.....#\n#######\n", nullptr, "bodyhop",
     "#######\n#*@^.:#\n#.....#\n#######\n"},
    {"=_%.\n:=*#\n", nullptr, "bodyhop", "=_%@\n:=*#\n"},

    /* Gaps. */
    {"#####\n#S  #\n### #\n", nullptr, "", "#####\n#@..#\n###>#\n"},
    {"#####\n#    \n    #\n#####\n", nullptr, "",
     "#####\n#...>\n@...#\n#####\n"},
    {"# #####\n#     #\n# ###  #\n#     #\n##### #\n", nullptr, "",
     "#@#####.\n#.....#.\n#.###..#\n#.....#.\n#####>#.\n"},
    {"#P###\n#   #\n###K#\n", nullptr, "block", PASSAGE},

    /* Blocks and marks. */
    {"XXXXX\nXs  X\nX  gX\nXXXXX\n", nullptr, "block", ROOM},
    {"*****\n*P..*\n*..X*\n*****\n", nullptr, "block", ROOM},
    {"%%%%%\n%S..%\n%..E%\n%%%%%\n", nullptr, "block", ROOM},
    {"@@@@@\n@A  @\n@  T@\n@@@@@\n", nullptr, "block", ROOM},
    {"#####\n#a  #\n#  b#\n#####\n", nullptr, "block", ROOM},
    {"# # # # #\n# S . . #\n# . . F #\n# # # # #\n", nullptr, "block", ROOM},
    {"S.█\n..E\n", nullptr, "block", "@.#\n..>\n"},
    {"######\n#S GG#\n#  GG#\n######\n", nullptr, "block",
     "######\n#@.>>#\n#..>>#\n######\n"},
    {"# ###\n#   #\n### #\n", nullptr, "", PASSAGE},
    {"#S###\n#   #\n### #\n", nullptr, "block", PASSAGE},
    {"#####\nioo##\n##oox\n#####\n", nullptr, "block",
     "#####\n@..##\n##..>\n#####\n"},
    {"#####\nS   E\n#####\n", "start 2,1 exit 1,1", "block",
     "#####\n.>@..\n#####\n"},

    /* Lines. */
    {"+--+--+\n|@ |  |\n+-++  +\n|     >\n+--+--+\n", nullptr, "line",
     "#######\n#@.#..#\n##+#..#\n#.....>\n#######\n"},
    {"---+---\n|@.o..+\n-------\n", nullptr, "line",
     "###+###\n#@....+\n#######\n"},
    {"+---+\n|@  +\n+---+\n", nullptr, "line", "#####\n#@..+\n#####\n"},
    {"+   +---+\n|       |\n+---+   +\n", nullptr, "line",
     "#.@.#####\n#.......#\n#####.>.#\n"},
    {"╷ ╶───┐\n└───╴ ╵\n", nullptr, "row added", "#@#####\n#.....#\n#####>#\n"},
    {"_ _____\n| | | |\n|__ __|\n", nullptr, "row added",
     "#@#####\n#.#.#.#\n#.#.#.#\n#.....#\n###>###\n"},

    {"----   ----\n|@.+###+.>|\n----   ----\n", nullptr, "corridors",
     "###########\n#@.+...+.>#\n###########\n"},

    {" - - \n|S  |\n -   \n|E  |\n - - \n", nullptr, "line",
     "#####\n#@..#\n###.#\n#>..#\n#####\n"},

    /* Numbers. */

    {"10111\n10001\n11101\n", nullptr, "number", PASSAGE},
    {"01000\n01110\n00010\n", nullptr, "number", PASSAGE},
    {"0010\n1000\n0011\n", nullptr, "number", "@.#.\n#...\n..##\n"},
    {"A;B;C;D;E\n1;;1;1;1\n1;;;;1\n1;1;1;;1\n;;;;\n", nullptr, "number",
     PASSAGE},
    {"maze = [\n [1, 0, 1, 1, 1],\n [1, 0, 0, 0, 1],\n [1, 1, 1, 0, 1],\n]\n",
     nullptr, "number", PASSAGE},
    {"1.0,0.0,1.0,1.0,1.0\n\"1\",\"0\",0,0,1\n1,1,1,0,1.000e+00\n", nullptr,
     "number", PASSAGE},
    {"1,1,1,1,1\n1,S,0,0,1\n1,0,0,E,1\n1,1,1,1,1\n", nullptr, "number", ROOM},
    {"#,#,#,#,#\n#,@,,,#\n#,,,>,#\n#,#,#,#,#\n", nullptr, "bodyhop", ROOM},
    {"1,0,1,1,1\n\n1,0,0,0,1E+00\n,,,,\n1,1,1,0,1\n", nullptr, "number",
     PASSAGE},
    {"3, 4\n1, 0, 1, 1,\n1, 0, 0, 0,\n1, 1, 1, 1\n", nullptr, "number",
     "#@##\n#..>\n####\n"},
    {"00000\n01100\n00101\n10000\n", nullptr, "number",
     "@....\n.##..\n..#.#\n#....\n"},
    {"1 0 1 1 1\n1 0 0 0 1\n1 1 1 0 1\n1 0\n3 2\n", nullptr, "number", PASSAGE},
    {"1.2e+01,12,1.200E+01\n29,2.9e+01,29\n12,12,12\n", nullptr, "number",
     "###\n@.>\n###\n"},
    {"      #####\n      #...#\n      #.###\n#######.#\n#.......#\n#########\n",
     nullptr, "block",
     "###########\n#######@..#\n#######.###\n#######.###\n#.......###\n########"
     "###\n"},
    {"xxxxx\nx   x\nx     x\nx   x\nxxxxx\n", "legend x=wall", "block",
     "#####..\n#@..#..\n#.....#\n#...#..\n#####..\n"},
    {"Maze,,,\n,,,\n3,4,,\n,W,,\n,W,,\n,,,W\n", nullptr, "block",
     "@#..\n.#..\n...#\n"},
    {"3\t4\t\t\n\tW\t\t\n\tW\t\tW\n\t\t\tW\n", nullptr, "block",
     "@#..\n.#.#\n...#\n"},
    {"\"3\",\"4\",\"\",\"\"\n\"\",\"W\",\"\",\"\"\n\"\",\"W\",\"\",\"W\"\n\"\","
     "\"\",\"\",\"W\"\n",
     nullptr, "block", "@#..\n.#.#\n...#\n"},
    {"4x#.\n########\n#@....>#\n########\n", nullptr, "bodyhop",
     "########\n#@....>#\n########\n"},
    {"1,2,2,2,3\n4,29,29,29,5\n4,29,29,29,5\n6,7,7,7,8\n", nullptr, "number",
     "#####\n#@..#\n#...#\n#####\n"},
    {"0,17,-1\n-1,-1,1\n", nullptr, "Tiled", "##.\n@.#\n"},
    {"000\n010\n000\n", "legend 1=wall", "number", "@..\n.#.\n...\n"},
    {"1,1,1\n1,0,1\n1,1,1\n", "legend 0=wall", "number", "@..\n.#.\n...\n"},
    {"11111\n12001\n10031\n11111\n", "legend 2=player legend 3=exit", "number",
     ROOM},

    {"%%%%%%\n%P.oG%\n%% %%%\n", nullptr, "Pac-Man",
     "######\n#@**Z#\n##.###\n"},

    {"########\n#+$ $ .#\n########\n", nullptr, "Sokoban",
     "########\n#@....*#\n########\n"},

    {"--------\n        \n  S  E\n        \n--------\n", nullptr, "block",
     "########\n........\n..@..>..\n........\n########\n"},

    /* Marks. */
    {"#####\n#   #\n#  G#\n#####\n", nullptr, "block", ROOM},
    {"# ###\n#   #\n###E#\n", nullptr, "block", PASSAGE},
    {"#v###\n#   #\n###v#\n", nullptr, "block", PASSAGE},
    {"#####\n>   >\n#####\n", nullptr, "", "#####\n@...>\n#####\n"},
    {"#####\n←   ←\n#####\n", nullptr, "block", "#####\n>...@\n#####\n"},
    {"#####\n#X E#\n#####\n", nullptr, "block", "#####\n#>.@#\n#####\n"},
    {"11111\n10031\n12001\n11111\n", nullptr, "number",
     "#####\n#..>#\n#@..#\n#####\n"},

    {"#####\n#x  #\n#  y#\n#####\n", nullptr, "block", ROOM},
    {"#####\n#P  #\n#  G#\n#####\n", nullptr, "block", ROOM},
    {"#####\n#D  #\n#  A#\n#####\n", nullptr, "block", ROOM},
    {"######\n#S k #\n# k E#\n######\n", nullptr, "block",
     "######\n#@...#\n#...>#\n######\n"},
    {"######\n#S #E#\n######\n", nullptr, "block", "######\n#@.#>#\n######\n"},

    /* Native glyphs in a foreign map. */
    {"#####\n#S__#\n#__E#\n#####\n", nullptr, "block", ROOM},
    {"#####\n#S\"\"#\n#\"\"E#\n#####\n", nullptr, "block", ROOM},
    {"#####\n#S++#\n#++E#\n#####\n", nullptr, "block", ROOM},
    {"#####\n#@__#\n#__>#\n#####\n", nullptr, "bodyhop",
     "#####\n#@__#\n#__>#\n#####\n"},

    {"  ^>\n\" '\"\n  b@\n", nullptr, "bodyhop", "..^>\n\".'\"\n..b@\n"},

    {"######\n#@-g-#\n#---k#\n#-->-#\n######\n", nullptr, "bodyhop",
     "######\n#@...#\n#....#\n#..>.#\n######\n"},
    {"#####\n#@..#\n#..X#\n#####\n", nullptr, "bodyhop", ROOM},

    {"|-----|\n|@.F..|\n|....F|\n|-----|\n", nullptr, "line",
     "#######\n#@....#\n#.....#\n#######\n"},

    /* Other games. */
    {"######\n#PX O#\n# X O#\n######\n", nullptr, "Sokoban",
     "######\n#@..*#\n#...*#\n######\n"},
    {"#####\n#@  #\n#  $#\n#####\n", nullptr, "", ROOM},
    {"#########\n#X..#..X#\n#.#.#.#.#\n#.......#\n#.##-##.#\n#.#   #.#\n"
     "#.#####.#\n#X..P..X#\n#########\n",
     nullptr, "Pac-Man",
     "#########\n#.**#**.#\n#*#*#*#*#\n#*******#\n#*##.##*#\n#*#...#*#\n"
     "#*#####*#\n#.**@**.#\n#########\n"},
    {"2222111\n1     3\n1 44  3\n1     3\n2222222\n", nullptr, "number",
     "#######\n#@....#\n#.##..#\n#.....#\n#######\n"},
    {"111111\n1PCC01\n10N0E1\n111111\n", nullptr, "so_long",
     "######\n#@**.#\n#...>#\n######\n"},
    {"NO ./n.xpm\nSO ./s.xpm\nF 220,100,0\nC 0,0,1\n\n11111\n10E21\n11111\n",
     nullptr, "number", "#####\n#.@.#\n#####\n"},
    {"111111111\n100000001\n101101101\n100000001\n001111100\n100000001\n1011011"
     "01\n100000001\n111111111\n",
     nullptr, "number",
     "#########\n#@......#\n#.##.##.#\n#.......#\n..#####..\n#.......#\n#.##.##"
     ".#\n#.......#\n#########\n"},

    /* No outer wall. */
    {".......\n.S  . .\n. .  E.\n.......\n", nullptr, "block",
     "#######\n#@..#.#\n#.#..>#\n#######\n"},
    {"GOOXO\nXXOXO\nXXOOO\nSOOXX\n", nullptr, "block",
     ">..#.\n##.#.\n##...\n@..##\n"},
    {"..X..\n.X.X.\n.....\n", nullptr, "block", "@.#..\n.#.#.\n.....\n"},
    {"......\n.@@@@.\n......\n", nullptr, "block", "@.....\n.####.\n......\n"},
    {"  x   \n Sx E \n  x   \n   xx \n", nullptr, "block",
     "..#...\n.@#.>.\n..#...\n...##.\n"},
    {"x xxx\nS x\nx   x\n  xF\n", nullptr, "block",
     "#.###\n@.#..\n#...#\n..#>.\n"},

    {"X   X   X \nX X X X X \nXXXX XXXXX\n          \nXXXXXXX XX\nX   X     "
     "\nX X   XXXX\n",
     nullptr, "block",
     "#...#...#.\n#.#.#.#.#.\n####@#####\n..........\n#######.##\n#...#.....\n#"
     ".#...####\n"},
    {"-1,-1,-1,-1,-1,-1\n-1,0,0,0,0,-1\n-1,0,-1,0,0,-1\n-1,0,0,0,0,-1\n-1,-1,-"
     "1,-1,-1,-1\n",
     nullptr, "number", "######\n#@...#\n#.#..#\n#....#\n######\n"},

    {"      \n  xx  \n Sx E \n      \n      \n", nullptr, "block",
     "......\n..##..\n.@#.>.\n......\n......\n"},
    {"wwwww\nwSeew\nweeGw\nwwwww\n", nullptr, "block", ROOM},
    {"SRXR\nXRXR\nXRRG\nRXXR\n", nullptr, "block", "@.#.\n#.#.\n#..>\n.##.\n"},

    /* Literals. */
    {"[[true, false, true, true, true],\n [true, false, false, false, true],\n "
     "[True, True, True, False, True]]",
     nullptr, "number", PASSAGE},
    {"\"#####\"\n\"#@..#\"\n\"#..>#\"\n\"#####\"\n", nullptr, "bodyhop", ROOM},
    {"const char *rows[] = {\n  \"#####\",\n  \"#@..#\", // start\n"
     "  \"#..>#\",\n  \"#####\"};\nint main(void)\n{\n}\n",
     nullptr, "bodyhop", ROOM},
    {"['#####', '#@..#', '#..>#', '#####']", nullptr, "bodyhop", ROOM},
    {"m = \"#####\\n#@..#\\n#..>#\\n#####\\n\"", nullptr, "bodyhop", ROOM},
    {"m = \"\"\"#####\n#@..#\n#..>#\n#####\"\"\"\n", nullptr, "bodyhop", ROOM},
    {"[['#',' ','#','#','#'],\n ['#',' ',' ',' ','#'],\n ['#','#','#',' "
     "','#']]",
     nullptr, "", PASSAGE},
    {"[[1 0 1 1 1]\n [1 0 0 0 1]\n [1 1 1 0 1]]\n", nullptr, "number", PASSAGE},
    {"[\n [\n 1,0,\n1,1,1\n ],\n [\n1,0,0,\n0,1\n ],\n [\n1,1,1,\n0,1\n ]\n]",
     nullptr, "number", PASSAGE},
    {"int m[] = {1,0,1,1,1,\n 1,0,0,0,1,\n 1,1,1,0,1};\n", nullptr, "number",
     PASSAGE},
    {"\"...\"\n\"@\".>\n", nullptr, "bodyhop", "\"...\"\n\"@\".>\n"},

    /* Text around the grid. */
    {"#############\n#@..........#\n#####...#####\n    "
     "#geko#\n#####...#####\n#..........>#\n#############\n",
     nullptr, "bodyhop",
     "#############\n#@..........#\n#####...#####\n....#....#...\n#####...#####"
     "\n#..........>#\n#############\n"},
    {"3 3 0 0 2 2\n.#.\n.#.\n...\n", nullptr, "", "@#.\n.#.\n..>\n"},
    {ROOM "RRDD\n(1,1) -> (2,1) -> (3,2)\n", nullptr, "bodyhop", ROOM},
    {"  01234\n0 #####\n1 #@..#\n2 #..>#\n3 #####\n", nullptr, "bodyhop", ROOM},
    {",0,1,2,3,4\n0,1,1,1,1,1\n1,1,S,0,0,1\n2,1,0,0,E,1\n3,1,1,1,1,1\n",
     nullptr, "number", ROOM},
    {"#####\n\n#@..#\n\n#..>#\n\n#####\n", nullptr, "bodyhop", ROOM},
    {"#@..#\n\n#...#\n#..>#\n", nullptr, "bodyhop",
     "#@..#\n.....\n#...#\n#..>#\n"},
    {"The shore\n~~~~\n@..>\n", nullptr, "bodyhop", "~~~~\n@..>\n"},
    {"3.ox\n.o......\n...o..o.\no.......\n", nullptr, "block",
     "@#......\n...#..#.\n#.......\n"},
    {"<Maze 5 4>\n" ROOM, nullptr, "bodyhop", ROOM},
    {"w5\nh4\n" ROOM, nullptr, "bodyhop", ROOM},
    {"Go!\n" ROOM "0 0\n", nullptr, "bodyhop", ROOM},
    {"# Level 1\n=========\n\n```\n" ROOM "```\n\nS is the start.\n", nullptr,
     "bodyhop", ROOM},
    {"; 1\nЛабиринт\n5 x 4\n" ROOM, nullptr, "bodyhop", ROOM},

    {"S  X   X X\nX  kX    X\n kX kX  k\nXX  X   XX\nX   X    G\n",
     "legend k=floor", "block",
     "@..#...#.#\n#...#....#\n..#..#....\n##..#...##\n#...#....>\n"},

    /* A legend overrides every guess. */
    {ROOM, "legend #=water legend .=grass", "bodyhop",
     "~~~~~\n~@\"\"~\n~\"\">~\n~~~~~\n"},
    {"SFFF\nFHFH\nHFFG\n", "legend F=floor legend H=chasm", "",
     "@...\n.:.:\n:..>\n"},
    {"12,12,12\n2,1,29\n",
     "legend 12=wall legend 2=player legend 29=water legend 1=gem", "number",
     "###\n@*~\n"},
    {"-1,2147483660,7\n",
     "legend -1=player legend 2147483660=gas legend 7=exit", "", "@^>\n"},
    {"-1,40,-1\n-1,-1,41\n", "legend #=water legend -=grass", "Tiled",
     "@~\"\n\"\"~\n"},
    {"#####\n#@12#\n#####\n", "legend 12=gem", "bodyhop",
     "#####\n#@**#\n#####\n"},
    {"#####\n#S A#\n#  E#\n#####\n", "legend S=player", "block", ROOM},
};

static void test_examples_import_to_expected_grids(void **)
{
    for (int i = 0; i < COUNT_OF(examples); i++) {
        struct map_fixture fixture;
        map_fixture_load_text(&fixture, examples[i].text, examples[i].options);
        if (!strstr(fixture.report.style, examples[i].style))
            fail_msg("unexpected import result with style %s:\n%s",
                     fixture.report.style, examples[i].text);
        fixture_assert_map(&fixture.game, examples[i].grid);
        game_free(&fixture.game);
    }
}

static void test_guess_and_unknown_glyphs_share_one_warning(void **)
{
    struct map_fixture fixture;
    map_fixture_load_text(&fixture, "#######\n#@g$gЖ#\n#######\n", nullptr);
    fixture_assert_map(&fixture.game, "#######\n#@....#\n#######\n");
    assert_non_null(strstr(fixture.report.warning, ": g $ Ж (--legend"));
    game_free(&fixture.game);
    map_fixture_load_text(&fixture, ROOM, nullptr);
    assert_string_equal(fixture.report.warning, "");
    game_free(&fixture.game);
    map_fixture_load_text(&fixture, "XXXXXX\nX_k_SX\nXk_G_X\nXXXXXX\n",
                          nullptr);
    assert_string_equal(fixture.report.warning,
                        "guessed wall 'X', floor '_', start 4,1, exit 3,2; "
                        "unknown glyphs became floor: k "
                        "(--legend GLYPHS=THING assigns their values)");
    game_free(&fixture.game);
}

static void test_warning_names_what_is_not_interpreted(void **)
{
    static const char *const cases[][2] = {
        {"5 3\n1 1\n3 1\n1 1 1 1 1\n1 0 0 0 1\n1 1 1 1 1\n",
         "; not interpreted: the numbers in line 3 (--exit X,Y sets an exit)"},
        {"# # #\n#   #\n## ##\n",
         "; not interpreted: 3 gaps in the outer wall"},
        {"#### ###############\n#                  #\n#                  #\n#  "
         "                #\n#                  #\n#                  #\n#     "
         "             #\n#                  #\n#                  #\n#        "
         "          #\n#                  #\n####################\n",
         "; not interpreted: 1 gap in the outer wall"},
        {"5 3\n#####\n#S E#\n#####\n", nullptr},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct map_fixture fixture;
        map_fixture_load_text(&fixture, cases[i][0], nullptr);
        const char *remark = strchr(fixture.report.warning, ';');
        if (cases[i][1])
            assert_string_equal(strstr(remark, "; not"), cases[i][1]);
        else
            assert_null(remark);
        game_free(&fixture.game);
    }
}

static void test_cells_in_brackets_are_a_number_grid(void **)
{
    struct map_fixture fixture;
    map_fixture_load_text(
        &fixture,
        "[1][1][1][1][1]\n[1][2][0][0][1]\n[1][0][0][3][1]\n[1][1][1][1][1]\n",
        nullptr);
    fixture_assert_map(&fixture.game, ROOM);
    game_free(&fixture.game);
}

/* Glyphs undefined in release 1.0 import as floor, regardless of the
   ruleset. */
static void test_later_kinds_need_a_legend(void **)
{
    const struct ruleset *rules = get_builtin_rules();
    for (int glyph = '!'; glyph <= '~'; glyph++) {
        const int species = ruleset_find_species_by_glyph(rules, glyph);
        const int tile = ruleset_find_tile_by_glyph(rules, glyph);
        if (glyph == PLAYER_GLYPH || (species >= 0 && species <= MONSTER) ||
            (tile >= 0 && tile <= TILE_RUBBLE))
            continue;
        struct map_fixture fixture;
        char text[] = "#####\n#@.?#\n#..>#\n#####\n";
        *strchr(text, '?') = (char)glyph;
        map_fixture_load_text(&fixture, text, nullptr);
        fixture_assert_map(&fixture.game, ROOM);
        game_free(&fixture.game);
    }
}

static void test_printed_dungeon_imports_unchanged(void **)
{
    for (int i = 0; i < 4 * DUNGEON_DEPTHS; i++) {
        char text[64];
        struct map_fixture dungeon;
        struct map_fixture imported;
        snprintf(text, sizeof text, "bodyhop 1\nlevel %d\nseed %d\nend\n",
                 1 + i % DUNGEON_DEPTHS, 1 + i);
        map_fixture_load_text(&dungeon, text, nullptr);
        char *grid;
        size_t size;
        FILE *file = open_memstream(&grid, &size);
        write_grid(file, &dungeon.game.level.world);
        assert_int_equal(fclose(file), 0);
        map_fixture_load_text(&imported, grid, nullptr);
        fixture_assert_map(&imported.game, grid);
        free(grid);
        game_free(&imported.game);
        game_free(&dungeon.game);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_examples_import_to_expected_grids),
        cmocka_unit_test(test_guess_and_unknown_glyphs_share_one_warning),
        cmocka_unit_test(test_warning_names_what_is_not_interpreted),
        cmocka_unit_test(test_cells_in_brackets_are_a_number_grid),
        cmocka_unit_test(test_later_kinds_need_a_legend),
        cmocka_unit_test(test_printed_dungeon_imports_unchanged),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
