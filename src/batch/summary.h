/* Prints a game's state as one line of JSON. */
#ifndef BATCH_SUMMARY_H
#define BATCH_SUMMARY_H

#include "game/game.h"

#include <stdio.h>

void summary_print_json(FILE *output, struct game *game);

#endif
