/* Editor mode: extends look mode with commands that act at the cursor. */
#ifndef UI_SANDBOX_EDITOR_H
#define UI_SANDBOX_EDITOR_H

#include "ui/mode.h"

extern const struct mode editor_mode;

/* Key handler: pushes editor_mode with the cursor at ui->focus. */
void editor_open(struct ui *ui, const struct key_event *key);

#endif
