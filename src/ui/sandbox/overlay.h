/* The key bindings and drawing that the sandbox adds to every mode: rewind,
 * the rewind offset and the population graph. */
#ifndef UI_SANDBOX_OVERLAY_H
#define UI_SANDBOX_OVERLAY_H

#include "ui/mode.h"

/* For ui->overlay_mode. */
extern const struct mode sandbox_mode;

#endif
