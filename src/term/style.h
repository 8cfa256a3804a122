/* The rendition of text styles at each color depth. */
#ifndef TERM_STYLE_H
#define TERM_STYLE_H

#include "base/text_style.h"

/* The WCAG 2 minimum for text. */
constexpr double MIN_TEXT_CONTRAST = 4.5;

/* curses returns to this style after each frame, so a cell in it needs no SGR
 * sequence of its own. */
constexpr struct text_style STYLE_BACKDROP = {
    {59, 7}, ATTRIBUTE_TEXTURE, {234, 0}};

constexpr struct color COLOR_PANEL = {233, 0};
constexpr struct color COLOR_STRIPE = {235, 0};

/* A style as the terminal receives it. Colors are palette indexes. */
struct rendition {
    uint8_t foreground, background;
    bool is_bold, is_reverse;
};

struct rgb {
    int red, green, blue; /* sRGB, 0 to 255 */
};

/* Returns xterm's default value of palette entry index. */
struct rgb color_get_rgb(int index);

/* Returns the WCAG 2 contrast ratio of two palette entries, from 1 to 21. */
double color_get_contrast(int first, int second);

/* Returns the entry from 16 to 255 that is nearest to the mix of first with
 * percent of second. Entries below 16 differ between terminals. */
uint8_t color_blend(int first, int second, int percent);

/* Resolves style for a color_count of 0, 8 or 256. Unless style has
 * ATTRIBUTE_TEXTURE, the foreground is adjusted to MIN_TEXT_CONTRAST. */
struct rendition style_resolve(struct text_style style, int color_count);

static inline struct text_style style_add_attributes(struct text_style style,
                                                     unsigned attributes)
{
    style.attributes |= (uint16_t)attributes;
    return style;
}

#endif
