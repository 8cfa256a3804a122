#include "ui/render/palette.h"

#include "world/mechanics/fixtures.h"

constexpr int BLACK_256 = 16;
constexpr int WHITE_256 = 231;
constexpr int SLATE_256 = 60;
constexpr int BLUE_8 = 4;

/* 256-color indexes for each light level before LIGHT_AMBIENT. */
struct color_ramp {
    uint8_t foregrounds[LIGHT_AMBIENT], backgrounds[LIGHT_AMBIENT];
};

/* clang-format off */
static const struct theme_palette {
    struct color accent;
    struct color_ramp wall;
    uint8_t floor_foregrounds[LIGHT_AMBIENT];
} themes[THEME_COUNT] = {
    [THEME_NONE]      = {{152, 7}, {{146, 103,  60,  60}, {103,  60, 239, 235}}, {250, 246, 242,  60}},
    [THEME_CELLARS]   = {{215, 3}, {{179, 137, 137,  60}, {137,  94, 238, 235}}, {222, 179, 137,  60}},
    [THEME_RIFT]      = {{147, 5}, {{147, 104, 103,  62}, {104,  61,  60, 235}}, {189, 147, 103,  60}},
    [THEME_WORKS]     = {{253, 7}, {{215, 173, 137,  66}, {244, 241, 239, 235}}, {215, 173, 130,  60}},
    [THEME_CISTERN]   = {{ 80, 6}, {{ 80,  37,  30,  30}, { 30,  23,  23, 235}}, {123,  80,  37,  60}},
    [THEME_CATACOMBS] = {{150, 2}, {{150, 107,  65,  65}, { 65,  22,  22, 235}}, {193, 150, 107,  60}},
    [THEME_LAIR]      = {{210, 1}, {{209, 167, 131,  96}, { 95, 239, 237, 234}}, {217, 174, 131,  60}},
    [THEME_DEEPS]     = {{177, 5}, {{170, 127,  96,  97}, { 90,  53,  53, 234}}, {219, 176, 133,  60}},
    [THEME_SANCTUM]   = {{229, 3}, {{231, 230, 187, 103}, {187, 144, 101, 235}}, {229, 221, 178,  60}},
};

static const uint8_t floor_backgrounds[LIGHT_AMBIENT] = {237, 235, 234, 232};

/* Built-in tiles that are drawn as areas of color. */
static const struct area_palette {
    struct color_ramp ramp;
    uint8_t background_8;
} areas[TILE_BUILTIN_COUNT] = {
    [TILE_WATER]  = {{{117,  75,  33,  25}, { 26,  25,  18,  17}}, BLUE_8},
    [TILE_CHASM]  = {{{135,  98,  61,  55}, { 16,  16,  16,  16}}, 0},
    [TILE_GAS]    = {{{191, 149, 106,  64}, { 64,  58,  58, 234}}, 2},
    [TILE_LIVE]   = {{{227, 220, 214,  94}, {130,  94,  94, 234}}, 0},
    [TILE_RUBBLE] = {{{223, 223, 181, 138}, {240, 239, 237, 235}}, 0},
    [TILE_DOOR]   = {{{230, 230, 223, 179}, { 94,  94,  94, 235}}, 0},
    [TILE_HOLE]   = {{{223, 223, 180, 180}, { 16,  16,  16,  16}}, 0},
    [TILE_SHRINE] = {{{231, 231, 231, 225}, {127, 127, 127,  53}}, 5},
    [TILE_SEALED_EXIT] = {{{217, 217, 217, 217}, { 52,  52,  52,  52}}, 0},
    [TILE_PORTCULLIS]  = {{{195, 195, 153, 110}, { 24,  24,  24, 235}}, 0},
    [TILE_EXIT]   = {{{ 16,  16,  16,  16}, {121, 121, 121,  72}}, 2},
};
/* clang-format on */

enum theme palette_get_theme(const struct level *level)
{
    return level_is_dungeon(level)
               ? level_get_theme(level, level->progress.depth)
               : THEME_NONE;
}

struct color palette_get_theme_color(enum theme theme)
{
    return themes[theme].accent;
}

enum theme palette_get_exit_theme(const struct world *world,
                                  struct point position)
{
    const struct fixture *fixture = fixtures_find(world, position);
    return fixture && fixture->theme < THEME_COUNT ? (enum theme)fixture->theme
                                                   : THEME_NONE;
}

/* Returns false for a tile that a world file has added or recolored. */
static bool has_builtin_color(const struct ruleset *rules, int kind)
{
    return kind < TILE_BUILTIN_COUNT &&
           rules->tiles[kind].color.palette_256 ==
               builtin_tiles[kind].color.palette_256;
}

/* Derives a style from the tile's own color. It is the background if the tile
 * blocks any species; other tiles use the floor's background. */
static struct text_style derive_style(const struct ruleset *rules, int kind,
                                      int step, int floor_background)
{
    const struct tile *tile = &rules->tiles[kind];
    const int color = tile->color.palette_256;
    struct text_style style = {.color = tile->color,
                               .background = {(uint8_t)floor_background, 0}};
    if (step == LIGHT_REMEMBERED && kind != TILE_GEM)
        style.color.palette_256 = color_blend(color, SLATE_256, 50);
    else if (step == LIGHT_NEAR && kind == TILE_GRASS)
        style.color.palette_256 = color_blend(color, WHITE_256, 25);
    if (step != LIGHT_REMEMBERED &&
        ruleset_get_passing_species(rules, kind) != rules->all_species)
        style.background.palette_256 = color_blend(
            color, BLACK_256, (tile->is_opaque ? 50 : 65) + 5 * step);
    return style;
}

struct canvas_cell palette_get_tile_cell(const struct level *level, int kind,
                                         enum light_level light)
{
    constexpr uint64_t TEXTURE_TILES =
        BIT(TILE_FLOOR) | BIT(TILE_WALL) | BIT(TILE_GRASS) | BIT(TILE_WATER) |
        BIT(TILE_CHASM) | BIT(TILE_GAS) | BIT(TILE_LIVE);
    const struct ruleset *rules = &level->world.rules;
    const struct theme_palette *theme = &themes[palette_get_theme(level)];
    const int step = light == LIGHT_AMBIENT ? LIGHT_MIDDLE : (int)light;
    if (kind >= rules->tile_count)
        return (struct canvas_cell){.glyph = ' '};

    struct text_style style = derive_style(
        rules, kind, step,
        light == LIGHT_AMBIENT ? STYLE_BACKDROP.background.palette_256
                               : floor_backgrounds[step]);
    if (has_builtin_color(rules, kind)) {
        const struct color_ramp *ramp =
            kind == TILE_WALL ? &theme->wall : &areas[kind].ramp;
        if (*ramp->backgrounds) {
            style.color.palette_256 = ramp->foregrounds[step];
            style.background =
                (struct color){ramp->backgrounds[step],
                               light == LIGHT_REMEMBERED && kind != TILE_EXIT
                                   ? 0
                                   : areas[kind].background_8};
        }
        if (kind == TILE_WALL)
            style.color.palette_8 = theme->accent.palette_8;
        if (kind == TILE_GAS && style.background.palette_8)
            style.color.palette_8 = 3;
        if (kind == TILE_FLOOR)
            style.color.palette_256 = light == LIGHT_AMBIENT
                                          ? STYLE_BACKDROP.color.palette_256
                                          : theme->floor_foregrounds[step];
        if (mask_has(TEXTURE_TILES, kind))
            style.attributes = ATTRIBUTE_TEXTURE;
    }
    if (light == LIGHT_REMEMBERED && (kind == TILE_FLOOR || kind == TILE_WALL))
        style.color.palette_8 = BLUE_8;
    if (kind == TILE_GEM || kind == TILE_EXIT || kind == TILE_DOOR)
        style.attributes |= ATTRIBUTE_BOLD;
    return (struct canvas_cell){.glyph = rules->tiles[kind].glyph,
                                .style = style};
}
