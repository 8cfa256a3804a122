/* Schema of the NAME=VALUE attributes of a world file, shared by the parser and
 * the writer. */
#ifndef LEVEL_ATTRIBUTES_H
#define LEVEL_ATTRIBUTES_H

#include "level/level.h"

enum attribute_kind {
    ATTRIBUTE_NUMBER,
    ATTRIBUTE_POINT,
    ATTRIBUTE_ENUM,    /* the name of a value in [min, max] */
    ATTRIBUTE_SPECIES, /* a name that may also be none, or a cause */
    ATTRIBUTE_ACTOR,   /* an actor index, written as its position */
    ATTRIBUTE_SET,     /* comma-separated names, stored as a mask */
    ATTRIBUTE_FLAGS,   /* one letter per input flag */
    ATTRIBUTE_MIND
};

/* Describes one field of a record. A table ends with a null name. */
struct attribute {
    const char *name;
    size_t offset, size;
    int64_t min, max;
    /* Returns the name of `value`, or nullptr if it has none. */
    const char *(*get_name)(const struct ruleset *rules, int value);
    enum attribute_kind kind;
    bool is_of_player; /* offset is within players[0] of a struct level */
    uint8_t fact_code; /* stable id in recordings; 0: not recorded */
};

/* The context that resolves the names and actor references in values. */
struct attribute_scope {
    const struct world *world;
    const struct mind_registry *registry; /* only for text conversion */
    int player_index; /* selects the player for is_of_player attributes */
};

/* Mind index of a name that is not in the registry. As a default value, it
 * forces the attribute to be written. */
constexpr int MIND_UNRESOLVED = UINT8_MAX;

/* An actor whose timers are relative to the current tick, as in a world file.
 */
struct actor_record {
    struct actor actor;
    int32_t cooldown_ticks, energy;
    struct point nest_position;
    struct trip trip;
};

extern const struct attribute actor_attributes[], nest_attributes[],
    bolt_attributes[], diet_attributes[], fixture_attributes[],
    mechanics_attributes[];

/* The offsets in these tables are relative to struct level. */
extern const struct attribute clock_attributes[], progress_attributes[],
    statistics_attributes[], spirit_attributes[], ecology_attributes[];

/* The directives that hold the state of the level and of the first player. The
 * table ends with a null keyword. Each further player has one spirit directive.
 */
extern const struct level_line {
    const char *keyword;
    const struct attribute *attributes;
} level_lines[];

constexpr int PLAYER_ATTRIBUTE_MAX = 48;

/* Fills `table` with the `is_of_player` attributes of all `level_lines`. */
void attributes_list_for_player(struct attribute table[PLAYER_ATTRIBUTE_MAX]);

/* Returns the world-file name of `cause`, a species or a CAUSE_ constant. */
const char *attributes_get_cause_name(const struct ruleset *rules, int cause);

/* Returns a distinct number for each point, and 0 for NO_POINT. */
static inline int64_t pack_point(struct point position)
{
    return (int64_t)(uint16_t)(position.y + 1) << 16 |
           (uint16_t)(position.x + 1);
}

static inline struct point unpack_point(int64_t value)
{
    return point_make((uint16_t)value - 1, (uint16_t)(value >> 16) - 1);
}

static inline int64_t pack_actor_position(const struct world *world, int index)
{
    return pack_point(index == NO_ACTOR ? NO_POINT
                                        : world->actors.items[index].position);
}

/* Returns the multibyte integer at `field`. A 32-bit field is signed if
 * `attribute->min` is negative. */
static inline int64_t attribute_load_integer(const struct attribute *attribute,
                                             const void *field)
{
    switch (attribute->size) {
    case sizeof(uint16_t):
        return *(const uint16_t *)field;
    case sizeof(uint32_t):
        return attribute->min < 0 ? (int64_t)*(const int32_t *)field
                                  : (int64_t)*(const uint32_t *)field;
    default:
        return *(const int64_t *)field;
    }
}

static inline size_t attribute_get_offset(const struct attribute *attribute,
                                          const struct attribute_scope *scope)
{
    return attribute->offset +
           (attribute->is_of_player
                ? (size_t)scope->player_index * sizeof(struct player)
                : 0);
}

/* Returns the value of `attribute` in `record`. Points and actor references are
 * encoded by pack_point(). */
static inline int64_t attribute_get_value(const struct attribute *attribute,
                                          const void *record,
                                          const struct attribute_scope *scope)
{
    const void *field =
        (const char *)record + attribute_get_offset(attribute, scope);
    if (attribute->size == sizeof(uint8_t))
        return *(const uint8_t *)field;
    if (attribute->kind == ATTRIBUTE_POINT)
        return pack_point(*(const struct point *)field);
    if (attribute->kind == ATTRIBUTE_ACTOR)
        return pack_actor_position(scope->world, *(const int *)field);
    return attribute_load_integer(attribute, field);
}

/* Stores `value`, encoded as by attribute_get_value(), in `record`. */
void attribute_set_value(const struct attribute *attribute, void *record,
                         int64_t value, const struct attribute_scope *scope);

/* Returns true if `value` is valid for a number, enum or set attribute. */
bool attribute_is_in_range(const struct attribute *attribute,
                           const struct ruleset *rules, int64_t value);

/* Returns a hash of the `attributes` of `record`. A value of 0 or NO_POINT
 * contributes 0, so appending an attribute with that default preserves existing
 * hashes. */
uint64_t attributes_hash_record(const struct attribute *attributes,
                                const void *record,
                                const struct attribute_scope *scope);

/* Returns attributes_hash_record() of the actor_record of `actor`. */
uint64_t attributes_hash_actor(const struct world *world,
                               const struct actor *actor);

/* Returns the mask of the rows of actor_attributes whose values differ between
 * `first` and `second`. */
uint64_t attributes_compare_actors(const struct actor_record *first,
                                   const struct actor_record *second);

/* Returns a copy of `actor` with its timers relative to `world->tick`. */
struct actor_record attributes_make_actor_record(const struct world *world,
                                                 const struct actor *actor);

/* Returns the values of the attributes that an actor directive omits. The id,
 * facing and energy are sentinels that no actor has. */
struct actor_record attributes_get_actor_defaults(const struct world *world,
                                                  int species,
                                                  struct point position);

/* The values of the attributes that a nest directive omits. */
extern const struct nest attributes_nest_defaults;

#endif
