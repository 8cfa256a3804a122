#include "mapgen/dungeon_carve.h"

#include "grid/flood_fill.h"

/* clang-format off */
static const room_plan vault_plan = {
    "#################",
    "#####.......#####",
    "###..#.....#..###",
    "###...........###",
    "###...........###",
    "###..#.....#..###",
    "#####.......#####",
    "#################"};
/* clang-format on */

static void carve_room(struct dungeon_layout *layout,
                       const struct carve_context *context, struct room *room)
{
    static const char style_letters[] = {[ROOM_RECTANGLES] = 'r',
                                         [ROOM_HALL] = 'h',
                                         [ROOM_CAVE] = 'c',
                                         [ROOM_PREFAB] = 'p',
                                         '\0'};
    room->anchor = room_get_center(room->slot);
    if (room->role == ROLE_SET_PIECE) {
        room_carve_plan(context, room->slot, room->set_piece->plan,
                        layout->is_set_piece_mirrored);
        room->anchor = room_get_plan_position(room->slot, 0, 0, false);
        return;
    }
    if (room->role == ROLE_VAULT) {
        room_carve_plan(context, room->slot, vault_plan, false);
        return;
    }
    const char letter = layout_choose_glyph(layout, layout->theme->room_styles);
    const int style = (int)(strchr(style_letters, letter) - style_letters);
    room_carve(context, room->slot, style);
    for (int i = 0; style != ROOM_PREFAB && i < 2; i++)
        room_decorate(
            context, room->slot,
            ruleset_find_tile_by_glyph(
                layout->rules,
                layout_choose_glyph(layout, layout->theme->decoration_tiles)));
    for (int i = 0; i < layout->quest->pit_count; i++)
        room_decorate(context, room->slot, TILE_CHASM);
    if (room->role == ROLE_SHRINE)
        room_carve_clearing(context, room->slot);
}

/* Labels the cells that every body reaches from the rooms' anchors. Returns
 * true if exactly the required gates separate those regions. */
static bool label_regions(const struct dungeon_layout *layout,
                          const struct grid *tiles, struct grid *labels)
{
    struct flood_fill fill;
    flood_fill_init(&fill, tiles, TILES_PASSABLE_BY_ALL,
                    CONNECTIVITY_ORTHOGONAL);
    bool is_valid = true;
    uint8_t label = 0;
    for (int i = 0; i < layout->room_count && is_valid; i++) {
        const struct room *room = &layout->rooms[i];
        const int anchor = grid_get_cell(tiles, room->anchor);
        if (i == 0 || (room->zone != room[-1].zone &&
                       layout_has_gates_before(layout, room->zone))) {
            is_valid = flood_fill_component(&fill, anchor, INT32_MAX) > 0;
            label++;
            for (int cell = 0; cell < (int)grid_get_cell_count(tiles); cell++)
                if (fill.is_filled[cell] && !labels->cells[cell])
                    labels->cells[cell] = label;
        }
        is_valid &= labels->cells[anchor] == label;
    }
    flood_fill_free(&fill);
    return is_valid;
}

/* Returns true if a body that passes only the gate of link reaches both rooms
 * from that gate. */
static bool is_gate_connected(const struct dungeon_layout *layout,
                              const struct grid *tiles,
                              const struct room_link *link)
{
    struct flood_fill fill;
    flood_fill_init(&fill, tiles, TILES_PASSABLE_BY_ALL | BIT(link->tile),
                    CONNECTIVITY_ORTHOGONAL);
    flood_fill_component(&fill, grid_get_cell(tiles, link->border), INT32_MAX);
    const bool is_connected =
        fill.is_filled[grid_get_cell(tiles,
                                     layout->rooms[link->from].anchor)] &&
        fill.is_filled[grid_get_cell(tiles, layout->rooms[link->to].anchor)];
    flood_fill_free(&fill);
    return is_connected;
}

bool dungeon_carve(struct dungeon_layout *layout, struct grid *tiles,
                   struct grid *region_labels)
{
    const struct carve_context context = {layout->rules, tiles,
                                          &layout->random};
    grid_init(tiles, layout->size.column_count * SLOT_WIDTH,
              layout->size.row_count * SLOT_HEIGHT, TILE_WALL, TILE_WALL);
    grid_init(region_labels, tiles->width, tiles->height, 0, 0);
    for (int i = 0; i < layout->room_count; i++)
        carve_room(layout, &context, &layout->rooms[i]);
    for (int i = 0; i < layout->link_count; i++) {
        struct room_link *link = &layout->links[i];
        link->border = room_carve_corridor(
            &context, layout->rooms[link->from].slot,
            layout->rooms[link->to].slot, link->tile, link->has_far_host);
        if (layout->quest->has_wide_passages)
            room_widen_passage(&context, link->border);
    }
    bool is_valid = label_regions(layout, tiles, region_labels);
    for (int i = 0; i < layout->link_count && is_valid; i++)
        is_valid = layout->links[i].kind == LINK_OPEN ||
                   is_gate_connected(layout, tiles, &layout->links[i]);
    return is_valid;
}
