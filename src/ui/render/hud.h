/* Frame layout: the map and sidebar, above the messages, status bar and key
 * hints. */
#ifndef UI_RENDER_HUD_H
#define UI_RENDER_HUD_H

#include "ui/ui.h"

/* Draws one frame, and updates the size and position of ui->camera. */
void hud_draw(struct ui *ui, struct canvas *canvas);

#endif
