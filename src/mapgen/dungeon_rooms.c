#include "mapgen/dungeon_rooms.h"

#include "base/alloc.h"

constexpr int GAP_LENGTH = 4; /* along the wall */

/* clang-format off */
static const room_plan prefabs[] = {
    {"###...........###",
     "#....,,...,,....#",
     "...,,~~...~~,,...",
     "...,~~~...~~~,...",
     ".................",
     "....,,,...,,,....",
     "#...............#",
     "###...........###"},
    {".................",
     "..##..##.##..##..",
     "..#...........#..",
     ".................",
     ".................",
     "..#...........#..",
     "..##..##.##..##..",
     "................."},
    {"#####.......#####",
     "###...........###",
     "#...::.....::...#",
     "...:::.....:::...",
     "...:::.....:::...",
     "#...::.....::...#",
     "###...........###",
     "#####.......#####"},
    {"...#...#.#...#...",
     "...#...#.#...#...",
     "#'###'##.##'###'#",
     ".................",
     ".................",
     ".................",
     "..#...#...#...#..",
     "................."},
    {"##.............##",
     "..............%%#",
     "...#.%.....#...%.",
     ".................",
     ".%...............",
     "...%.#.....#.#...",
     "#%...............",
     "#%%............##"},
    {"#...............#",
     "..===.......===..",
     "..=#=.......=#=..",
     ".................",
     ".................",
     "..=#=.......=#=..",
     "..===.......===..",
     "#...............#"},
};
/* clang-format on */

struct bounds {
    int left, top, right, bottom; /* inclusive */
};

static struct bounds get_slot_interior(struct point slot)
{
    const int left = slot.x * SLOT_WIDTH + 1;
    const int top = slot.y * SLOT_HEIGHT + 1;
    return (struct bounds){left, top, left + ROOM_WIDTH - 1,
                           top + ROOM_HEIGHT - 1};
}

static void set_tile(const struct carve_context *context, struct point position,
                     int kind)
{
    context->tiles->cells[grid_get_cell(context->tiles, position)] =
        (uint8_t)kind;
}

struct point room_get_center(struct point slot)
{
    return point_make(slot.x * SLOT_WIDTH + SLOT_WIDTH / 2,
                      slot.y * SLOT_HEIGHT + SLOT_HEIGHT / 2);
}

static struct point get_random_position(struct random *random,
                                        struct point slot)
{
    const struct bounds bounds = get_slot_interior(slot);
    const int x = random_get_between(random, bounds.left, bounds.right);
    return point_make(x, random_get_between(random, bounds.top, bounds.bottom));
}

/* Sets to kind each tile of the mask replaced_tiles that lies both in the
 * ellipse and in bounds. */
static void fill_ellipse(const struct carve_context *context,
                         struct bounds bounds, struct point center,
                         struct point radii, uint64_t replaced_tiles, int kind)
{
    const int x_extent = radii.x * (radii.x + 1);
    const int y_extent = radii.y * (radii.y + 1);
    for (int y = bounds.top; y <= bounds.bottom; y++) {
        for (int x = bounds.left; x <= bounds.right; x++) {
            const int dx = x - center.x;
            const int dy = y - center.y;
            if (dx * dx * y_extent + dy * dy * x_extent <=
                    x_extent * y_extent &&
                mask_has(replaced_tiles,
                         grid_get_kind(context->tiles, point_make(x, y))))
                set_tile(context, point_make(x, y), kind);
        }
    }
}

static struct point get_random_radii(const struct carve_context *context,
                                     int max_radius)
{
    const int x_extent = random_get_between(context->random, 2, max_radius);
    return point_make(
        x_extent, random_get_between(context->random, 1, (max_radius + 1) / 2));
}

static void carve_rectangle(const struct carve_context *context,
                            struct bounds bounds, int pillar_spacing)
{
    for (int y = bounds.top; y <= bounds.bottom; y++) {
        for (int x = bounds.left; x <= bounds.right; x++) {
            const bool is_pillar =
                pillar_spacing && (x - bounds.left) % pillar_spacing == 2 &&
                (y == bounds.top + 1 || y == bounds.bottom - 1);
            set_tile(context, point_make(x, y),
                     is_pillar ? TILE_WALL : TILE_FLOOR);
        }
    }
}

static struct bounds shrink_bounds(const struct carve_context *context,
                                   struct bounds bounds, int max_dx, int max_dy)
{
    bounds.left += random_get_below(context->random, max_dx + 1);
    bounds.right -= random_get_below(context->random, max_dx + 1);
    bounds.top += random_get_below(context->random, max_dy + 1);
    bounds.bottom -= random_get_below(context->random, max_dy + 1);
    return bounds;
}

/* The union of two overlapping rectangles: a rectangle, L, T or cross. */
static void carve_overlapping_rectangles(const struct carve_context *context,
                                         struct point slot)
{
    carve_rectangle(context,
                    shrink_bounds(context, get_slot_interior(slot), 2, 2), 0);
    carve_rectangle(context,
                    shrink_bounds(context, get_slot_interior(slot), 6, 1), 0);
}

static void carve_hall(const struct carve_context *context, struct point slot)
{
    carve_rectangle(context,
                    shrink_bounds(context, get_slot_interior(slot), 1, 0), 4);
}

/* Each ellipse is centered on existing floor, so the cave stays connected. */
static void carve_cave(const struct carve_context *context, struct point slot)
{
    fill_ellipse(context, get_slot_interior(slot), room_get_center(slot),
                 point_make(5, 2), TILES_ALL, TILE_FLOOR);
    for (int i = 0; i < 10; i++) {
        const struct point position =
            get_random_position(context->random, slot);
        if (grid_get_kind(context->tiles, position) == TILE_FLOOR)
            fill_ellipse(context, get_slot_interior(slot), position,
                         get_random_radii(context, 3), TILES_ALL, TILE_FLOOR);
    }
}

struct point room_get_plan_position(struct point slot, int x, int y,
                                    bool is_mirrored)
{
    const struct bounds bounds = get_slot_interior(slot);
    return point_make(is_mirrored ? bounds.right - x : bounds.left + x,
                      bounds.top + y);
}

void room_carve_plan(const struct carve_context *context, struct point slot,
                     const room_plan plan, bool is_mirrored)
{
    for (int y = 0; y < ROOM_HEIGHT; y++) {
        for (int x = 0, kind = TILE_FLOOR; x < ROOM_WIDTH; x++) {
            const int glyph_kind =
                plan[y][x] == ','
                    ? TILE_GRASS
                    : ruleset_find_tile_by_glyph(context->rules, plan[y][x]);
            if (glyph_kind >= 0)
                kind = glyph_kind;
            else if (kind != TILE_GAS)
                kind = TILE_FLOOR;
            set_tile(context, room_get_plan_position(slot, x, y, is_mirrored),
                     kind);
        }
    }
}

static void carve_prefab(const struct carve_context *context, struct point slot)
{
    const int prefab_index =
        random_get_below(context->random, COUNT_OF(prefabs));
    room_carve_plan(context, slot, prefabs[prefab_index],
                    random_get_below(context->random, 2));
}

void room_carve(const struct carve_context *context, struct point slot,
                int style)
{
    static void (*const carve_functions[])(const struct carve_context *,
                                           struct point) = {
        [ROOM_RECTANGLES] = carve_overlapping_rectangles,
        [ROOM_HALL] = carve_hall,
        [ROOM_CAVE] = carve_cave,
        [ROOM_PREFAB] = carve_prefab};
    carve_functions[style](context, slot);
}

void room_decorate(const struct carve_context *context, struct point slot,
                   int kind)
{
    const struct point position = get_random_position(context->random, slot);
    const int max_radius = kind == TILE_GRASS ? 4 : 2;
    if (kind == TILE_GRASS ||
        chebyshev_distance(position, room_get_center(slot)) > max_radius + 1)
        fill_ellipse(context, get_slot_interior(slot), position,
                     get_random_radii(context, max_radius), BIT(TILE_FLOOR),
                     kind);
}

void room_carve_clearing(const struct carve_context *context, struct point slot)
{
    const struct point center = point_step(room_get_center(slot), NORTH);
    fill_ellipse(context, get_slot_interior(slot), center, point_make(6, 2),
                 TILES_ALL, TILE_GRASS);
    fill_ellipse(context, get_slot_interior(slot), center, point_make(5, 1),
                 TILES_ALL, TILE_FLOOR);
}

void room_widen_passage(const struct carve_context *context,
                        struct point border)
{
    const struct bounds bounds = {1, 1, context->tiles->width - 2,
                                  context->tiles->height - 2};
    fill_ellipse(context, bounds, border, point_make(5, 3), BIT(TILE_WALL),
                 TILE_FLOOR);
}

/* Carves a corridor two cells wide from position toward the center of slot:
 * along heading, then perpendicular to it. Stops at the first cell that was
 * already passable. */
static void carve_to_center(const struct carve_context *context,
                            struct point slot, struct point position,
                            int heading)
{
    const struct bounds bounds = get_slot_interior(slot);
    const struct point center = room_get_center(slot);
    const bool is_horizontal = heading == EAST || heading == WEST;
    for (bool has_reached_room = false; !has_reached_room;) {
        has_reached_room = mask_has(TILES_PASSABLE_BY_ALL,
                                    grid_get_kind(context->tiles, position));
        const bool is_aligned =
            is_horizontal ? position.x == center.x : position.y == center.y;
        const int step_heading =
            is_aligned ? heading_from_points(position, center) : heading;
        const struct point adjacent = point_step(
            position,
            step_heading == EAST || step_heading == WEST ? SOUTH : EAST);
        set_tile(context, position, TILE_FLOOR);
        if (adjacent.x <= bounds.right && adjacent.y <= bounds.bottom)
            set_tile(context, adjacent, TILE_FLOOR);
        position = point_step(position, step_heading);
    }
}

/* Carves a strip of gate two cells deep, with a strip of floor on each side.
 * border is its second cell on the western or northern side. */
static void carve_gap(const struct carve_context *context, struct point border,
                      int heading, int gate)
{
    const int side_heading = heading == EAST ? SOUTH : EAST;
    struct point start =
        point_step(point_step(border, heading_reverse(heading)),
                   heading_reverse(side_heading));
    for (int i = 0; i < GAP_LENGTH; i++) {
        struct point position = start;
        for (int offset = 0; offset < 4; offset++) {
            set_tile(context, position,
                     offset == 1 || offset == 2 ? gate : TILE_FLOOR);
            position = point_step(position, heading);
        }
        start = point_step(start, side_heading);
    }
}

/* Carves the two slot borders at border and the cell after it along heading.
 * Only a wide gate extends into the rooms, which bounds contains. */
static void carve_gate(const struct carve_context *context,
                       struct bounds bounds, struct point border, int heading,
                       int gate)
{
    const int side_heading = heading == EAST ? SOUTH : EAST;
    const struct point far_border = point_step(border, heading);
    const bool is_thin = gate == TILE_DOOR || gate == TILE_PORTCULLIS;
    set_tile(context, border, gate);
    set_tile(context, far_border, is_thin ? TILE_FLOOR : gate);
    if (gate == TILE_FLOOR) {
        set_tile(context, point_step(border, side_heading), TILE_FLOOR);
        set_tile(context, point_step(far_border, side_heading), TILE_FLOOR);
    } else if (!is_thin && gate != TILE_HOLE) {
        const int max_radius = gate == TILE_RUBBLE ? 1 : 2;
        const struct point radii =
            point_make(max_radius + 1, heading == EAST ? max_radius : 1);
        fill_ellipse(context, bounds, border, radii, TILES_ALL, gate);
        fill_ellipse(context, bounds, point_step(far_border, side_heading),
                     radii, TILES_ALL, gate);
    }
}

struct point room_carve_corridor(const struct carve_context *context,
                                 struct point from, struct point to, int gate,
                                 bool is_gap)
{
    const bool is_reversed = to.x < from.x || to.y < from.y;
    const struct point first = is_reversed ? to : from;
    const struct point second = is_reversed ? from : to;
    const int heading = from.y == to.y ? EAST : SOUTH;
    struct bounds bounds = get_slot_interior(first);
    const struct point border =
        heading == EAST
            ? point_make(bounds.right + 1,
                         random_get_between(context->random, bounds.top + 2,
                                            bounds.bottom - 3))
            : point_make(random_get_between(context->random, bounds.left + 3,
                                            bounds.right - 4),
                         bounds.bottom + 1);
    const struct point far_border = point_step(border, heading);
    carve_to_center(context, first,
                    point_step(border, heading_reverse(heading)),
                    heading_reverse(heading));
    carve_to_center(context, second, point_step(far_border, heading), heading);
    bounds.right = get_slot_interior(second).right;
    bounds.bottom = get_slot_interior(second).bottom;
    if (is_gap)
        carve_gap(context, border, heading, gate);
    else
        carve_gate(context, bounds, border, heading, gate);
    if (is_reversed && gate == TILE_PORTCULLIS) {
        set_tile(context, border, TILE_FLOOR);
        set_tile(context, far_border, gate);
    }
    return is_reversed ? far_border : border;
}
