/* Key bindings shared by every mode that displays the map. */
#ifndef UI_MODES_COMMON_H
#define UI_MODES_COMMON_H

#include "ui/mode.h"

/* Bindings for pause, speed, look, messages, quit and help. */
extern const struct mode common_mode;

/* Asks for confirmation, then sets ui->should_exit. */
extern const struct mode quit_mode;

#endif
