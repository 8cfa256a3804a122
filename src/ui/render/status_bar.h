/* The bottom two rows of the screen. Items that do not fit are omitted. */
#ifndef UI_RENDER_STATUS_BAR_H
#define UI_RENDER_STATUS_BAR_H

#include "ui/ui.h"

/* Draws the followed actor's species, health, mind and flags, then the progress
 * and speed. */
void status_bar_draw(const struct ui *ui, struct canvas *canvas, int row);

/* Draws the pause label, if any, and hints for the active key bindings. */
void status_bar_draw_key_hints(const struct ui *ui, struct canvas *canvas,
                               int row);

#endif
