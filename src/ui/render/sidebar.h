/* The panel to the right of the map, and the one-row summary for narrow
 * windows. */
#ifndef UI_RENDER_SIDEBAR_H
#define UI_RENDER_SIDEBAR_H

#include "ui/ui.h"

/* Returns 0 if a window of window_width columns has no sidebar. */
int sidebar_get_width(int window_width);

/* Draws the followed actor's gauges, the ranking, and the visible actors and
 * landmarks. */
void sidebar_draw(const struct ui *ui, struct canvas *canvas, struct rect rect);

/* Draws the stances of the visible actors with the highest precedence,
 * right-aligned in the first row of rect. */
void sidebar_draw_summary(const struct ui *ui, struct canvas *canvas,
                          struct rect rect);

#endif
