/* The game-over mode: a result summary and keys to start another game. */
#ifndef UI_PLAY_GAME_OVER_H
#define UI_PLAY_GAME_OVER_H

#include "ui/mode.h"

/* Requires the ui to be part of a struct play_session. */
extern const struct mode game_over_mode;

/* The draw callback of game_over_mode, for modes that extend it. */
void game_over_draw(struct ui *ui, struct canvas *canvas);

#endif
