#include "mapfile/import/remarks.h"

#include "base/text.h"
#include "mapfile/import/glyph_classes.h"

/* In lines from the grid. Numbers further away are more likely to be code. */
constexpr int MAX_DISTANCE = 6;
constexpr int MAX_LINE_NUMBERS = 6; /* a size, a start and an exit */

struct number_list {
    struct number {
        int value, line;
        bool has_label; /* its line has letters */
    } items[2 * MAX_DISTANCE * MAX_LINE_NUMBERS];
    int count;
};

/* Appends the numbers of line, unless it is prose or a route. "x=1 y=2" has a
 * pair of numbers; "Level 1" and "0 is free, 1 is wall" have none. */
static void append_numbers(struct number_list *list, struct line_slice line)
{
    constexpr int MAX_LETTERS = sizeof "col" - 1;
    struct number *numbers = &list->items[list->count];
    int count = 0;
    int letter_count = 0; /* since the previous number */
    bool has_label = false;
    for (size_t i = 0; i < line.size;) {
        if (!is_digit_glyph(line.text[i])) {
            letter_count += is_letter_glyph(line.text[i++]);
            has_label |= letter_count > 0;
            continue;
        }
        if (count == MAX_LINE_NUMBERS || (i && line.text[i - 1] == '.') ||
            (count % 2 && letter_count > MAX_LETTERS))
            return;
        int value = 0;
        for (; i < line.size && is_digit_glyph(line.text[i]); i++)
            if (value <= WORLD_MAX_SIDE)
                value = 10 * value + line.text[i] - '0';
        numbers[count++] = (struct number){value, line.number, has_label};
        letter_count = 0;
    }
    list->count += has_label && count % 2 ? 0 : count;
}

/* Returns true if grid has that many cells, with or without walls between. */
static bool is_size(const struct grid *grid, int width, int height)
{
    return grid->height == height
               ? grid->width == width
               : grid->height == 2 * height + 1 && width &&
                     grid->width > 2 * width && (grid->width - 1) % width == 0;
}

/* Returns how many of the `count` numbers at `first` give the size of grid. */
static int count_size_numbers(const struct grid *grid,
                              const struct number *first, int count)
{
    if (count > 1 && (is_size(grid, first[0].value, first[1].value) ||
                      is_size(grid, first[1].value, first[0].value)))
        return 2;
    return (count == 1 || first[1].line != first->line) &&
           is_size(grid, first->value, first->value);
}

/* Returns true if pair is the level's start or exit as X,Y or Y,X, counted from
 * 0 or else from 1. Otherwise appends `option` for each open cell that it is.
 */
static bool match_endpoint(const struct level_builder *builder,
                           const struct number *pair, const char *option,
                           struct error *options)
{
    const struct grid *tiles = &builder->level->world.tiles;
    for (int base = 0; base < 2 && !*options->message; base++)
        for (int i = 0; i < 1 + (pair[0].value != pair[1].value); i++) {
            const struct point position =
                point_make(pair[i].value - base, pair[1 - i].value - base);
            if (!grid_contains(tiles, position) ||
                grid_get_kind(tiles, position) == TILE_WALL)
                continue;
            if (point_is_equal(position, builder->settings.start) ||
                point_is_equal(position, builder->settings.exit))
                return true;
            text_append(options->message, sizeof options->message,
                        "%s--%s %d,%d", *options->message ? " or " : "", option,
                        position.x, position.y);
        }
    return false;
}

/* Returns the numbers near block, except for the first size of grid. */
static struct number_list list_numbers(struct line_reader lines,
                                       const struct grid_block *block,
                                       const struct grid *grid)
{
    struct number_list all = {};
    struct number_list result = {};
    for (struct line_slice line;
         line_reader_read_line(&lines, &line) &&
         line.number <= block->last_line + MAX_DISTANCE;)
        if (line.number > block->last_line ||
            (line.number < block->first_line &&
             line.number >= block->first_line - MAX_DISTANCE))
            append_numbers(&all, line);
    for (int i = 0; i < all.count; i++) {
        if (i == result.count)
            i += count_size_numbers(grid, &all.items[i], all.count - i);
        if (i < all.count)
            result.items[result.count++] = all.items[i];
    }
    return result;
}

bool remarks_check_numbers(struct level_builder *builder,
                           const struct grid_block *block,
                           const struct interpretation *candidate,
                           int *unused_line)
{
    const struct line_reader *lines = &builder->line_reader;
    const struct grid *grid = &builder->level->world.tiles;
    const bool is_start_marked =
        interpretation_count_cells(candidate, LEGEND_PLAYER);
    if (point_is_valid(builder->options.start) ||
        point_is_valid(builder->options.exit) || candidate->stats->has_player ||
        (is_start_marked && (candidate->has_fixed_endpoints ||
                             interpretation_count_cells(candidate, TILE_EXIT))))
        return true;
    const struct number_list list = list_numbers(*lines, block, grid);
    bool has_start = is_start_marked;
    for (int i = 0; i + 1 < list.count; i += 2) {
        const struct number *pair = &list.items[i];
        const struct source_location location = {pair->line, 1};
        const char *option = has_start ? "exit" : "start";
        struct error options = {};
        const struct point exit = point_make(pair->value, pair->value);
        if (match_endpoint(builder, pair, option, &options)) {
            has_start = true;
        } else if (i == 2 && i + 2 == list.count && pair[1].value == exit.x &&
                   point_is_equal(builder->settings.start,
                                  point_make(pair[-2].value, pair[-1].value)) &&
                   !point_is_valid(builder->settings.exit) &&
                   grid_contains(grid, exit) &&
                   grid_get_kind(grid, exit) == TILE_FLOOR) {
            builder->settings.exit = exit;
        } else if (has_start && !is_start_marked && block->separator &&
                   candidate->floor_glyph != NO_GLYPH &&
                   !candidate->stats->glyphs[candidate->floor_glyph]
                        .outline_count) {
            /* A sealed number grid that confirms its default start loads. */
            *unused_line = pair->line;
            return true;
        } else if (*options.message || !pair[1].has_label) {
            return error_set_at(lines, location,
                                "ambiguous %s: the grid marks none, and the "
                                "numbers in this line are not its size, %dx%d; "
                                "if they are a position, add %s%s",
                                option, grid->width, grid->height,
                                *options.message ? options.message
                                : has_start      ? "--exit X,Y"
                                                 : "--start X,Y",
                                has_start ? ""
                                          : ", and --exit X,Y for an exit");
        }
    }
    return true;
}
