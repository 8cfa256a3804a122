/* The mind menu and the brush menu. */
#ifndef UI_SANDBOX_MENU_H
#define UI_SANDBOX_MENU_H

#include "ui/mode.h"

extern const struct mode mind_menu_mode, brush_menu_mode;

/* Key handlers. menu_open_minds() requires an actor at ui->cursor. */
void menu_open_minds(struct ui *ui, const struct key_event *key);
void menu_open_brushes(struct ui *ui, const struct key_event *key);

#endif
