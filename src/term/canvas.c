#include "term/canvas.h"

#include "base/alloc.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

constexpr int TEXT_SIZE = sizeof(struct error);

static const struct canvas_cell blank_cell = {.glyph = ' '};

void canvas_reset(struct canvas *canvas, int width, int height)
{
    const size_t size = (size_t)width * (size_t)height;
    if (width != canvas->width || height != canvas->height)
        canvas->cells = alloc_resize(canvas->cells, size, sizeof blank_cell);
    canvas->width = width;
    canvas->height = height;
    for (size_t i = 0; i < size; i++)
        canvas->cells[i] = blank_cell;
}

void canvas_free(struct canvas *canvas)
{
    free(canvas->cells);
    *canvas = (struct canvas){};
}

struct canvas_cell *canvas_get_cell(const struct canvas *canvas, int x, int y)
{
    if (!canvas || x < 0 || x >= canvas->width || y < 0 || y >= canvas->height)
        return nullptr;
    return &canvas->cells[y * canvas->width + x];
}

void canvas_set_cell(struct canvas *canvas, int x, int y,
                     struct canvas_cell cell)
{
    struct canvas_cell *target = canvas_get_cell(canvas, x, y);
    if (!target)
        return;
    /* Overwriting half of a wide character blanks its other half. */
    if (!target->glyph)
        target[-1] = blank_cell;
    if (x + 1 < canvas->width && !target[1].glyph)
        target[1] = blank_cell;
    *target = cell;
}

void canvas_overlay_cell(struct canvas *canvas, int x, int y,
                         struct canvas_cell cell)
{
    const struct canvas_cell *target = canvas_get_cell(canvas, x, y);
    if (target && !cell.style.background.palette_256)
        cell.style.background = target->style.background;
    canvas_set_cell(canvas, x, y, cell);
}

void canvas_clear_rect(struct canvas *canvas, struct rect rect)
{
    canvas_fill_rect(canvas, rect, blank_cell.style.background);
}

void canvas_fill_rect(struct canvas *canvas, struct rect rect,
                      struct color background)
{
    const struct canvas_cell cell = {.glyph = ' ',
                                     .style.background = background};
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++)
            canvas_set_cell(canvas, x, y, cell);
}

void canvas_draw_border(struct canvas *canvas, struct rect rect)
{
    static const char glyphs[3][4] = {".-.", "| |", "'-'"};
    constexpr struct text_style style = {
        {60, 7}, ATTRIBUTE_TEXTURE, COLOR_PANEL};
    for (int y = 0; y < rect.height; y++)
        for (int x = 0; x < rect.width; x++) {
            const int row = (y > 0) + (y == rect.height - 1);
            const int column = (x > 0) + (x == rect.width - 1);
            canvas_set_cell(canvas, rect.x + x, rect.y + y,
                            (struct canvas_cell){.glyph = glyphs[row][column],
                                                 .style = style});
        }
}

/* Terminals disagree on the width of a character that is followed by a zero
 * width joiner or a variation selector, which would shift the rest of a row. */
static bool has_ambiguous_width(wchar_t mark)
{
    return mark == 0x200d || (mark >= 0xfe00 && mark <= 0xfe0f);
}

static void append_mark(struct canvas_cell *cell, wchar_t mark)
{
    const size_t count = wcsnlen(cell->marks, CELL_MAX_MARKS);
    if (count < CELL_MAX_MARKS && !has_ambiguous_width(mark))
        cell->marks[count] = mark;
}

/* Returns the width in columns. An unprintable glyph is drawn as one '?'. */
static int get_glyph_width(wchar_t glyph)
{
    const int width = glyph <= '~' ? 1 : wcwidth(glyph);
    return width < 0 ? 1 : width;
}

/* Sanitizes `text` and splits it into cells, each a spacing character with its
 * combining marks. A leading mark is put on a space. Returns the cell count. */
static int decode_sanitized(const char *text, struct text_style style,
                            struct canvas_cell cells[TEXT_SIZE])
{
    char sanitized[TEXT_SIZE];
    wchar_t glyphs[TEXT_SIZE];
    size_t size =
        strlen(text_sanitize(sanitized, sizeof sanitized, text, true));
    const size_t glyph_count = text_decode(sanitized, &size, glyphs, TEXT_SIZE);
    int cell_count = 0;
    for (size_t i = 0; i < glyph_count; i++) {
        const bool is_mark = get_glyph_width(glyphs[i]) == 0;
        if (!is_mark || !cell_count)
            cells[cell_count++] = (struct canvas_cell){
                .glyph = is_mark ? L' ' : glyphs[i], .style = style};
        if (is_mark)
            append_mark(&cells[cell_count - 1], glyphs[i]);
    }
    return cell_count;
}

/* Returns the column after the glyph. */
static int draw_glyph(struct canvas *canvas, int x, int y,
                      struct canvas_cell cell)
{
    const int width = get_glyph_width(cell.glyph);
    if (!canvas_get_cell(canvas, x, y) ||
        !canvas_get_cell(canvas, x + width - 1, y))
        return x + width;
    if (cell.glyph > '~' && (!canvas->is_utf8 || wcwidth(cell.glyph) < 0))
        cell.glyph = '?';
    if (!canvas->is_utf8)
        wmemset(cell.marks, 0, CELL_MAX_MARKS);
    canvas_overlay_cell(canvas, x, y, cell);
    if (width > 1) {
        canvas_overlay_cell(canvas, x + 1, y, cell);
        if (canvas->is_utf8)
            canvas_get_cell(canvas, x + 1, y)->glyph = 0;
    }
    return x + width;
}

int canvas_print(struct canvas *canvas, int x, int y, struct text_style style,
                 const char *format, ...)
{
    char text[TEXT_SIZE];
    FORMAT_INTO(text, format);
    struct canvas_cell cells[TEXT_SIZE];
    const int count = decode_sanitized(text, style, cells);
    for (int i = 0; i < count; i++)
        x = draw_glyph(canvas, x, y, cells[i]);
    return x;
}

void canvas_print_truncated(struct canvas *canvas, struct rect rect,
                            struct text_style style, const char *text)
{
    struct canvas_cell cells[TEXT_SIZE];
    const int count = decode_sanitized(text, style, cells);
    const int right = rect.x + rect.width;
    for (int i = 0, x = rect.x;
         i < count && x + get_glyph_width(cells[i].glyph) <= right; i++)
        x = draw_glyph(canvas, x, rect.y, cells[i]);
}

int canvas_measure_text(const char *text)
{
    struct canvas_cell cells[TEXT_SIZE];
    const int count = decode_sanitized(text, STYLE_PLAIN, cells);
    int width = 0;
    for (int i = 0; i < count; i++)
        width += get_glyph_width(cells[i].glyph);
    return width;
}

struct text_cursor text_cursor_init(struct canvas *canvas, struct rect rect)
{
    return (struct text_cursor){canvas, rect.x, rect.x + rect.width, rect.x,
                                rect.y};
}

void text_cursor_end_line(struct text_cursor *cursor)
{
    cursor->y += cursor->x > cursor->left;
    cursor->x = cursor->left;
}

static int get_word_width(const struct canvas_cell *cells, int count)
{
    int width = 0;
    for (int i = 0; i < count && cells[i].glyph != ' '; i++)
        width += get_glyph_width(cells[i].glyph);
    return width;
}

void text_cursor_print(struct text_cursor *cursor, struct text_style style,
                       const char *format, ...)
{
    char text[TEXT_SIZE];
    FORMAT_INTO(text, format);
    struct canvas_cell cells[TEXT_SIZE];
    const int count = decode_sanitized(text, style, cells);
    for (int i = 0; i < count; i++) {
        const bool starts_word = i == 0 || cells[i - 1].glyph == ' ';
        const int required_width = starts_word
                                       ? get_word_width(cells + i, count - i)
                                       : get_glyph_width(cells[i].glyph);
        if (cells[i].glyph != ' ' && cursor->x + required_width > cursor->right)
            text_cursor_end_line(cursor);
        if (cells[i].glyph != ' ' || cursor->x < cursor->right)
            cursor->x =
                draw_glyph(cursor->canvas, cursor->x, cursor->y, cells[i]);
    }
}
