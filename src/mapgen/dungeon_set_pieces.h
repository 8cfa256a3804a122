/* Prefabricated rooms with predefined actors. */
#ifndef MAPGEN_DUNGEON_SET_PIECES_H
#define MAPGEN_DUNGEON_SET_PIECES_H

#include "mapgen/dungeon_rooms.h"

enum set_piece_id {
    SET_PIECE_WARREN,
    SET_PIECE_POND,
    SET_PIECE_ROOKERY,
    SET_PIECE_STAMPEDE,
    SET_PIECE_OUTBREAK,
    SET_PIECE_CHECKPOINT,
    SET_PIECE_FEUD,
    SET_PIECE_GALLERY,
    SET_PIECE_LEDGES,
    SET_PIECE_FORD,
    SET_PIECE_HIVE,
    SET_PIECE_CRYPT,
    SET_PIECE_HOARD,
    SET_PIECE_LABYRINTH,
    SET_PIECE_ARMORY,
    SET_PIECE_BRIDGE,
    SET_PIECE_MOAT,
    SET_PIECE_PEN,
    SET_PIECE_COUNT
};

struct set_piece {
    const char *hint;
    const char *mind; /* of the actors in `plan`; nullptr for their default */
    const char *nest_species; /* glyphs of the nests '1', '2' in `plan` */
    int nest_member_count;
    int gate; /* tile kind of the gate that it guards; TILE_FLOOR for any */
    /* The border cells are passable, so a corridor can connect to any of them.
     */
    room_plan plan;
};

extern const struct set_piece set_pieces[SET_PIECE_COUNT];

#endif
