#include "mapgen/dungeon_themes.h"

#include "mapgen/dungeon_set_pieces.h"

#include <assert.h>

#define SET_PIECES(a, b, c, d, e)                                              \
    (BIT(SET_PIECE_##a) | BIT(SET_PIECE_##b) | BIT(SET_PIECE_##c) |            \
     BIT(SET_PIECE_##d) | BIT(SET_PIECE_##e))

/* clang-format off */
static const struct dungeon_theme themes[THEME_COUNT] = {
    [THEME_CELLARS] = {
        .hint = "Each body passes other ground. Get near a creature, and press e.",
        .room_styles = "rrh", .decoration_tiles = "\"", .gate_tiles = "_+~:",
        .host_species = "rrrhfb", .predator_species = "Z",
        .set_pieces = SET_PIECES(WARREN, POND, ROOKERY, STAMPEDE, BRIDGE)},
    [THEME_RIFT] = {
        .hint = "A bird can cross a chasm. Whatever you shove in stays there.",
        .room_styles = "ccr", .decoration_tiles = "\"::", .gate_tiles = "::_+%~",
        .host_species = "bbrgghf", .predator_species = "ZZw", .flood_tile = TILE_CHASM,
        .set_pieces = SET_PIECES(ROOKERY, LEDGES, STAMPEDE, GALLERY, BRIDGE)},
    [THEME_WORKS] = {
        .hint = "Robots fire at you in any body but their own. Daze one, then hop in.",
        .room_styles = "rhhp", .decoration_tiles = "==\"", .gate_tiles = "==:_+^",
        .host_species = "rrhsbg", .predator_species = "RRZw", .flood_tile = TILE_LIVE,
        .set_pieces = SET_PIECES(CHECKPOINT, FEUD, GALLERY, OUTBREAK, ARMORY)},
    [THEME_CISTERN] = {
        .hint = "A frog swims, and leaps a single cell of anything but wall.",
        .room_styles = "chp", .decoration_tiles = "~~~\"", .gate_tiles = "~~_=+^",
        .host_species = "fffrshb", .predator_species = "CCZw", .flood_tile = TILE_WATER,
        .set_pieces = SET_PIECES(POND, FORD, HIVE, OUTBREAK, MOAT)},
    [THEME_CATACOMBS] = {
        .hint = "A zombie needs no air. Daze one or hurt it, then hop in.",
        .room_styles = "hrp", .decoration_tiles = "^^\"", .gate_tiles = "^^:+~_",
        .host_species = "rrsbhg", .predator_species = "ZZZM", .flood_tile = TILE_GAS,
        .set_pieces = SET_PIECES(OUTBREAK, CRYPT, FEUD, LEDGES, PEN)},
    [THEME_LAIR] = {
        .hint = "A monster smashes rubble. Two of a robot's bolts will hurt one.",
        .room_styles = "cccp", .decoration_tiles = "%\"\"", .gate_tiles = "%%_:~=",
        .host_species = "rrbgsf", .predator_species = "MMZw", .flood_tile = TILE_CHASM,
        .set_pieces = SET_PIECES(HOARD, STAMPEDE, HIVE, WARREN, LABYRINTH)},
    [THEME_DEEPS] = {
        .hint = "Gems buy time, but a fresh body is only a hop away.",
        .room_styles = "cchp", .decoration_tiles = ":~\"^", .gate_tiles = "~^_:%=",
        .host_species = "bfsrgh", .predator_species = "MCZRw", .flood_tile = TILE_WATER,
        .set_pieces = SET_PIECES(FORD, CRYPT, HOARD, FEUD, MOAT)},
    [THEME_SANCTUM] = {
        .hint = "Your rival and its guards hold the last exit. Come in a body that can fight.",
        .room_styles = "hppr", .decoration_tiles = "\"~=:", .gate_tiles = "=_:%~^",
        .host_species = "hhrbfgs", .predator_species = "MZRRC",
        .set_pieces = SET_PIECES(CHECKPOINT, GALLERY, HOARD, OUTBREAK, ARMORY)},
};
/* clang-format on */

const struct dungeon_theme *dungeon_get_theme(enum theme theme)
{
    assert(theme > THEME_NONE && theme < THEME_COUNT);
    return &themes[theme];
}
