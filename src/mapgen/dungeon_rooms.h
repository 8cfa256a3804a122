/* Carves the dungeon's rooms, each in one slot of a lattice, and the corridors
 * between them. */
#ifndef MAPGEN_DUNGEON_ROOMS_H
#define MAPGEN_DUNGEON_ROOMS_H

#include "base/random.h"
#include "world/ruleset.h"

/* Size of a slot in cells. Its border is wall, so adjacent rooms are two cells
 * apart, which exceeds a frog's leap. */
constexpr int SLOT_WIDTH = 19;
constexpr int SLOT_HEIGHT = 10;
constexpr int ROOM_WIDTH = SLOT_WIDTH - 2;
constexpr int ROOM_HEIGHT = SLOT_HEIGHT - 2;

/* Rows of tile glyphs, with ',' for grass. Any other glyph marks a cell for the
 * caller, and is carved like the cell before it if that is gas, else as floor.
 */
typedef char room_plan[ROOM_HEIGHT][ROOM_WIDTH + 1];

enum room_style { ROOM_RECTANGLES, ROOM_HALL, ROOM_CAVE, ROOM_PREFAB };

struct carve_context {
    const struct ruleset *rules;
    struct grid *tiles;
    struct random *random;
};

/* In these functions, a slot is a (column, row) index into the lattice. */
struct point room_get_center(struct point slot);
void room_carve(const struct carve_context *context, struct point slot,
                int style);

void room_carve_plan(const struct carve_context *context, struct point slot,
                     const room_plan plan, bool is_mirrored);

/* Returns the map position of plan[y][x] in slot. */
struct point room_get_plan_position(struct point slot, int x, int y,
                                    bool is_mirrored);

/* Replaces a small ellipse of floor in slot with tiles of kind. */
void room_decorate(const struct carve_context *context, struct point slot,
                   int kind);

/* Clears an ellipse of floor, ringed with grass, at the center of slot. */
void room_carve_clearing(const struct carve_context *context,
                         struct point slot);

/* Replaces the walls around `border` with floor. */
void room_widen_passage(const struct carve_context *context,
                        struct point border);

/* Connects the adjacent slots from and to. Unless gate is TILE_FLOOR, tiles of
 * that kind block the corridor; with is_gap, in a strip narrow enough to hop
 * across. Returns the corridor's cell on the border of from. */
struct point room_carve_corridor(const struct carve_context *context,
                                 struct point from, struct point to, int gate,
                                 bool is_gap);

#endif
