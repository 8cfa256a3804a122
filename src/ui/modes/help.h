/* Full-screen pages: help with the legend, and the message history. */
#ifndef UI_MODES_HELP_H
#define UI_MODES_HELP_H

#include "ui/mode.h"

extern const struct mode help_mode, messages_mode;

#endif
