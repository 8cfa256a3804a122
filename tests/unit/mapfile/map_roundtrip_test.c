/* Tests that a random maze imports to the same tiles and the same pilot route
 * in every glyph set and formatting variation. */
#include "mapgen/maze.h"
#include "support/map_fixture.h"
#include "support/test.h"
#include "support/world_fixture.h"

#include <stdio.h>
#include <string.h>

constexpr int SEED_COUNT = 12;
constexpr int MAX_TICKS = 20000;

static const struct glyph_set {
    const char *junction, *horizontal_wall, *vertical_wall; /* wall glyphs */
    const char *floor, *start, *exit;
    const char *separator;
} glyph_sets[] = {
    {"#", "#", "#", ".", "@", ">", ""},
    {"#", "#", "#", " ", "S", "E", ""},
    {"#", "#", "#", " ", " ", " ", ""},
    {"#", "#", "#", ".", "a", "b", " "},
    {"█", "█", "█", " ", "A", "B", ""},
    {"X", "X", "X", ".", "s", "f", ""},
    {"*", "*", "*", " ", "P", "T", ""},
    {"+", "-", "|", " ", "S", "G", ""},
    {"o", "-", "|", " ", " ", " ", ""},
    {"+", "-", "|", " ", "@", ">", ""},
    {"┼", "─", "│", " ", "S", "X", ""},
    {"1", "1", "1", "0", "0", "0", ""},
    {"0", "0", "0", "1", "1", "1", ""},
    {"1", "1", "1", "0", "0", "0", ","},
    {"0", "0", "0", "1", "1", "1", ";"},
    {"1", "1", "1", "0", "S", "E", "\t"},
    {"1", "1", "1", "0", "0", "0", " "},
    {"0", "0", "0", "1", "1", "1", ", "},
    /* These three styles cannot encode both the start and the exit. */
    {"7", "120", "0", "-1", nullptr, nullptr, ","},
    {"@", "T", "O", ".", nullptr, nullptr, ""},
    {"%", "%", "%", ".", "P", nullptr, ""},
};

enum format_variation {
    CRLF = 1,
    BYTE_ORDER_MARK = 2,
    NO_FINAL_NEWLINE = 4,
    BLANK_LINES = 8,
    INDENT = 16,
    TAB_INDENT = 32,
    TRAILING_WHITESPACE = 64,
    TRIMMED = 128,
    NO_BREAK_SPACES = 256,
    TITLE = 512,
    SIZE_HEADER = 1024,
    ALL_VARIATIONS = 2047
};

struct test_maze {
    struct grid tiles;
    struct point start, exit;
};

/* Generates a maze with its start on the top edge and its exit on the right
 * edge. */
static struct test_maze generate_test_maze(uint64_t seed)
{
    struct random random = {seed};
    const int width = 2 * random_get_between(&random, 3, 12) + 1;
    const int height = 2 * random_get_between(&random, 3, 8) + 1;
    struct test_maze maze = {.tiles = maze_generate(width, height, seed).tiles};
    maze.start = point_make(2 * random_get_below(&random, width / 2) + 1, 0);
    maze.exit =
        point_make(width - 1, 2 * random_get_below(&random, height / 2) + 1);
    maze.tiles.cells[grid_get_cell(&maze.tiles, maze.start)] = TILE_FLOOR;
    maze.tiles.cells[grid_get_cell(&maze.tiles, maze.exit)] = TILE_FLOOR;
    return maze;
}

static const char *get_cell_text(const struct test_maze *maze,
                                 const struct glyph_set *glyph_set,
                                 struct point position)
{
    if (glyph_set->start && point_is_equal(position, maze->start))
        return glyph_set->start;
    if (glyph_set->exit && point_is_equal(position, maze->exit))
        return glyph_set->exit;
    if (grid_get_kind(&maze->tiles, position) != TILE_WALL)
        return glyph_set->floor;
    return position.y % 2   ? glyph_set->vertical_wall
           : position.x % 2 ? glyph_set->horizontal_wall
                            : glyph_set->junction;
}

static void write_row(FILE *file, const struct test_maze *maze,
                      const struct glyph_set *glyph_set, int y, int variations)
{
    char row[512] = "";
    char *end = stpcpy(stpcpy(row, variations & TAB_INDENT ? "\t" : ""),
                       variations & INDENT ? "   " : "");
    for (int x = 0; x < maze->tiles.width; x++)
        end = stpcpy(stpcpy(end, x ? glyph_set->separator : ""),
                     get_cell_text(maze, glyph_set, point_make(x, y)));
    while (variations & TRIMMED && end[-1] == ' ')
        *--end = '\0';
    for (const char *byte = row; *byte; byte++) {
        if (*byte == ' ' && variations & NO_BREAK_SPACES)
            fputs("\u00a0", file);
        else
            fputc(*byte, file);
    }
    fputs(variations & TRAILING_WHITESPACE && y % 3 ? "  \t" : "", file);
}

static char *format_maze(const struct test_maze *maze,
                         const struct glyph_set *glyph_set, int variations,
                         struct random *random)
{
    static const char *const titles[] = {
        "Maze", "My maze, level 2", "# The Labyrinth", "EASY", "maze-01.txt"};
    static const char *const size_separators[] = {" ", "x", ",", " x ", "\n"};
    const char *newline = variations & CRLF ? "\r\n" : "\n";
    const struct grid *tiles = &maze->tiles;
    char *text;
    size_t size;
    FILE *file = open_memstream(&text, &size);
    fputs(variations & BYTE_ORDER_MARK ? "\ufeff" : "", file);
    if (variations & TITLE)
        fprintf(file, "%s%s",
                titles[random_get_below(random, COUNT_OF(titles))], newline);
    if (variations & SIZE_HEADER)
        fprintf(file, "%d%s%d%s", tiles->width,
                size_separators[random_get_below(random,
                                                 COUNT_OF(size_separators))],
                tiles->height, newline);
    if (variations & BLANK_LINES)
        fprintf(file, "%s  %s", newline, newline);
    if (*glyph_set->junction == '@')
        fprintf(file, "type octile%sheight %d%swidth %d%smap%s", newline,
                tiles->height, newline, tiles->width, newline, newline);
    for (int y = 0; y < tiles->height; y++) {
        fputs(y ? newline : "", file);
        write_row(file, maze, glyph_set, y, variations);
    }
    if (variations & BLANK_LINES)
        fprintf(file, "%s %s", newline, newline);
    fputs(variations & NO_FINAL_NEWLINE ? "" : newline, file);
    fclose(file);
    return text;
}

static bool is_same_maze(const struct world *world,
                         const struct test_maze *maze)
{
    if (world->tiles.width != maze->tiles.width ||
        world->tiles.height != maze->tiles.height)
        return false;
    for (size_t cell = 0; cell < grid_get_cell_count(&world->tiles); cell++)
        if ((world->tiles.cells[cell] == TILE_WALL) !=
            (maze->tiles.cells[cell] == TILE_WALL))
            return false;
    return world->actors.count == 1 &&
           point_is_equal(world_get_first_body(world)->position, maze->start) &&
           world->tile_counts[TILE_EXIT] == 1 &&
           grid_get_kind(&world->tiles, maze->exit) == TILE_EXIT;
}

/* Returns a hash of the sequence of cells that the pilot visits. */
static uint64_t compute_route_hash(const struct test_maze *maze,
                                   const struct glyph_set *glyph_set,
                                   int variations, struct random *random)
{
    struct map_fixture fixture;
    struct world *world = &fixture.game.level.world;
    char *text = format_maze(maze, glyph_set, variations, random);
    char endpoint_options[64];
    snprintf(endpoint_options, sizeof endpoint_options,
             "start %d,%d exit %d,%d", maze->start.x, maze->start.y,
             maze->exit.x, maze->exit.y);
    map_fixture_load_text(&fixture, text,
                          glyph_set->exit ? nullptr : endpoint_options);
    if (!is_same_maze(world, maze) || strstr(fixture.report.warning, "unknown"))
        fail_msg("import mismatch: style %s, variation mask %d:\n%s",
                 fixture.report.style, variations, text);
    free(text);

    /* Removes the gems of Pac-Man maps, which would change the pilot's
     * route. */
    for (int cell = 0; world->tile_counts[TILE_GEM]; cell++)
        if (world->tiles.cells[cell] == TILE_GEM)
            world_set_tile(world, grid_get_position(&world->tiles, cell),
                           TILE_FLOOR);
    game_notify_changed(&fixture.game);
    actor_set_mind(world_get_first_body(world),
                   fixture.game.registry.pilot_index);
    uint64_t route_hash = 0;
    while (!game_is_over(&fixture.game) && world->tick < MAX_TICKS) {
        fixture_run_tick(&fixture.game, make_player_keys(0, 0));
        route_hash = hash_combine(
            route_hash,
            (uint64_t)grid_get_cell(&world->tiles,
                                    world_get_first_body(world)->position));
    }
    assert_int_equal(fixture.game.level.progress.outcome, OUTCOME_WON);
    game_free(&fixture.game);
    return route_hash;
}

static void test_route_is_independent_of_style_and_formatting(void **)
{
    for (uint64_t seed = 1; seed <= SEED_COUNT; seed++) {
        struct test_maze maze = generate_test_maze(seed);
        struct random random = {seed};
        const uint64_t route_hash =
            compute_route_hash(&maze, glyph_sets, 0, &random);
        for (const struct glyph_set *glyph_set = glyph_sets;
             glyph_set < glyph_sets + COUNT_OF(glyph_sets); glyph_set++) {
            assert_true(compute_route_hash(&maze, glyph_set, 0, &random) ==
                        route_hash);
            for (int variations = 1; variations < ALL_VARIATIONS;
                 variations *= 2) {
                const int random_variations =
                    random_get_below(&random, ALL_VARIATIONS + 1);
                assert_true(compute_route_hash(&maze, glyph_set, variations,
                                               &random) == route_hash);
                assert_true(compute_route_hash(&maze, glyph_set,
                                               variations | random_variations,
                                               &random) == route_hash);
            }
        }
        grid_free(&maze.tiles);
    }
}

#define CHOOSE(random, array) (array)[random_get_below(random, COUNT_OF(array))]

/* The text before and after the grid, and around each row and each cell. */
static const struct wrapper {
    const char *prefix, *row_prefix, *row_suffix, *row_separator, *suffix;
    const char *cell_quote, *cell_separator; /* nullptr: any separator */
} wrappers[] = {
    {"", "", "", "\n", "", "", nullptr},
    {"", "", "", "\n", "", "", nullptr},
    {"```\n", "", "", "\n", "\n```", "", nullptr},
    {"", "    ", "", "\r\n", "", "", ""},
    {"LEVEL = [\n", "    \"", "\"", ",\n", ",\n]", "", ""},
    {"let rows = [", "'", "'", ", ", "];", "", ""},
    {"char *maze =\n", "  \"", "\\n\"", "\n", ";", "", ""},
    {"maze = \"\"\"\n", "", "", "\n", "\n\"\"\"", "", ""},
    {"[", "[", "]", ",", "]", "\"", ","},
    {"grid = [", "[", "]", ",\n        ", "]", "'", ", "},
    {"int maze[H][W] = {\n", "  {", "}", ",\n", "\n};", "", ", "},
};

/* Chooses distinct glyphs, whose values must be inferred from the maze
   structure. */
static struct glyph_set choose_glyph_set(struct random *random,
                                         const struct wrapper *wrapper)
{
    static const char *const walls[] = {"#", "#", "X", "*", "@", "%", "+", "=",
                                        "W", "H", "O", "o", "0", "1", "8", "&",
                                        "$", "█", "▒", "M", "x", "?"};
    static const char *const floors[] = {" ", " ", ".", ".", "_", "-",
                                         "0", "1", "o", "F", "~", ":",
                                         "+", "·", "░", "*"};
    static const char *const marks[][2] = {
        {"S", "E"}, {"S", "G"}, {"A", "B"}, {"s", "t"}, {"P", "T"}, {"2", "3"},
        {"↓", "→"}, {"v", ">"}, {"i", "e"}, {"k", "q"}, {}};
    static const char *const separators[] = {"",  "",  "",   " ",
                                             ",", ";", ", ", "\t"};
    struct glyph_set set = {.junction = CHOOSE(random, walls)};
    const char *const *pair = CHOOSE(random, marks);
    set.horizontal_wall = set.vertical_wall = set.junction;
    set.separator = wrapper->cell_separator ? wrapper->cell_separator
                                            : CHOOSE(random, separators);
    do
        set.floor = CHOOSE(random, floors);
    while (strcmp(set.floor, set.junction) == 0);
    set.start = pair[0];
    set.exit = pair[1];
    return set;
}

static char *format_random_document(const struct test_maze *maze,
                                    struct random *random)
{
    static const char *const headers[] = {
        "",
        "",
        "Level 7\n",
        "# The cellar\n\n",
        "; by a friend\n",
        "Mazes\n=====\n\nFind the way out.\n\n",
        "/*********************\n *  Name: a maze game\n *\n *  Usage: run it\n"
        " ********************/\n\n",
        "/**\n * Finds the shortest path.\n *\n * @author someone\n */\n",
        "# Copyright the authors\n#\n# Solves a small maze\n#\n# Licence: "
        "any\n\n",
        "####################\n# Maze solver      #\n# Second version   #\n"
        "####################\n\n",
        "import sys\n\n"};
    static const char *const footers[] = {
        "",
        "\n",
        "\n\nSolved in 42 steps.\n",
        "\n\n^^>v<<>^v>>\n<v>^^>v<>><\n",
        "\nRRDDLDRRUR\n",
        "\n\n(1,0) (1,1) (2,1) (3,1)\n",
        "\n1 0\n12 3\n",
        "\n\ndef solve(maze):\n    return search(maze, (0, 1))\n"};
    const struct wrapper *wrapper = &CHOOSE(random, wrappers);
    const struct glyph_set set = choose_glyph_set(random, wrapper);
    char *text;
    size_t size;
    FILE *file = assert_file_open(open_memstream(&text, &size));
    fputs(CHOOSE(random, headers), file);
    if (!random_get_below(random, 4))
        fprintf(file, "%d %d\n", maze->tiles.width, maze->tiles.height);
    fputs(wrapper->prefix, file);
    for (int y = 0; y < maze->tiles.height; y++) {
        fprintf(file, "%s%s", y ? wrapper->row_separator : "",
                wrapper->row_prefix);
        for (int x = 0; x < maze->tiles.width; x++)
            fprintf(file, "%s%s%s%s", x ? set.separator : "",
                    wrapper->cell_quote,
                    get_cell_text(maze, &set, point_make(x, y)),
                    wrapper->cell_quote);
        fputs(wrapper->row_suffix, file);
    }
    fprintf(file, "%s%s", wrapper->suffix, CHOOSE(random, footers));
    fclose(file);
    return text;
}

static void test_random_documents_are_never_misread(void **)
{
    constexpr int DOCUMENT_COUNT = 4000;
    int refused_count = 0;
    for (uint64_t seed = 1; seed <= DOCUMENT_COUNT; seed++) {
        struct test_maze maze = generate_test_maze(seed);
        struct map_fixture fixture;
        const struct world *world = &fixture.game.level.world;
        char *text = format_random_document(&maze, &(struct random){~seed});
        if (!map_fixture_try_load(&fixture, text, strlen(text), nullptr))
            refused_count++;
        else if (!is_same_maze(world, &maze) ||
                 world->tile_counts[TILE_FLOOR] +
                         world->tile_counts[TILE_WALL] + 1 !=
                     maze.tiles.width * maze.tiles.height)
            fail_msg("misread (%s):\n%s", fixture.report.warning, text);
        game_free(&fixture.game);
        grid_free(&maze.tiles);
        free(text);
    }
    print_message("refused %d of %d\n", refused_count, DOCUMENT_COUNT);
    assert_in_range(refused_count, 0, DOCUMENT_COUNT / 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_route_is_independent_of_style_and_formatting),
        cmocka_unit_test(test_random_documents_are_never_misread),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
