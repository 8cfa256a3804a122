/* Text styles, shared by the messages and the terminal driver. */
#ifndef BASE_TEXT_STYLE_H
#define BASE_TEXT_STYLE_H

#include "base/color.h"

constexpr int ATTRIBUTE_BOLD = 1;
/* Dark text on a block of the style's color. */
constexpr int ATTRIBUTE_REVERSE = 2;
/* Reverse video in monochrome only, as a substitute for the background. */
constexpr int ATTRIBUTE_HIGHLIGHT = 4;
/* The glyph is a fill pattern, exempt from MIN_TEXT_CONTRAST. */
constexpr int ATTRIBUTE_TEXTURE = 8;

/* The zero value is light gray on black, regardless of terminal defaults. */
struct text_style {
    struct color color;
    uint16_t attributes;
    struct color background;
};

constexpr struct text_style STYLE_PLAIN = {};
constexpr struct text_style STYLE_BOLD = {{231, 7}, ATTRIBUTE_BOLD, {}};
constexpr struct text_style STYLE_REVERSE = {.attributes = ATTRIBUTE_REVERSE};
constexpr struct text_style STYLE_DIM = {.color = {247, 7}};
constexpr struct text_style STYLE_ACCENT = {.color = {80, 6}};
constexpr struct text_style STYLE_HINT = {.color = {222, 3}};
constexpr struct text_style STYLE_SUCCESS = {.color = {115, 2}};
constexpr struct text_style STYLE_ALERT = {.color = {203, 1}};

#endif
