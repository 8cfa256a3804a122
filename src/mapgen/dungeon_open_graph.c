#include "mapgen/dungeon_open_graph.h"

#include <assert.h>

/* The first room of a column is in a random row. */
static void add_column(struct dungeon_layout *layout, int column)
{
    const int row_count = layout->size.row_count;
    const int first_row = random_get_below(&layout->random, row_count);
    assert(layout->room_count + row_count <= MAX_ROOMS);
    for (int i = 0; i < row_count; i++)
        layout->rooms[layout->room_count++] = (struct room){
            .slot = point_make(column, (first_row + i) % row_count),
            .zone = column};
}

/* Links the adjacent rooms `from` and `to`. The first room of a column, which
 * may be guarded, is open to the west unless gates are required there. */
static void link_rooms(struct dungeon_layout *layout, int from, int to)
{
    const int zone = layout->rooms[to].zone;
    const bool is_first = to % layout->size.row_count == 0;
    enum link_kind kind = LINK_OPEN;
    if (layout->rooms[from].zone != zone) {
        if (layout_has_gates_before(layout, zone))
            kind = is_first ? LINK_LONG : LINK_SHORT;
        else if (!is_first &&
                 !layout_roll_percent(layout, layout->quest->loop_percent))
            kind = LINK_SHORTCUT;
    }
    const int previous_tile = layout->link_count
                                  ? layout->links[layout->link_count - 1].tile
                                  : TILE_FLOOR;
    layout_add_link(layout, from, to, kind)->tile =
        kind == LINK_OPEN ? TILE_FLOOR
                          : layout_choose_gate_tile(layout, previous_tile);
}

/* Gives `role` to a plain room in a column without the entrance or an exit.
 * Returns that room, or nullptr if the random column has none. */
static struct room *assign_role(struct dungeon_layout *layout,
                                enum room_role role)
{
    struct room *room = layout_choose_room(
        layout,
        random_get_between(&layout->random, 1,
                           layout->size.zone_count - 2 +
                               layout->quest->has_exits_at_entrance),
        BIT(ROLE_PLAIN));
    if (room)
        room->role = role;
    return room;
}

bool layout_generate_open_graph(struct dungeon_layout *layout)
{
    layout->room_count = layout->link_count = 0;
    for (int column = 0; column < layout->size.column_count; column++)
        add_column(layout, column);
    layout->rooms[0].role = ROLE_ENTRANCE;
    for (int to = 0; to < layout->room_count; to++)
        for (int from = 0; from < to; from++)
            if (layout_get_slot_distance(layout, from, to) == 1)
                link_rooms(layout, from, to);
    uint64_t unused = layout->spare_set_pieces;
    for (int i = 0; i < layout->quest->set_piece_count; i++) {
        struct room *room = assign_role(layout, ROLE_SET_PIECE);
        if (!room)
            return false;
        room->set_piece =
            i ? &set_pieces[random_choose_bit(&layout->random, unused)]
              : layout->set_piece;
        unused &= ~BIT(room->set_piece - set_pieces);
    }
    return assign_role(layout, ROLE_SHRINE);
}
