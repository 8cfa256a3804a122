/* The sandbox mode that sends an actor, or its species, to the cursor. */
#ifndef UI_SANDBOX_SEND_H
#define UI_SANDBOX_SEND_H

#include "ui/mode.h"

extern const struct mode send_mode;

/* Key handler: selects the actor at the cursor, and enters send_mode. */
void send_open(struct ui *ui, const struct key_event *key);

#endif
