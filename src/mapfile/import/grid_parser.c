#include "mapfile/import/grid_parser.h"

#include "base/text.h"
#include "mapfile/import/reshape.h"

#include <limits.h>
#include <string.h>

constexpr wchar_t FIRST_NUMBER_CODEPOINT = 0x10ff00; /* private use */
constexpr int MAX_NUMBERS = 200; /* leaves capacity for other glyphs */
constexpr int MAX_UNNAMED_NUMBERS = 140;
constexpr int CELL_CACHE_BITS = 10;
constexpr int MIN_NUMBERED_ROWS = 4;
constexpr int MIN_DOUBLE_SPACED_ROWS = 4;

/* In a legend, these also stand for -1 and for every other number past 9. */
constexpr wchar_t MINUS_ONE_GLYPH = L'-';
constexpr wchar_t LARGE_NUMBER_GLYPH = L'#';

typedef unsigned _BitInt(128) cell_key;

struct grid_parser {
    struct glyph_grid *grid;
    const struct grid_block *block;
    struct text_row *rows;
    int max_cell_count; /* in a delimited row */
    int filled_count;   /* non-empty cells in the previous delimited row */

    const char *located; /* the byte at `location` */
    struct source_location location;

    /* numbers[i] has the codepoint FIRST_NUMBER_CODEPOINT + i. */
    int64_t numbers[MAX_NUMBERS];
    int number_count;

    /* Direct-mapped from the text of a short cell to its glyph. */
    struct cached_cell {
        cell_key key;
        int glyph_index;
    } cache[1 << CELL_CACHE_BITS];
};

/* Returns the codepoint of number, which is added if there are fewer than
 * max_count numbers. */
static wchar_t intern_number(struct grid_parser *parser, int64_t number,
                             int max_count)
{
    int index = 0;
    while (index < parser->number_count && parser->numbers[index] != number)
        index++;
    if (index == parser->number_count) {
        if (index >= max_count)
            return LARGE_NUMBER_GLYPH;
        parser->numbers[parser->number_count++] = number;
    }
    return FIRST_NUMBER_CODEPOINT + index;
}

/* Bytes must be located in increasing order, which keeps the time linear. */
static struct source_location locate_byte(struct grid_parser *parser,
                                          const struct text_row *row,
                                          const char *byte)
{
    if (parser->located < row->line.text) {
        parser->located = row->line.text;
        parser->location = (struct source_location){row->line.number, 1};
    }
    struct source_location location = parser->location;
    for (const char *next = parser->located; next < byte; next++) {
        location.column += text_is_character_start(*next);
        if (*next == '\n')
            location = (struct source_location){location.line + 1, 1};
    }
    parser->located = byte;
    return parser->location = location;
}

/* Parses and stores the cell at (x, y). Sets *glyph_index to its glyph, or to
 * BLANK_GLYPH_INDEX if it is empty. */
static bool parse_cell(struct grid_parser *parser, const struct text_row *row,
                       struct line_slice text, int x, int y, int *glyph_index)
{
    constexpr size_t MAX_QUOTED_SIZE = 40;
    const struct cell cell = cell_parse(text);
    const struct source_location location = locate_byte(parser, row, text.text);
    if (cell.kind == CELL_INVALID)
        return error_set_at(
            parser->grid->reader, location,
            "invalid cell '%.*s': expected an integer or one glyph; "
            "replace the cell, or remove its row if that is a header",
            (int)(text.size < MAX_QUOTED_SIZE ? text.size : MAX_QUOTED_SIZE),
            text.text);
    const wchar_t codepoint =
        cell.kind == CELL_EMPTY   ? L' '
        : cell.kind == CELL_GLYPH ? (wchar_t)cell.value
        : cell.value >= 0 && cell.value <= 9
            ? L'0' + (wchar_t)cell.value
            : intern_number(parser, cell.value, MAX_UNNAMED_NUMBERS);
    if (cell.kind != CELL_EMPTY &&
        !glyph_grid_set_cell(parser->grid, x, y, codepoint, location))
        return false;
    *glyph_index = glyph_grid_intern_codepoint(parser->grid, codepoint);
    return true;
}

/* Returns the bytes of text, or 0 if they do not fit or are too near `limit` to
 * be loaded at once. No byte is 0. */
static cell_key make_cell_key(struct line_slice text, const char *limit)
{
    static const cell_key masks[] = {~(cell_key)0, 0};
    cell_key key;
    cell_key mask;
    if (text.size > sizeof key || (size_t)(limit - text.text) < sizeof key)
        return 0;
    memcpy(&key, text.text, sizeof key);
    memcpy(&mask, (const char *)masks + sizeof mask - text.size, sizeof mask);
    return key & mask;
}

static bool parse_delimited_row(struct grid_parser *parser, int y,
                                const struct text_row *row)
{
    struct cell_cursor cursor =
        cell_cursor_make(row->content, parser->block->separator);
    int x = 0;
    int filled_count = 0;
    for (; cursor.next; x++) {
        const struct line_slice text = cell_cursor_read(&cursor);
        const cell_key key =
            make_cell_key(text, parser->block->reader.lines.end);
        struct cached_cell *cached =
            &parser->cache[(uint64_t)(key ^ key >> 64) *
                               UINT64_C(0x9e3779b97f4a7c15) >>
                           (64 - CELL_CACHE_BITS)];
        if (!text.size)
            continue;
        if (!key || cached->key != key ||
            !glyph_grid_repeat_cell(parser->grid, x, y, cached->glyph_index)) {
            cached->key = key;
            if (!parse_cell(parser, row, text, x, y, &cached->glyph_index))
                return false;
        }
        filled_count += cached->glyph_index != BLANK_GLYPH_INDEX;
    }
    /* Where floor is explicit, a missing cell is an error. */
    if (y && x != parser->max_cell_count &&
        filled_count != parser->filled_count &&
        (parser->block->separator == ' ' ||
         (glyph_set_contains(&parser->block->glyphs, L'0') &&
          glyph_set_contains(&parser->block->glyphs, L'1'))))
        return error_set_at(
            parser->grid->reader, (struct source_location){row->line.number, 1},
            "row has %d cells; expected %d, as in the previous row",
            filled_count, parser->filled_count);
    parser->filled_count = filled_count;
    if (x > parser->max_cell_count)
        parser->max_cell_count = x;
    return true;
}

static bool parse_drawn_row(struct grid_parser *parser, int y,
                            const struct text_row *row)
{
    struct line_slice text = row->content;
    const struct source_location location = locate_byte(parser, row, text.text);
    char *unescaped = nullptr;
    if (row->syntax != ROW_PLAIN && memchr(text.text, '\\', text.size)) {
        unescaped = alloc_zeroed(text.size, 1);
        text = (struct line_slice){unescaped, 0, text.number};
        const char *end = row->content.text + row->content.size;
        for (const char *next = row->content.text; next < end; next++) {
            next += *next == '\\' && next + 1 < end && strchr("\\\"'", next[1]);
            unescaped[text.size++] = *next;
        }
    }
    const bool ok = glyph_grid_add_row(parser->grid, y, text, location);
    free(unescaped);
    return ok;
}

/* Returns the size of the number that starts row, with the blanks before it, if
 * a separator follows. Otherwise returns 0. */
static size_t parse_row_number(struct line_slice row, int *number)
{
    size_t size = (size_t)(line_trim(row).text - row.text);
    const size_t first = size;
    for (*number = 0; size < row.size && size < first + 4 &&
                      row.text[size] >= '0' && row.text[size] <= '9';
         size++)
        *number = 10 * *number + row.text[size] - '0';
    return size > first && size < row.size && strchr(",;\t :", row.text[size])
               ? size + 1
               : 0;
}

/* Removes a first column that counts up from 0 or 1. */
static void remove_row_numbers(struct grid_parser *parser)
{
    const int row_count = parser->block->row_count;
    size_t max_size = 0;
    for (int i = 0, number, first = 0; i < row_count; i++) {
        const size_t size = parse_row_number(parser->rows[i].content, &number);
        first = i ? first : number;
        if (row_count < MIN_NUMBERED_ROWS || !size || first > 1 ||
            number != first + i)
            return;
        max_size = size > max_size ? size : max_size;
    }
    for (int i = 0, number; i < row_count; i++) {
        struct line_slice *content = &parser->rows[i].content;
        size_t size = parse_row_number(*content, &number);
        while (!parser->block->separator && size < max_size &&
               size < content->size && content->text[size] == ' ')
            size++;
        content->text += size;
        content->size -= size;
    }
}

static void read_rows(struct grid_parser *parser)
{
    struct row_reader reader = parser->block->reader;
    for (int i = 0; i < parser->block->row_count; i++) {
        struct text_row *row = &parser->rows[i];
        row_reader_read_row(&reader, row);
        if (parser->block->has_plain_row && !parser->block->separator &&
            row->syntax != ROW_PLAIN)
            *row = (struct text_row){.content = row->line, .line = row->line};
    }
    remove_row_numbers(parser);
}

/* Returns true if blank lines are rows of floor, as opposed to line spacing. */
static bool has_blank_rows(const struct grid_block *block)
{
    return block->has_plain_row && !block->separator &&
           (block->row_count < MIN_DOUBLE_SPACED_ROWS ||
            block->last_line - block->first_line != 2 * (block->row_count - 1));
}

static bool is_empty_row(const struct text_row *row, char separator)
{
    for (struct cell_cursor cursor = cell_cursor_make(row->content, separator);
         cursor.next;)
        if (cell_parse(cell_cursor_read(&cursor)).kind != CELL_EMPTY)
            return false;
    return true;
}

/* Returns the width of a drawing whose rows, with their trailing blanks,
 * are equally long. Otherwise returns 0. */
static int get_padded_width(const struct grid_parser *parser)
{
    const char *limit = parser->block->reader.lines.end;
    size_t width = 0;
    for (int i = 0; i < parser->block->row_count; i++) {
        const struct line_slice row = parser->rows[i].content;
        size_t size = row.size;
        while (row.text + size < limit && row.text[size] == ' ')
            size++;
        size = (size_t)line_get_location(row, size).column - 1;
        if ((i && size != width) || size > WORLD_MAX_SIDE)
            return 0;
        width = size;
    }
    return parser->block->reader.is_verbatim ? 0 : (int)width;
}

/* Returns the number of lines of exactly `width` blanks in a text of blanks. */
static int count_padded_rows(const char *text, const char *end, int width)
{
    int count = 0;
    for (int length = 0; text < end && strchr(" \r\n", *text); text++) {
        length = *text == '\n' ? 0 : length + (*text == ' ');
        count += length == width && *text == ' ' &&
                 (text + 1 == end || text[1] == '\r' || text[1] == '\n');
    }
    return count;
}

/* Restores the blanks that pad a drawing to a rectangle on any side. */
static void restore_padding(struct grid_parser *parser, struct point origin,
                            int height)
{
    const struct grid_block *block = parser->block;
    const int width = get_padded_width(parser);
    const char *above = block->start;
    while (above > parser->grid->reader->next && strchr(" \r\n", above[-1]))
        above--;
    const int top_count = count_padded_rows(above, block->start, width);
    reshape_restore_margins(
        parser->grid, point_make(origin.x, origin.y + top_count), width,
        top_count + height +
            count_padded_rows(block->end, block->reader.lines.end, width));
}

/* Returns true if a delimited grid spells floor as a blank, as in "#, ,#". Its
 * blank rows are then floor too, unlike a spreadsheet's empty ones. */
static bool has_blank_cells(const struct grid_block *block)
{
    constexpr int MAX_SAMPLED_BYTES = 4096;
    for (const char *text = block->start;
         text + 2 < block->end && text - block->start < MAX_SAMPLED_BYTES;
         text++)
        if (text[0] == block->separator && text[1] == ' ' && text[2] == *text)
            return block->separator > ' ';
    return false;
}

static bool parse_rows(struct grid_parser *parser)
{
    const struct grid_block *block = parser->block;
    int y = 0;
    for (int i = 0; i < block->row_count; i++) {
        const struct text_row *row = &parser->rows[i];
        if (has_blank_rows(block))
            y = row->line.number - block->first_line;
        /* If zeros are explicit, an empty row is line spacing. */
        if (block->separator && glyph_set_contains(&block->glyphs, L'0') &&
            is_empty_row(row, block->separator))
            continue;
        if (block->separator ? !parse_delimited_row(parser, y++, row)
                             : !parse_drawn_row(parser, y++, row))
            return false;
    }
    const struct point origin =
        point_make(parser->grid->left, parser->grid->top);
    if (!glyph_grid_crop(parser->grid, INT_MAX, MAX_DRAWING_WIDTH))
        return false;
    if (has_blank_cells(block))
        reshape_restore_margins(parser->grid, origin,
                                origin.x + parser->grid->grid.width, y);
    else if (reshape_has_open_edge(parser->grid) && block->separator)
        reshape_restore_margins(parser->grid, origin, parser->max_cell_count,
                                y);
    else if (reshape_has_open_edge(parser->grid))
        restore_padding(parser, origin, y);
    return true;
}

/* Sets the `number` of each glyph that has one. Returns true if any has. */
static bool label_numbers(const struct grid_parser *parser)
{
    bool has_number = false;
    for (int i = 0; i < parser->grid->glyph_count; i++) {
        struct glyph *glyph = &parser->grid->glyphs[i];
        const int index = glyph->codepoint - FIRST_NUMBER_CODEPOINT;
        if (index >= 0 && index < parser->number_count) {
            glyph->number = parser->numbers[index];
            has_number = true;
        }
    }
    return has_number;
}

/* In a grid that has numbers past 9, "12=wall" names one number. In any other,
 * it names two glyphs. */
static void apply_legend(struct grid_parser *parser, struct settings settings)
{
    const bool has_number = label_numbers(parser);
    for (int i = 0; has_number && i < settings.legend_count; i++) {
        struct legend_entry *entry = &settings.legend[i];
        if (entry->number)
            entry->codepoint = intern_number(parser, entry->number, 0);
        for (int j = 0; !entry->number && j < parser->grid->glyph_count; j++) {
            struct glyph *glyph = &parser->grid->glyphs[j];
            if (glyph->number &&
                entry->codepoint == (glyph->number == -1
                                         ? MINUS_ONE_GLYPH
                                         : LARGE_NUMBER_GLYPH)) {
                glyph->legend_value = entry->value;
                glyph->is_explicit = true;
            }
        }
    }
    glyph_grid_apply_legend(parser->grid, &settings);
}

bool grid_parser_parse_block(struct level_builder *builder,
                             const struct grid_block *block)
{
    struct grid_parser parser = {.grid = &builder->glyph_grid,
                                 .block = block,
                                 .located = block->start,
                                 .location = {block->first_line, 1}};
    const int last_line = has_blank_rows(block)
                              ? block->last_line
                              : block->first_line + block->row_count - 1;
    if (!glyph_grid_init(parser.grid, builder->rules, &builder->line_reader,
                         block->first_line, last_line))
        return false;
    for (int i = 0; i < builder->settings.legend_count; i++)
        if (builder->settings.legend[i].number)
            intern_number(&parser, builder->settings.legend[i].number,
                          MAX_NUMBERS);
    parser.rows = alloc_zeroed((size_t)block->row_count, sizeof *parser.rows);
    read_rows(&parser);
    const bool ok = parse_rows(&parser);
    free(parser.rows);
    if (ok)
        apply_legend(&parser, builder->settings);
    return ok;
}
