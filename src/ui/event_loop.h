/* Connects a struct ui to the terminal: draws frames and dispatches events. */
#ifndef UI_EVENT_LOOP_H
#define UI_EVENT_LOOP_H

#include "ui/ui.h"

/* Draws a frame if needs_redraw is set and flow control allows it. Returns the
 * time at which to retry, or NO_DEADLINE. */
int64_t ui_draw_frame(struct ui *ui);

/* Calls ui_draw_frame(), blocks as request specifies, and dispatches all
 * pending keys. Also handles resizes, signals and stalls. May return before
 * request.deadline. */
void ui_process_events(struct ui *ui, struct wait_request request);

#endif
