#include "term/style.h"

enum {
    BASIC_BLACK = 0,
    BASIC_BLUE = 4,
    BASIC_CYAN = 6,
    BASIC_WHITE = 7,
    BRIGHT_OFFSET = 8, /* of the variant that bold selects */
    CUBE_START = 16,   /* black */
    CUBE_END = 231,    /* white */
    GRAY_START = 232,
    GRAY_COUNT = 24,
    DEFAULT_FOREGROUND = 253
};

constexpr int BLEND_STEP_PERCENT = 10;

struct rgb color_get_rgb(int index)
{
    static const struct rgb basic[CUBE_START] = {
        {0, 0, 0},       {205, 0, 0},   {0, 205, 0},   {205, 205, 0},
        {0, 0, 238},     {205, 0, 205}, {0, 205, 205}, {229, 229, 229},
        {127, 127, 127}, {255, 0, 0},   {0, 255, 0},   {255, 255, 0},
        {92, 92, 255},   {255, 0, 255}, {0, 255, 255}, {255, 255, 255}};
    static const int levels[6] = {0, 95, 135, 175, 215, 255};
    if (index < CUBE_START)
        return basic[index];
    if (index >= GRAY_START) {
        const int gray = 8 + 10 * (index - GRAY_START);
        return (struct rgb){gray, gray, gray};
    }
    index -= CUBE_START;
    return (struct rgb){levels[index / 36], levels[index / 6 % 6],
                        levels[index % 6]};
}

/* Returns the linear intensity of the sRGB value `channel`, from 0 to 1. A
 * table, because loading libm for pow() adds a tenth to the start-up time. */
static double linearize_channel(int channel)
{
    static const uint16_t intensities[256] = {
        0,     20,    40,    60,    80,    99,    119,   139,   159,   179,
        199,   219,   241,   264,   288,   313,   340,   367,   396,   427,
        458,   491,   526,   562,   599,   637,   677,   718,   761,   805,
        851,   898,   947,   997,   1048,  1101,  1156,  1212,  1270,  1330,
        1391,  1453,  1517,  1583,  1651,  1720,  1790,  1863,  1937,  2013,
        2090,  2170,  2250,  2333,  2418,  2504,  2592,  2681,  2773,  2866,
        2961,  3058,  3157,  3258,  3360,  3464,  3570,  3678,  3788,  3900,
        4014,  4129,  4247,  4366,  4488,  4611,  4736,  4864,  4993,  5124,
        5257,  5392,  5530,  5669,  5810,  5953,  6099,  6246,  6395,  6547,
        6700,  6856,  7014,  7174,  7335,  7500,  7666,  7834,  8004,  8177,
        8352,  8528,  8708,  8889,  9072,  9258,  9445,  9635,  9828,  10022,
        10219, 10417, 10619, 10822, 11028, 11235, 11446, 11658, 11873, 12090,
        12309, 12530, 12754, 12980, 13209, 13440, 13673, 13909, 14146, 14387,
        14629, 14874, 15122, 15371, 15623, 15878, 16135, 16394, 16656, 16920,
        17187, 17456, 17727, 18001, 18277, 18556, 18837, 19121, 19407, 19696,
        19987, 20281, 20577, 20876, 21177, 21481, 21787, 22096, 22407, 22721,
        23038, 23357, 23678, 24002, 24329, 24658, 24990, 25325, 25662, 26001,
        26344, 26688, 27036, 27386, 27739, 28094, 28452, 28813, 29176, 29542,
        29911, 30282, 30656, 31033, 31412, 31794, 32179, 32567, 32957, 33350,
        33745, 34143, 34544, 34948, 35355, 35764, 36176, 36591, 37008, 37429,
        37852, 38278, 38706, 39138, 39572, 40009, 40449, 40891, 41337, 41785,
        42236, 42690, 43147, 43606, 44069, 44534, 45002, 45473, 45947, 46423,
        46903, 47385, 47871, 48359, 48850, 49344, 49841, 50341, 50844, 51349,
        51858, 52369, 52884, 53401, 53921, 54445, 54971, 55500, 56032, 56567,
        57105, 57646, 58190, 58737, 59287, 59840, 60396, 60955, 61517, 62082,
        62650, 63221, 63795, 64372, 64952, 65535};
    return intensities[channel] / (double)UINT16_MAX;
}

static double get_luminance(int index)
{
    const struct rgb rgb = color_get_rgb(index);
    return 0.2126 * linearize_channel(rgb.red) +
           0.7152 * linearize_channel(rgb.green) +
           0.0722 * linearize_channel(rgb.blue);
}

double color_get_contrast(int first, int second)
{
    const double ratio =
        (get_luminance(first) + 0.05) / (get_luminance(second) + 0.05);
    return ratio < 1 ? 1 / ratio : ratio;
}

static int find_cube_level(int channel)
{
    return channel < 48 ? 0 : channel < 115 ? 1 : (channel - 35) / 40;
}

static int get_squared_error(struct rgb target, int index)
{
    const struct rgb rgb = color_get_rgb(index);
    const int red = rgb.red - target.red, green = rgb.green - target.green,
              blue = rgb.blue - target.blue;
    return red * red + green * green + blue * blue;
}

uint8_t color_blend(int first, int second, int percent)
{
    const struct rgb from = color_get_rgb(first), to = color_get_rgb(second);
    const struct rgb mix = {from.red + (to.red - from.red) * percent / 100,
                            from.green +
                                (to.green - from.green) * percent / 100,
                            from.blue + (to.blue - from.blue) * percent / 100};
    const int cube_index = CUBE_START + 36 * find_cube_level(mix.red) +
                           6 * find_cube_level(mix.green) +
                           find_cube_level(mix.blue);
    const int gray_level = ((mix.red + mix.green + mix.blue) / 3 - 3) / 10;
    const int gray_index =
        GRAY_START + (gray_level < GRAY_COUNT ? gray_level : GRAY_COUNT - 1);
    return (uint8_t)(get_squared_error(mix, gray_index) <
                             get_squared_error(mix, cube_index)
                         ? gray_index
                         : cube_index);
}

static bool is_legible(int foreground, int background)
{
    return color_get_contrast(foreground, background) >= MIN_TEXT_CONTRAST;
}

/* Blends foreground towards white or black, one of which is legible on any
 * background. */
static uint8_t make_legible(uint8_t foreground, int background)
{
    uint8_t result = foreground;
    for (int percent = BLEND_STEP_PERCENT;
         percent <= 100 && !is_legible(result, background);
         percent += BLEND_STEP_PERCENT)
        result = color_blend(
            foreground,
            is_legible(CUBE_END, background) ? CUBE_END : CUBE_START, percent);
    return result;
}

/* Replaces an index below CUBE_START with a terminal-independent one. */
static uint8_t get_fixed_index(uint8_t index, uint8_t default_index)
{
    return !index               ? default_index
           : index < CUBE_START ? color_blend(index, index, 0)
                                : index;
}

static struct rendition resolve_256_colors(struct text_style style)
{
    const uint8_t color =
        get_fixed_index(style.color.palette_256, DEFAULT_FOREGROUND);
    /* BASIC_BLACK has a shorter SGR sequence than CUBE_START. */
    if (style.attributes & ATTRIBUTE_REVERSE)
        return (struct rendition){.foreground = BASIC_BLACK,
                                  .background =
                                      make_legible(color, CUBE_START)};
    const uint8_t background =
        get_fixed_index(style.background.palette_256, CUBE_START);
    return (struct rendition){.foreground =
                                  style.attributes & ATTRIBUTE_TEXTURE
                                      ? color
                                      : make_legible(color, background),
                              .background = background,
                              .is_bold = style.attributes & ATTRIBUTE_BOLD};
}

/* Assumes that bold selects the bright variant, as in xterm and the Linux
 * console. */
static struct rendition resolve_8_colors(struct text_style style)
{
    const uint8_t color =
        style.color.palette_8 ? style.color.palette_8 : BASIC_WHITE;
    const bool is_reverse = style.attributes & ATTRIBUTE_REVERSE;
    const uint8_t background = is_reverse ? color : style.background.palette_8;
    const bool is_bold = style.attributes & ATTRIBUTE_BOLD;
    if (!is_reverse && style.attributes & ATTRIBUTE_TEXTURE)
        return (struct rendition){color, background,
                                  is_bold || color == BASIC_BLUE, false};
    const struct rendition candidates[] = {
        {color, background, is_bold, false},
        {color, background, true, false},
        {color == BASIC_BLUE ? BASIC_CYAN : color, background, is_bold, false},
        {BASIC_BLACK, background, false, false}};
    for (unsigned i = 0; i < sizeof candidates / sizeof *candidates; i++)
        if (is_legible(candidates[i].foreground +
                           BRIGHT_OFFSET * candidates[i].is_bold,
                       background))
            return candidates[i];
    return (struct rendition){BASIC_WHITE, background, true, false};
}

struct rendition style_resolve(struct text_style style, int color_count)
{
    if (color_count)
        return color_count == 256 ? resolve_256_colors(style)
                                  : resolve_8_colors(style);
    return (struct rendition){.is_bold = style.attributes & ATTRIBUTE_BOLD,
                              .is_reverse =
                                  style.attributes &
                                  (ATTRIBUTE_REVERSE | ATTRIBUTE_HIGHLIGHT)};
}
