#include "world/tiles.h"

/* clang-format off */
const struct tile builtin_tiles[TILE_BUILTIN_COUNT] = {
    [TILE_FLOOR] = {
        .name = "floor", .display_name = "floor", .glyph = '.', .color = {244, 7},
        .description = "open to all", .kind_after_entry = TILE_FLOOR},
    [TILE_WALL] = {
        .name = "wall", .display_name = "wall", .glyph = '#', .color = {102, 7},
        .description = "stops everyone", .kind_after_entry = TILE_WALL, .is_opaque = true},
    [TILE_GRASS] = {
        .name = "grass", .display_name = "grass", .glyph = '"', .color = {64, 2},
        .description = "open to all; grazers seek it", .kind_after_entry = TILE_GRASS},
    [TILE_GEM] = {
        .name = "gem", .display_name = "gem", .glyph = '*', .color = {169, 5},
        .description = "take it; it heals a little", .kind_after_entry = TILE_GEM},
    [TILE_EXIT] = {
        .name = "exit", .display_name = "exit", .glyph = '>', .color = {35, 2},
        .description = "reach it in any body", .kind_after_entry = TILE_EXIT},
    [TILE_NEST] = {
        .name = "nest", .display_name = "nest", .glyph = '&', .color = {137, 3},
        .description = "restocks one species", .kind_after_entry = TILE_NEST},
    [TILE_DOOR] = {
        .name = "door", .display_name = "door", .glyph = '+', .color = {130, 3},
        .description = "a human opens it", .kind_after_entry = TILE_OPEN_DOOR, .is_opaque = true},
    [TILE_OPEN_DOOR] = {
        .name = "doorway", .display_name = "open door", .glyph = '\'',
        .color = {130, 3},
        .description = "open; a human can shut it", .kind_after_entry = TILE_OPEN_DOOR},
    [TILE_HOLE] = {
        .name = "hole", .display_name = "hole", .glyph = '_', .color = {137, 3},
        .description = "a rat fits through", .kind_after_entry = TILE_HOLE},
    [TILE_CHASM] = {
        .name = "chasm", .display_name = "chasm", .glyph = ':', .color = {61, 5},
        .description = "a bird flies over", .kind_after_entry = TILE_CHASM},
    [TILE_WATER] = {
        .name = "water", .display_name = "water", .glyph = '~', .color = {32, 6},
        .description = "for frogs and birds", .kind_after_entry = TILE_WATER},
    [TILE_LIVE] = {
        .name = "live", .display_name = "live floor", .glyph = '=', .color = {172, 3},
        .description = "live floor; a robot walks it", .kind_after_entry = TILE_LIVE},
    [TILE_GAS] = {
        .name = "gas", .display_name = "gas", .glyph = '^', .color = {100, 2},
        .description = "a zombie needs no air", .kind_after_entry = TILE_GAS},
    [TILE_RUBBLE] = {
        .name = "rubble", .display_name = "rubble", .glyph = '%', .color = {131, 1},
        .description = "a monster smashes it", .kind_after_entry = TILE_FLOOR, .is_opaque = true},
    [TILE_SHRINE] = {
        .name = "shrine", .display_name = "shrine", .glyph = '$', .color = {220, 3},
        .description = "step on one offer to take it", .kind_after_entry = TILE_SHRINE},
    [TILE_PLATE] = {
        .name = "plate", .display_name = "plate", .glyph = '0', .color = {110, 6},
        .description = "any body on it lifts a gate", .kind_after_entry = TILE_PLATE},
    [TILE_PORTCULLIS] = {
        .name = "portcullis", .display_name = "portcullis", .glyph = '[', .color = {110, 6},
        .description = "a plate lifts it", .kind_after_entry = TILE_PORTCULLIS},
    [TILE_OPEN_PORTCULLIS] = {
        .name = "gateway", .display_name = "open portcullis", .glyph = ']', .color = {110, 6},
        .description = "a lifted portcullis", .kind_after_entry = TILE_OPEN_PORTCULLIS},
    [TILE_SEALED_EXIT] = {
        .name = "seal", .display_name = "sealed exit", .glyph = '<', .color = {160, 1},
        .description = "an exit that is still shut", .kind_after_entry = TILE_SEALED_EXIT},
};

const struct tile unseen_tile = {
    .name = "unseen", .display_name = "dark", .glyph = '?', .color = {244, 7},
    .description = "not seen yet", .kind_after_entry = TILE_UNSEEN, .is_opaque = true};
/* clang-format on */
