/* Key bindings for a game in progress. */
#ifndef UI_PLAY_KEYS_H
#define UI_PLAY_KEYS_H

#include "ui/mode.h"

/* Both require the ui to be part of a struct play_session. */
extern const struct mode play_mode, restart_mode;

#endif
