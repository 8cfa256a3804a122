#include "term/renderer.h"

#include <curses.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

constexpr int SMALL_FRAME_CELLS = 100;

void renderer_init(struct renderer *renderer)
{
    const char *no_color = getenv("NO_COLOR");
    if ((no_color && *no_color) || !has_colors() || start_color() == ERR)
        return;
    /* Color indexes match the xterm palette only if COLORS is exactly 256. */
    if (COLORS < 8)
        return;
    renderer->color_count = COLORS == 256 ? 256 : 8;
    const struct rendition backdrop =
        style_resolve(STYLE_BACKDROP, renderer->color_count);
    assume_default_colors(backdrop.foreground, backdrop.background);
}

/* Pair 0 is STYLE_BACKDROP, and the fallback if the pairs are exhausted. */
static short get_color_pair(struct renderer *renderer,
                            struct rendition rendition)
{
    const struct rendition backdrop =
        style_resolve(STYLE_BACKDROP, renderer->color_count);
    if (rendition.foreground == backdrop.foreground &&
        rendition.background == backdrop.background)
        return 0;
    short *pair =
        &renderer->color_pairs[rendition.background][rendition.foreground];
    if (!*pair && renderer->last_pair < SHRT_MAX &&
        renderer->last_pair + 1 < COLOR_PAIRS) {
        *pair = ++renderer->last_pair;
        init_pair(*pair, rendition.foreground, rendition.background);
    }
    return *pair;
}

/* Resolves style, unless it equals that of the previous call. */
static void select_style(struct renderer *renderer, struct text_style style)
{
    if (renderer->has_style &&
        memcmp(&style, &renderer->style, sizeof style) == 0)
        return;
    renderer->has_style = true;
    renderer->style = style;
    renderer->rendition = style_resolve(style, renderer->color_count);
    renderer->pair = get_color_pair(renderer, renderer->rendition);
}

static void render_cell(struct renderer *renderer, int x, int y,
                        struct canvas_cell cell)
{
    select_style(renderer, cell.style);
    wchar_t text[1 + CELL_MAX_MARKS + 1] = {cell.glyph};
    wmemcpy(text + 1, cell.marks, CELL_MAX_MARKS);
    cchar_t wide_char;
    setcchar(&wide_char, text,
             (renderer->rendition.is_bold ? A_BOLD : 0) |
                 (renderer->rendition.is_reverse ? A_REVERSE : 0),
             renderer->pair, nullptr);
    mvadd_wch(y, x, &wide_char);
}

static bool are_cells_equal(const struct canvas_cell *a,
                            const struct canvas_cell *b, int count)
{
    return memcmp(a, b, (size_t)count * sizeof *a) == 0;
}

static int count_changes(const struct canvas *previous,
                         const struct canvas *canvas)
{
    int change_count = 0;
    for (int y = 0; y < canvas->height; y++) {
        const struct canvas_cell *previous_row =
            canvas_get_cell(previous, 0, y);
        const struct canvas_cell *row = canvas_get_cell(canvas, 0, y);
        if (!are_cells_equal(row, previous_row, canvas->width))
            for (int x = 0; x < canvas->width; x++)
                change_count += !are_cells_equal(&row[x], &previous_row[x], 1);
    }
    return change_count;
}

/* Renders every stride-th row from first_row, and refreshes the terminal. */
static void send_rows(struct renderer *renderer, const struct canvas *canvas,
                      int first_row, int stride)
{
    bool has_changes = false;
    for (int y = first_row; y < canvas->height; y += stride) {
        const struct canvas_cell *row = canvas_get_cell(canvas, 0, y);
        struct canvas_cell *previous =
            canvas_get_cell(&renderer->front_buffer, 0, y);
        if (are_cells_equal(row, previous, canvas->width))
            continue;
        for (int x = 0; x < canvas->width; x++) {
            if (row[x].glyph && !are_cells_equal(&row[x], &previous[x], 1))
                render_cell(renderer, x, y, row[x]);
            previous[x] = row[x];
        }
        has_changes = true;
    }
    if (has_changes) {
        move(LINES - 1, COLS - 1); /* in case the cursor cannot be hidden */
        refresh();
    }
}

/* ncurses mistakes vertical movement in an empty room for a scroll and resends
 * whole rows. Sending a small frame in two passes, even rows and then odd rows,
 * prevents that. */
int renderer_draw_canvas(struct renderer *renderer, const struct canvas *canvas)
{
    struct canvas *front_buffer = &renderer->front_buffer;
    if (front_buffer->width != canvas->width ||
        front_buffer->height != canvas->height) {
        canvas_reset(front_buffer, canvas->width, canvas->height);
        /* Glyph 0 differs from every canvas cell, so that all are sent. */
        memset(front_buffer->cells, 0,
               (size_t)canvas->width * (size_t)canvas->height *
                   sizeof *front_buffer->cells);
        clear();
    }
    const int change_count = count_changes(front_buffer, canvas);
    const int pass_count = !change_count                       ? 0
                           : change_count <= SMALL_FRAME_CELLS ? 2
                                                               : 1;
    for (int pass = 0; pass < pass_count; pass++)
        send_rows(renderer, canvas, pass, pass_count);
    return change_count;
}
