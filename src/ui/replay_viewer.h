/* Interactive playback of a recording. */
#ifndef UI_REPLAY_VIEWER_H
#define UI_REPLAY_VIEWER_H

#include "recording/replay.h"
#include "ui/mode.h"

extern const struct mode replay_viewer_mode;

/* Runs until the user quits. The terminal must be open. */
void replay_viewer_run(struct replay *replay);

#endif
