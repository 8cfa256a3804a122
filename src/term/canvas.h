/* An in-memory frame buffer, independent of curses. The renderer sends the
 * cells that changed. Drawing is clipped to the canvas. */
#ifndef TERM_CANVAS_H
#define TERM_CANVAS_H

#include "base/error.h"
#include "base/text.h"
#include "term/style.h"

#include <stdarg.h>
#include <stdio.h>
#include <wchar.h>

/* ncurses stores CCHARW_MAX (5) characters per cell, including the base. */
constexpr int CELL_MAX_MARKS = 4;

struct canvas_cell {
    wchar_t glyph; /* 0 in the right half of a wide character */
    struct text_style style;
    uint16_t padding; /* always 0, so that memcmp() can compare cells */
    wchar_t marks[CELL_MAX_MARKS]; /* combining characters, zero-padded */
};

/* The zero value is a 0x0 canvas. */
struct canvas {
    int width, height;
    bool is_utf8;    /* for users' text; the interface itself is ASCII */
    int color_count; /* 0, 8 or 256 */
    struct canvas_cell *cells;
};

struct rect {
    int x, y, width, height;
};

/* Writes word-wrapped text in columns [left, right). If canvas is nullptr, only
 * x and y advance, which measures the text. */
struct text_cursor {
    struct canvas *canvas;
    int left, right;
    int x, y;
};

/* Resizes the canvas to width x height and clears every cell. */
void canvas_reset(struct canvas *canvas, int width, int height);
void canvas_free(struct canvas *canvas);

/* Returns the cell at (x, y), or nullptr if that is outside the canvas. */
struct canvas_cell *canvas_get_cell(const struct canvas *canvas, int x, int y);

void canvas_set_cell(struct canvas *canvas, int x, int y,
                     struct canvas_cell cell);

/* Like canvas_set_cell(), but a zero background keeps the existing one, as it
 * does in all text. */
void canvas_overlay_cell(struct canvas *canvas, int x, int y,
                         struct canvas_cell cell);
void canvas_clear_rect(struct canvas *canvas, struct rect rect);
void canvas_fill_rect(struct canvas *canvas, struct rect rect,
                      struct color background);

/* Fills rect with COLOR_PANEL and draws a border on its outermost cells. */
void canvas_draw_border(struct canvas *canvas, struct rect rect);

/* Sanitizes and draws one line of untrusted UTF-8 at (x, y). Returns the column
 * after the text. */
[[gnu::format(printf, 5, 6)]]
int canvas_print(struct canvas *canvas, int x, int y, struct text_style style,
                 const char *format, ...);

/* Like canvas_print(), in the first row of rect and cut at its right edge. */
void canvas_print_truncated(struct canvas *canvas, struct rect rect,
                            struct text_style style, const char *text);

/* Returns the display width of text in columns. */
int canvas_measure_text(const char *text);

struct text_cursor text_cursor_init(struct canvas *canvas, struct rect rect);
[[gnu::format(printf, 3, 4)]]
void text_cursor_print(struct text_cursor *cursor, struct text_style style,
                       const char *format, ...);

/* Moves to the start of the next row, unless cursor->x is cursor->left. */
void text_cursor_end_line(struct text_cursor *cursor);

#endif
