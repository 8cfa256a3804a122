/* The interactive front end for a live game. The terminal must be open. */
#ifndef UI_FRONT_END_H
#define UI_FRONT_END_H

#include "game/game.h"
#include "term/terminal.h"
#include "ui/play/options.h"

/* Runs game until the user quits, the terminal hangs up, a termination signal
 * arrives or another process acquires the save. Saves and scores the game. */
struct session_result session_run(struct game *game,
                                  const struct session_options *options);

#endif
