/* Renders a canvas through curses, at the terminal's color depth. */
#ifndef TERM_RENDERER_H
#define TERM_RENDERER_H

#include "term/canvas.h"

/* The zero value is monochrome, with an empty front_buffer. */
struct renderer {
    struct canvas front_buffer;
    int color_count; /* 0, 8 or 256 */
    /* The last style rendered and its resolution, valid if has_style is set. */
    bool has_style;
    struct text_style style;
    struct rendition rendition;
    short pair;

    short last_pair;
    short color_pairs[256][256]; /* by background and foreground; 0: none */
};

/* Call after newterm(). */
void renderer_init(struct renderer *renderer);

/* Sends the cells that differ from front_buffer and returns their count.
 * Freeing front_buffer forces a full redraw. */
int renderer_draw_canvas(struct renderer *renderer,
                         const struct canvas *canvas);

#endif
