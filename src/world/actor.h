/* The actor record and its six input flags. */
#ifndef WORLD_ACTOR_H
#define WORLD_ACTOR_H

#include "base/prefetch.h"
#include "world/species.h"

#include <string.h>

enum input_flag {
    FLAG_UP = 1,
    FLAG_DOWN = 2,
    FLAG_LEFT = 4,
    FLAG_RIGHT = 8,
    FLAG_ACT = 16,
    FLAG_HOP = 32,
    FLAGS_MOVE = FLAG_UP | FLAG_DOWN | FLAG_LEFT | FLAG_RIGHT,
    /* Under `mechanics.has_selection`, marks the next host instead of hopping.
     */
    FLAGS_NEXT_MARK = FLAGS_MOVE | FLAG_HOP,
    FLAGS_ALL = FLAGS_MOVE | FLAG_ACT | FLAG_HOP
};

/* One letter per flag, least significant bit first. */
#define FLAG_LETTERS "UDLRAH"

/* Returns the flags named by the first `length` bytes of `text`, or -1 if a
 * byte is not in FLAG_LETTERS. */
[[nodiscard]] static inline int parse_flag_letters(const char *text,
                                                   size_t length)
{
    static const char letters[] = FLAG_LETTERS;
    int flags = 0;
    for (size_t i = 0; i < length; i++) {
        const char *letter = memchr(letters, text[i], sizeof letters - 1);
        if (!letter)
            return -1;
        flags |= 1 << (letter - letters);
    }
    return flags;
}

/* Writes the letters of `flags` as a string, and returns its end. */
static inline char *format_flag_letters(char *output, unsigned flags)
{
    for (int bit = 0; FLAG_LETTERS[bit]; bit++)
        if (flags >> bit & 1)
            *output++ = FLAG_LETTERS[bit];
    *output = '\0';
    return output;
}

/* An actor's state during its cooldown. */
enum actor_state : uint8_t {
    STATE_NORMAL,
    STATE_DAZED,
    STATE_WINDUP,
    STATE_COUNT
};

/* State private to a mind, zeroed when the mind changes. The step never reads
 * it. A mind must accept any values, because they can be loaded from a file. */
struct mind_state {
    struct point target;
    union {
        uint16_t count; /* the stored name; each mind uses one alias below */
        uint16_t stall_cost;
        uint16_t idle_ticks;
        uint16_t remaining_steps;
        uint16_t segment_steps;
        uint16_t phase_counter;
    };
    uint8_t aim, subject, obstacle; /* see minds/aim.h */
    union {
        uint8_t mood; /* the stored name; each mind uses one alias below */
        uint8_t phase;
        uint8_t pilot_bits; /* see minds/pilot/context.h */
    };
};

struct actor {
    /* A move uses only these 16 bytes, which lie in one cache line. */
    struct point position;
    int32_t ready_tick; /* first tick at which it can act */
    uint8_t species;
    uint8_t flags; /* the most recent input flags */
    uint8_t facing;
    uint8_t health;
    uint8_t cooldown_remainder; /* in 1/70 ticks, from diagonal steps */
    enum actor_state state;
    bool was_blocked;      /* true if the last move failed */
    uint8_t player_number; /* set for a body or an ally, else NO_PLAYER */

    uint32_t id; /* starts at 1; never reused within a world */
    struct mind_state memory;
    uint8_t mind;         /* registry index; opaque to the world */
    uint8_t ally_seconds; /* remaining time as an ally; 0: unlimited */
};

static_assert(sizeof(struct actor) == 32,
              "the step is memory-bound: keep struct actor at 32 bytes");

/* The state of an actor that only nests and ecology use. It is stored in a
 * parallel array, so that a pass over the actors reads less memory. */
struct cold_fields {
    struct point nest_position; /* NO_POINT if it has no nest */
    int32_t starvation_tick;    /* tick at which its energy reaches 0 */
};

constexpr int PREFETCH_DISTANCE = 32; /* in actors */

/* Returns the index of the player whose keys `actor` reads under the `keyboard`
 * mind. */
static inline int actor_get_keyboard_index(const struct actor *actor)
{
    return actor->player_number ? actor->player_number - 1 : 0;
}

static inline void actor_set_mind(struct actor *actor, int mind)
{
    actor->mind = (uint8_t)mind;
    actor->memory = (struct mind_state){};
}

/* Returns the heading that `flags` select, or HEADING_NONE. Opposite flags
 * cancel; two perpendicular flags give a diagonal. */
static inline int flags_to_heading(unsigned flags)
{
    /* clang-format off */
    static const uint8_t headings[FLAGS_MOVE + 1] = {
        /*           neither       UP          DOWN        both */
        /* neither */ HEADING_NONE, NORTH,      SOUTH,      HEADING_NONE,
        /* LEFT    */ WEST,         NORTH_WEST, SOUTH_WEST, WEST,
        /* RIGHT   */ EAST,         NORTH_EAST, SOUTH_EAST, EAST,
        /* both    */ HEADING_NONE, NORTH,      SOUTH,      HEADING_NONE};
    /* clang-format on */
    return headings[flags & FLAGS_MOVE];
}

static inline unsigned heading_to_flags(int heading)
{
    static const uint8_t flags[HEADING_COUNT + 1] = {
        [EAST] = FLAG_RIGHT, [NORTH_EAST] = FLAG_UP | FLAG_RIGHT,
        [NORTH] = FLAG_UP,   [NORTH_WEST] = FLAG_UP | FLAG_LEFT,
        [WEST] = FLAG_LEFT,  [SOUTH_WEST] = FLAG_DOWN | FLAG_LEFT,
        [SOUTH] = FLAG_DOWN, [SOUTH_EAST] = FLAG_DOWN | FLAG_RIGHT};
    return flags[heading];
}

#endif
