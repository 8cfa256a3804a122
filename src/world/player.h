/* One player: its body, mark, fog memory and progress. */
#ifndef WORLD_PLAYER_H
#define WORLD_PLAYER_H

#include "grid/fov.h"
#include "world/mechanics/perks.h"
#include "world/species.h"

constexpr int PLAYER_MAX = 16;
constexpr int PLAYER_NAME_SIZE = 24;
#define PLAYER_DEFAULT_NAME "player"

/* Actors, events and bolts refer to a player by number: its index plus 1. */
constexpr int NO_PLAYER = 0;

/* The cause of a lost life is a species index, or one of these. */
enum {
    CAUSE_STARVED = SPECIES_NONE,
    CAUSE_GAVE_UP,
    CAUSE_NONE,
    CAUSE_BURNOUT,
    CAUSE_FLOOD,
    CAUSE_MAX = CAUSE_FLOOD
};

/* Player state that persists across levels. */
struct player_progress {
    int lives;
    int cause;             /* cause of the last lost life */
    bool has_forfeited;    /* true after a bot failure; cannot win */
    uint64_t worn_species; /* mask of the species of its bodies so far */
    uint32_t perks;        /* mask of enum perk */
    uint8_t spare_mind;    /* assigned to each vacated body; 0: none */
    int64_t straight_steps, diagonal_steps;
    int64_t hop_count, gem_count;
};

constexpr int SHARED_FOV_MAX = 3;
constexpr int TILE_LOG_CAPACITY = 256;

struct tile_change {
    int32_t cell;
    uint8_t old_kind;
};

struct player {
    char name[PLAYER_NAME_SIZE];
    uint8_t team;   /* players with the same value win together */
    bool is_rival;  /* hostile to the other players; keeps exits sealed */
    bool is_absent; /* disconnected; an input of each tick, so not saved */
    bool has_map;   /* `mechanics.is_map_known` has been applied; not saved */
    int32_t respawn_tick; /* first tick at which it can respawn */
    struct player_progress progress;

    int body, mark; /* actor indexes, or NO_ACTOR */

    int32_t hop_ready_tick;
    int32_t burnout_tick; /* when the body starts to lose health; 0: never */
    int32_t haste_end_tick;
    int32_t shockwave_ready_tick; /* of PERK_SHOCKWAVE */
    int32_t immunity_end_tick;    /* see is_immune_to_daze() */
    bool is_mark_locked;   /* selected explicitly; kept while it is valid */
    bool was_spared;       /* mercy has saved this body, which it does once */
    bool has_ward;         /* absorbs the next attack; see PERK_WARD */
    uint8_t original_mind; /* restored to the body when the spirit leaves it */
    uint8_t last_mind;     /* the last body's mind, or 0 while it has a body */
    /* Respawn position and species outside the dungeon; see game/respawn.h. */
    uint8_t start_species;
    struct point start_position; /* NO_POINT until recorded */

    /* Used only with fog. */
    struct grid remembered;              /* tiles as last seen */
    struct point last_seen[SPECIES_MAX]; /* by species, or NO_POINT */

    /* Derived from the state. The arrays are allocated on first use, since
     * they would more than double the size of struct world. */
    struct fov fov;
    struct fov *ally_fovs; /* SHARED_FOV_MAX entries, by descending ally id */
    int ally_fov_count;
    uint32_t terrain_revision; /* counts passability changes of known tiles */
    /* Ring buffer of those changes, indexed by revision % TILE_LOG_CAPACITY.
     * Only caches read it, so a snapshot omits it. */
    struct tile_change *tile_log;
};

/* Returns false for a player that takes no exit or shrine, and is exempt from
 * burnout. */
static inline bool player_is_active(const struct player *player)
{
    return !player->is_rival && !player->is_absent;
}

static inline bool player_has_perk(const struct player *player, enum perk perk)
{
    return mask_has(player->progress.perks, perk);
}

/* The keyboard flags of each player for one tick. */
struct player_keys {
    uint8_t flags[PLAYER_MAX];
};

/* Returns keys with `flags` for `player_index` and 0 for the other players. */
static inline struct player_keys make_player_keys(int player_index,
                                                  unsigned flags)
{
    struct player_keys keys = {};
    keys.flags[player_index] = (uint8_t)flags;
    return keys;
}

#endif
