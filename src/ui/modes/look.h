/* Look mode: describes the actor or tile under a movable cursor. */
#ifndef UI_MODES_LOOK_H
#define UI_MODES_LOOK_H

#include "ui/mode.h"

/* Moves a cursor and describes the cell under it. To extend it, define a mode
 * with .parent = &look_mode, .has_cursor = true and .draw_caption =
 * look_draw_caption. */
extern const struct mode look_mode;
void look_draw_caption(const struct ui *ui, struct text_cursor *cursor);

/* Key handler for a click or a drag. */
void look_move_cursor_to_mouse(struct ui *ui, const struct key_event *key);

#endif
