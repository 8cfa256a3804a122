/* Brush mode: paints tiles and places actors with the keyboard or mouse. */
#ifndef UI_SANDBOX_BRUSH_H
#define UI_SANDBOX_BRUSH_H

#include "ui/mode.h"

/* One row of a sandbox menu. */
struct menu_item {
    struct canvas_cell icon; /* zeroed if there is none */
    const char *name, *description;
};

extern const struct mode brush_mode;

/* Brush indexes cover, in order: the eraser, tiles, species and the player. */
int brush_get_count(const struct ui *ui);
struct menu_item brush_get_menu_item(const struct ui *ui, int brush_index);

#endif
