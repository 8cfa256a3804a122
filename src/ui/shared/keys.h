/* The modes of a shared game: those of a local game, with the keys that would
 * change the replica replaced by requests to the server. */
#ifndef UI_SHARED_KEYS_H
#define UI_SHARED_KEYS_H

#include "ui/mode.h"

extern const struct mode shared_play_mode, shared_game_over_mode, watch_mode;

/* For ui->overlay_mode: adds the chat key, and removes the speed keys. */
extern const struct mode shared_overlay_mode;

#endif
