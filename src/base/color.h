/* A foreground color, shared by the ruleset and the terminal driver. */
#ifndef BASE_COLOR_H
#define BASE_COLOR_H

#include <stdint.h>

/* A color as indexes into the xterm 256-color and the 8-color palettes. */
struct color {
    uint8_t palette_256, palette_8;
};

#endif
