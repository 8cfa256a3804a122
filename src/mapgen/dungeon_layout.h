/* The room graph of a dungeon level. Rooms form a sequence of zones, within
 * each of which any body can walk. */
#ifndef MAPGEN_DUNGEON_LAYOUT_H
#define MAPGEN_DUNGEON_LAYOUT_H

#include "mapgen/dungeon_set_pieces.h"
#include "mapgen/dungeon_themes.h"
#include "mapgen/dungeon_tuning.h"

constexpr int MAX_ROOMS = 32;
constexpr int MAX_LINKS = 2 * MAX_ROOMS;

enum room_role : int {
    ROLE_PLAIN,
    ROLE_ENTRANCE,
    ROLE_SHRINE,
    ROLE_SET_PIECE,
    ROLE_VAULT
};

struct room {
    uint64_t nest_species;             /* mask of the nests to place */
    const struct set_piece *set_piece; /* under ROLE_SET_PIECE */
    struct point slot;
    int zone; /* each vault has its own, from size.zone_count on */
    enum room_role role;

    struct point anchor; /* a cell of its zone; set by carving */
};

enum link_kind {
    LINK_OPEN,
    LINK_SHORT,
    LINK_LONG,
    LINK_VAULT,
    LINK_SHORTCUT /* optional: the level may have no body that passes it */
};

struct room_link {
    int from, to; /* room indexes; `from` is nearer to the entrance */
    enum link_kind kind;
    int tile;            /* kind of its gate, or TILE_FLOOR */
    bool has_far_host;   /* a narrow gap with a host just beyond it */
    struct point border; /* its cell on the border of `from`; set by carving */
};

struct dungeon_layout {
    const struct ruleset *rules; /* the built-in ones, without the modifier */
    const struct dungeon_theme *theme;
    const struct depth_tuning *depth;
    const struct difficulty_tuning *difficulty;
    const struct quest_tuning *quest;
    const struct modifier_tuning *modifier;
    struct lattice_size size;
    bool has_rival;
    uint64_t raiders; /* mask of the species that besiege the player */
    const struct set_piece *set_piece; /* the first, which suits the theme */
    uint64_t spare_set_pieces; /* mask of enum set_piece_id, for further ones */
    bool is_set_piece_mirrored;
    struct random random;
    struct room rooms[MAX_ROOMS]; /* by zone; rooms[0] is the entrance */
    struct room_link links[MAX_LINKS];
    int room_count, link_count;
};

struct room_link *layout_add_link(struct dungeon_layout *layout, int from,
                                  int to, enum link_kind kind);

/* Returns a random gate tile of the theme, other than `excluded_tile`. */
int layout_choose_gate_tile(struct dungeon_layout *layout, int excluded_tile);

/* Returns the number of slots on a path between the rooms with two indexes. */
int layout_get_slot_distance(const struct dungeon_layout *layout, int first,
                             int second);

/* Returns a random room of zone whose role is in the mask roles, or nullptr. */
struct room *layout_choose_room(struct dungeon_layout *layout, int zone,
                                uint64_t roles);

static inline bool layout_roll_percent(struct dungeon_layout *layout,
                                       int percent)
{
    return random_get_below(&layout->random, 100) < percent;
}

static inline char layout_choose_glyph(struct dungeon_layout *layout,
                                       const char *glyphs)
{
    return glyphs[random_get_below(&layout->random, (int)strlen(glyphs))];
}

/* Returns `count` predators, scaled by the difficulty, quest and modifier. */
static inline int
layout_scale_predator_count(const struct dungeon_layout *layout, int count)
{
    return count * layout->quest->predator_percent *
           (layout->difficulty->predator_percent +
            layout->modifier->extra_predator_percent) /
           (100 * 100);
}

/* Returns true if gates close every link from the previous zone to `zone`. */
static inline bool layout_has_gates_before(const struct dungeon_layout *layout,
                                           int zone)
{
    return layout->quest->gate_interval &&
           zone % layout->quest->gate_interval == 0;
}

/* Returns true for the graph of dungeon_open_graph.h. */
static inline bool layout_is_open(const struct dungeon_layout *layout)
{
    return layout->quest->size.column_count;
}

static inline int link_get_heading(const struct dungeon_layout *layout,
                                   const struct room_link *link)
{
    return heading_from_points(layout->rooms[link->from].slot,
                               layout->rooms[link->to].slot);
}

#endif
