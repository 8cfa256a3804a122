#include "mapgen/dungeon_gated_graph.h"

#include <assert.h>

constexpr int MAX_SLOT_ATTEMPTS = 12;

/* Transparent gate tiles, across which a hop is possible. */
constexpr uint64_t TILES_OF_GAPS =
    BIT(TILE_CHASM) | BIT(TILE_WATER) | BIT(TILE_LIVE) | BIT(TILE_GAS);

static bool is_slot_free(const struct dungeon_layout *layout, struct point slot)
{
    for (int i = 0; i < layout->room_count; i++)
        if (point_is_equal(layout->rooms[i].slot, slot))
            return false;
    return slot.x >= 0 && slot.x < layout->size.column_count && slot.y >= 0 &&
           slot.y < layout->size.row_count;
}

/* Adds a room of zone next to a random room with an index in [first, end).
 * Returns that neighbor's index, or -1 if no free slot was found. */
static int add_room(struct dungeon_layout *layout, int zone, int first, int end)
{
    for (int i = 0; i < MAX_SLOT_ATTEMPTS; i++) {
        const int neighbor =
            random_get_between(&layout->random, first, end - 1);
        const struct point slot =
            point_step(layout->rooms[neighbor].slot,
                       2 * random_get_below(&layout->random, 4));
        if (is_slot_free(layout, slot)) {
            assert(layout->room_count < MAX_ROOMS);
            layout->rooms[layout->room_count++] =
                (struct room){.slot = slot, .zone = zone};
            return neighbor;
        }
    }
    return -1;
}

/* Extends the newest zone, whose first room is rooms[first], to full size. */
static bool grow_zone(struct dungeon_layout *layout, int first)
{
    const int size =
        random_get_between(&layout->random, dungeon_tuning.min_zone_size,
                           dungeon_tuning.max_zone_size);
    while (layout->room_count < first + size) {
        const int index = layout->room_count;
        if (add_room(layout, layout->rooms[first].zone, first, index) < 0)
            return false;
        for (int other = first; other < index; other++)
            if (layout_get_slot_distance(layout, other, index) == 1)
                layout_add_link(layout, other, index, LINK_OPEN);
    }
    return true;
}

/* Adds the zone after the newest, whose first room is rooms[previous], and its
 * two gates. The long gate is the one with the longest route between the first
 * rooms of the two zones. */
static bool add_zone(struct dungeon_layout *layout, int previous)
{
    const int first = layout->room_count;
    const int short_from =
        add_room(layout, layout->rooms[previous].zone + 1, previous, first);
    if (short_from < 0 || !grow_zone(layout, first))
        return false;
    layout_add_link(layout, short_from, first, LINK_SHORT);
    struct room_link *link =
        layout_add_link(layout, short_from, first, LINK_LONG);
    int max_length = layout_get_slot_distance(layout, previous, short_from);
    for (int from = previous; from < first; from++) {
        for (int to = first; to < layout->room_count; to++) {
            const int length =
                layout_get_slot_distance(layout, previous, from) +
                layout_get_slot_distance(layout, to, first);
            if (layout_get_slot_distance(layout, from, to) == 1 &&
                length > max_length) {
                max_length = length;
                link->from = from;
                link->to = to;
            }
        }
    }
    return link->from != short_from || link->to != first;
}

/* Makes the room before a random short gate the set piece, and gives the
 * shrine a room before the last zone. */
static bool assign_roles(struct dungeon_layout *layout)
{
    assert(layout->link_count > 0);
    const struct room_link *link =
        &layout->links[random_get_below(&layout->random, layout->link_count)];
    for (; link->kind != LINK_SHORT; link++)
        if (link == &layout->links[layout->link_count - 1])
            return false;
    /* The set piece must not be visible from the entrance. */
    if (link->from == 0 ||
        (layout->rooms[link->from].zone == 0 &&
         layout_get_slot_distance(layout, 0, link->from) == 1))
        return false;
    layout->rooms[link->from].role = ROLE_SET_PIECE;
    layout->rooms[link->from].set_piece = layout->set_piece;
    struct room *shrine = layout_choose_room(
        layout, random_get_below(&layout->random, layout->size.zone_count - 1),
        BIT(ROLE_PLAIN));
    if (shrine)
        shrine->role = ROLE_SHRINE;
    return shrine != nullptr;
}

/* Chooses the terrain of short_link and of the long link that follows it. */
static void assign_gate_tiles(struct dungeon_layout *layout,
                              struct room_link *short_link)
{
    struct room_link *long_link = short_link + 1;
    const struct room *room = &layout->rooms[short_link->from];
    if (room->role == ROLE_SET_PIECE && layout->set_piece->gate != TILE_FLOOR)
        short_link->tile = layout->set_piece->gate;
    else if (room->zone == 0 && layout->depth->guard_count)
        short_link->tile = ruleset_find_tile_by_glyph(
            layout->rules, layout->theme->gate_tiles[0]);
    else
        short_link->tile = layout_choose_gate_tile(layout, TILE_FLOOR);
    long_link->tile = layout_choose_gate_tile(layout, short_link->tile);

    struct room_link *link = &short_link[random_get_below(&layout->random, 2)];
    link->has_far_host =
        mask_has(TILES_OF_GAPS, link->tile) &&
        layout_roll_percent(layout, dungeon_tuning.far_host_percent);
}

static void add_vaults(struct dungeon_layout *layout)
{
    const int zone_room_count = layout->room_count;
    int zone = layout->size.zone_count;
    for (int i = 0; i < dungeon_tuning.vault_count; i++) {
        const int from = add_room(layout, zone, 0, zone_room_count);
        if (from < 0)
            continue;
        zone++;
        layout->rooms[layout->room_count - 1].role = ROLE_VAULT;
        layout_add_link(layout, from, layout->room_count - 1, LINK_VAULT)
            ->tile =
            layout_roll_percent(layout, dungeon_tuning.plate_vault_percent)
                ? TILE_PORTCULLIS
                : layout_choose_gate_tile(layout, TILE_FLOOR);
    }
}

/* Adds at most one portcullis that skips a zone. */
static void add_shortcut(struct dungeon_layout *layout)
{
    for (int from = 0; from < layout->room_count; from++) {
        for (int to = from + 1; to < layout->room_count; to++) {
            if (layout->rooms[to].zone == layout->rooms[from].zone + 2 &&
                layout_get_slot_distance(layout, from, to) == 1 &&
                layout_roll_percent(layout, dungeon_tuning.shortcut_percent)) {
                layout_add_link(layout, from, to, LINK_SHORTCUT)->tile =
                    TILE_PORTCULLIS;
                return;
            }
        }
    }
}

bool layout_generate_gated_graph(struct dungeon_layout *layout)
{
    const int column =
        layout_roll_percent(layout, 75) ? 0 : layout->size.column_count - 1;
    const int row = random_get_below(&layout->random, layout->size.row_count);
    layout->rooms[0] =
        (struct room){.slot = point_make(column, row), .role = ROLE_ENTRANCE};
    layout->room_count = 1;
    layout->link_count = 0;
    if (!grow_zone(layout, 0))
        return false;
    for (int zone = 1, previous = 0; zone < layout->size.zone_count; zone++) {
        const int first = layout->room_count;
        if (!add_zone(layout, previous))
            return false;
        previous = first;
    }
    if (!assign_roles(layout))
        return false;
    for (int i = 0; i < layout->link_count; i++)
        if (layout->links[i].kind == LINK_SHORT)
            assign_gate_tiles(layout, &layout->links[i]);
    add_shortcut(layout);
    add_vaults(layout);
    return true;
}
