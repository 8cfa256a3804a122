/* The recording format.
 *
 * A recording is the line "bodyhop recording 2", a line of mind names in index
 * order, and a sequence of chunks. A chunk is a kind byte, the body size and
 * the body. Integers are unsigned LEB128 varints.
 *
 * Every later version must read this one, so only append to the enums below and
 * to those of tiles, species, states, events and outcomes. */
#ifndef RECORDING_FORMAT_H
#define RECORDING_FORMAT_H

#include "level/level.h"

#define RECORDING_MAGIC "bodyhop recording "

constexpr int RECORDING_VERSION = 2; /* version 1 has no edits or notes */
constexpr int VARINT_MAX_SIZE = 5;

/* Returns the number of bytes written to `bytes`. */
static inline int encode_varint(uint8_t *bytes, uint32_t value)
{
    int size = 0;
    for (; value > 0x7f; value >>= 7)
        bytes[size++] = (uint8_t)(value | 0x80);
    bytes[size++] = (uint8_t)value;
    return size;
}

enum chunk_kind {
    CHUNK_WORLD = 'W',    /* world file: initial state, or an edit */
    CHUNK_LEVEL = 'L',    /* world file: a tick that changed level */
    CHUNK_TICK = 'T',     /* items: the changes of one tick */
    CHUNK_EDIT = 'D',     /* items: the changes of one edit; no tick elapses */
    CHUNK_KEYFRAME = 'K', /* world file: a seek target; no change */
    /* A mind index, then the UTF-8 note of that bot. A world chunk clears all
     * notes. */
    CHUNK_NOTE = 'N',
    CHUNK_END = 'E' /* empty; absent if truncated */
};

static inline bool is_tick_chunk(int kind)
{
    return kind == CHUNK_TICK || kind == CHUNK_LEVEL;
}

static inline bool is_world_chunk(int kind)
{
    return kind == CHUNK_WORLD || kind == CHUNK_LEVEL || kind == CHUNK_KEYFRAME;
}

static inline bool is_delta_chunk(int kind)
{
    return kind == CHUNK_TICK || kind == CHUNK_EDIT;
}

/* An item is a kind byte followed by varints. */
enum item_kind {
    /* The previous cell id (0 for a new actor), a mask of actor fields (0 for a
     * removal), and the values of those fields. All actor items of a tick apply
     * simultaneously. */
    ITEM_ACTOR = 'a',
    ITEM_TILE = 't', /* cell id, tile kind */
    ITEM_BOLT = 'b', /* Cell id, heading, species. Each tick lists all bolts. */
    ITEM_EVENT = 'e',      /* cell id, kind, subject, object, player numbers */
    ITEM_GAME_FIELD = 'f', /* field code, value */
    /* The player index for the following game fields; initially 0. */
    ITEM_PLAYER = 'p'
};

/* The mask of the first seven fields fits in a one-byte varint. */
enum actor_field {
    ACTOR_FIELD_CELL,
    ACTOR_FIELD_FLAGS,
    ACTOR_FIELD_FACING,
    ACTOR_FIELD_HEALTH,
    ACTOR_FIELD_STATE,
    ACTOR_FIELD_SPECIES,
    ACTOR_FIELD_MIND,
    ACTOR_FIELD_ID,
    /* A new actor omits each of the following fields whose value is 0. */
    ACTOR_FIELD_ALLY_OF, /* a player number; 0 for a player's body */
    ACTOR_FIELD_COUNT
};

/* A game field is the position of a player's body, or a recorded attribute.
 * Level-wide attributes are stored as fields of player 0. */
constexpr int GAME_FIELD_BODY = 0;
constexpr int GAME_FIELD_WORN = 8; /* a mask of species */
constexpr int GAME_FIELD_COUNT = 32;

/* A kind that a world file defines has a code that is independent of the number
 * of built-in kinds, which later versions increase. Species codes 16 to 18 are
 * SPECIES_NONE and the causes. */
constexpr uint32_t SPECIES_CODE_NONE = 16; /* also CAUSE_STARVED */
constexpr uint32_t SPECIES_CODE_FIRST_DEFINED = 19;
constexpr uint32_t SPECIES_CODE_BURNOUT = 127; /* later causes follow it */
static_assert(SPECIES_CODE_FIRST_DEFINED + SPECIES_MAX <= SPECIES_CODE_BURNOUT);
constexpr uint32_t TILE_CODE_FIRST_DEFINED = 64;
static_assert(SPECIES_BUILTIN_COUNT <= SPECIES_CODE_NONE);

/* Returns the code of a species index, SPECIES_NONE or a cause. */
static inline uint32_t encode_species(int species)
{
    if (species >= CAUSE_BURNOUT)
        return SPECIES_CODE_BURNOUT + (uint32_t)(species - CAUSE_BURNOUT);
    if (species < SPECIES_BUILTIN_COUNT)
        return (uint32_t)species;
    return species >= SPECIES_NONE
               ? SPECIES_CODE_NONE + (uint32_t)(species - SPECIES_NONE)
               : SPECIES_CODE_FIRST_DEFINED +
                     (uint32_t)(species - SPECIES_BUILTIN_COUNT);
}

static inline uint32_t encode_tile_kind(int kind)
{
    return kind < TILE_BUILTIN_COUNT
               ? (uint32_t)kind
               : TILE_CODE_FIRST_DEFINED +
                     (uint32_t)(kind - TILE_BUILTIN_COUNT);
}

/* Returns the index below `count` that `code` names, or -1. */
static inline int decode_kind(uint32_t code, uint32_t first_defined_code,
                              int builtin_count, int count)
{
    if (code < (uint32_t)builtin_count)
        return (int)code;
    const uint32_t ordinal = code - first_defined_code;
    return ordinal < (uint32_t)(count - builtin_count)
               ? builtin_count + (int)ordinal
               : -1;
}

/* The inverse of encode_species(). Returns -1 for a code that is not reserved
 * and names no species below `count`. */
static inline int decode_species(uint32_t code, int count)
{
    if (code - SPECIES_CODE_BURNOUT <= CAUSE_MAX - CAUSE_BURNOUT)
        return CAUSE_BURNOUT + (int)(code - SPECIES_CODE_BURNOUT);
    if (code >= SPECIES_CODE_NONE && code < SPECIES_CODE_FIRST_DEFINED)
        return SPECIES_NONE + (int)(code - SPECIES_CODE_NONE);
    return decode_kind(code, SPECIES_CODE_FIRST_DEFINED, SPECIES_BUILTIN_COUNT,
                       count);
}

/* In a recorded mask of species, the defined ones start at bit 16. */
static inline uint32_t encode_species_mask(uint64_t mask)
{
    return (uint32_t)((mask & (BIT(SPECIES_BUILTIN_COUNT) - 1)) |
                      mask >> SPECIES_BUILTIN_COUNT << SPECIES_CODE_NONE);
}

static inline uint64_t decode_species_mask(uint32_t code)
{
    return (code & (BIT(SPECIES_BUILTIN_COUNT) - 1)) |
           (uint64_t)code >> SPECIES_CODE_NONE << SPECIES_BUILTIN_COUNT;
}

struct actor_fields {
    uint32_t values[ACTOR_FIELD_COUNT];
};

struct game_fields {
    uint32_t values[PLAYER_MAX][GAME_FIELD_COUNT];
};

/* Returns the 1-based row-major index of `position`, or 0 if it is outside the
 * map. */
static inline uint32_t recording_get_cell_id(const struct world *world,
                                             struct point position)
{
    if (!grid_contains(&world->tiles, position))
        return 0;
    return (uint32_t)(position.y * world->tiles.width + position.x + 1);
}

/* Returns NO_POINT if `cell_id` is 0 or outside the map. */
static inline struct point
recording_get_cell_position(const struct world *world, uint32_t cell_id)
{
    const uint32_t width = (uint32_t)world->tiles.width;
    if (!cell_id || cell_id > width * (uint32_t)world->tiles.height)
        return NO_POINT;
    return point_make((int)((cell_id - 1) % width),
                      (int)((cell_id - 1) / width));
}

static inline struct actor_fields
recording_get_actor_fields(const struct world *world, const struct actor *actor)
{
    return (struct actor_fields){
        {[ACTOR_FIELD_CELL] = recording_get_cell_id(world, actor->position),
         [ACTOR_FIELD_FLAGS] = actor->flags,
         [ACTOR_FIELD_FACING] = actor->facing,
         [ACTOR_FIELD_HEALTH] = actor->health,
         [ACTOR_FIELD_STATE] = actor->state,
         [ACTOR_FIELD_SPECIES] = encode_species(actor->species),
         [ACTOR_FIELD_MIND] = actor->mind,
         [ACTOR_FIELD_ID] = actor->id,
         [ACTOR_FIELD_ALLY_OF] =
             world_is_player(world, actor) ? NO_PLAYER : actor->player_number}};
}

/* Packs the player numbers of an event. Version 1 has only the low two bits. */
static inline uint32_t encode_event_players(const struct event *event)
{
    const uint32_t subject = event->subject_player;
    const uint32_t object = event->object_player;
    return (subject > 0) + 2U * (object > 0) + 4 * (subject - (subject > 0)) +
           64 * (object - (object > 0));
}

static inline void decode_event_players(struct event *event, uint32_t code)
{
    event->subject_player =
        (uint8_t)(code & 1 ? 1 + (code >> 2 & 15) : NO_PLAYER);
    event->object_player =
        (uint8_t)(code & 2 ? 1 + (code >> 6 & 15) : NO_PLAYER);
}

#endif
