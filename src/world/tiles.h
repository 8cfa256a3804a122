/* Tile definitions and property masks. */
#ifndef WORLD_TILES_H
#define WORLD_TILES_H

#include "base/color.h"
#include "grid/grid.h"

enum tile_kind {
    TILE_FLOOR,
    TILE_WALL,
    TILE_GRASS,
    TILE_GEM,
    TILE_EXIT,
    TILE_NEST,
    TILE_DOOR,
    TILE_OPEN_DOOR,
    TILE_HOLE,
    TILE_CHASM,
    TILE_WATER,
    TILE_LIVE,
    TILE_GAS,
    TILE_RUBBLE,
    TILE_SHRINE,
    TILE_PLATE,
    TILE_PORTCULLIS,
    TILE_OPEN_PORTCULLIS,
    TILE_SEALED_EXIT,
    TILE_BUILTIN_COUNT,
    TILE_BARE_MAP_COUNT = TILE_SHRINE, /* bare maps use the preceding kinds */
    TILE_MAX = 63,                     /* capacity for the kinds of a ruleset */
    TILE_UNSEEN = TILE_MAX             /* only in remembered terrain */
};

constexpr uint64_t TILES_ALL = BIT(TILE_BUILTIN_COUNT) - 1;

/* Tiles that every species can enter. */
constexpr uint64_t TILES_PASSABLE_BY_ALL =
    BIT(TILE_FLOOR) | BIT(TILE_GRASS) | BIT(TILE_GEM) | BIT(TILE_EXIT) |
    BIT(TILE_NEST) | BIT(TILE_OPEN_DOOR) | BIT(TILE_SHRINE) | BIT(TILE_PLATE) |
    BIT(TILE_OPEN_PORTCULLIS);

/* Under `mechanics.has_hazards`, these kill an actor that is knocked onto them
 * and cannot cross them. */
constexpr uint64_t TILES_DEADLY =
    BIT(TILE_CHASM) | BIT(TILE_WATER) | BIT(TILE_LIVE) | BIT(TILE_GAS);

/* Under fog, a tile of these kinds that has a fixture is known to all. */
constexpr uint64_t TILES_LANDMARK =
    BIT(TILE_SHRINE) | BIT(TILE_EXIT) | BIT(TILE_SEALED_EXIT);

/* Buffer sizes for the names and descriptions of tiles and species. */
constexpr int KIND_NAME_SIZE = 24;
constexpr int KIND_DESCRIPTION_SIZE = 120;

struct tile {
    char name[KIND_NAME_SIZE]; /* single word, used in options and files */
    char display_name[KIND_NAME_SIZE]; /* follows "the" in messages */
    char description[KIND_DESCRIPTION_SIZE];
    char glyph;
    uint8_t kind_after_entry; /* replaces it when an actor enters */
    bool is_opaque;           /* blocks sight and bolts */
    struct color color;
};

/* The defaults of every ruleset. Read a world's own ruleset instead. */
extern const struct tile builtin_tiles[TILE_BUILTIN_COUNT];
extern const struct tile unseen_tile;

#endif
