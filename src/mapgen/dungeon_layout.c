#include "mapgen/dungeon_layout.h"

#include <assert.h>

int layout_get_slot_distance(const struct dungeon_layout *layout, int first,
                             int second)
{
    const struct point a = layout->rooms[first].slot;
    const struct point b = layout->rooms[second].slot;
    return abs(a.x - b.x) + abs(a.y - b.y);
}

struct room_link *layout_add_link(struct dungeon_layout *layout, int from,
                                  int to, enum link_kind kind)
{
    assert(layout->link_count < MAX_LINKS);
    struct room_link *link = &layout->links[layout->link_count++];
    *link = (struct room_link){.from = from, .to = to, .kind = kind};
    return link;
}

struct room *layout_choose_room(struct dungeon_layout *layout, int zone,
                                uint64_t roles)
{
    struct room *chosen = nullptr;
    for (int i = 0, match_count = 0; i < layout->room_count; i++)
        if (layout->rooms[i].zone == zone &&
            mask_has(roles, layout->rooms[i].role) &&
            random_get_below(&layout->random, ++match_count) == 0)
            chosen = &layout->rooms[i];
    return chosen;
}

int layout_choose_gate_tile(struct dungeon_layout *layout, int excluded_tile)
{
    for (;;) {
        const int tile = ruleset_find_tile_by_glyph(
            layout->rules,
            layout_choose_glyph(layout, layout->theme->gate_tiles));
        if (tile != excluded_tile)
            return tile;
    }
}
