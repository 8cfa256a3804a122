/* Uniform access to the species and tiles of a ruleset, and the schema of the
 * attributes that define them. */
#ifndef LEVEL_KINDS_H
#define LEVEL_KINDS_H

#include "world/ruleset.h"

#include <stddef.h>

/* The limits on a file's new kinds, independent of the built-in counts. */
constexpr int DEFINED_SPECIES_MAX = 16;
constexpr int DEFINED_TILE_MAX = 32;
static_assert(SPECIES_BUILTIN_COUNT + DEFINED_SPECIES_MAX <= SPECIES_MAX);
static_assert(TILE_BUILTIN_COUNT + DEFINED_TILE_MAX <= TILE_MAX);

constexpr int NO_PARENT = -1;

/* The default mind of a new species without `mind` or `like` attributes. */
constexpr char FALLBACK_MIND_NAME[] = "wander";

struct kind {
    enum kind_category category;
    int index;
};

extern const struct category_schema {
    const char *keyword;
    int builtin_count, max_defined_count;
    /* The number of built-in kinds in release 1.0. A file's kinds may reuse the
     * names and glyphs of later ones. */
    int reserved_count;
} category_schemas[CATEGORY_COUNT];

extern const struct kind_attribute_schema {
    const char *name;
    unsigned categories; /* bit N: valid for enum kind_category N */
    /* The field in struct species and in struct tile. The size is 0 if the
     * value is in struct kind_definition. */
    size_t offsets[CATEGORY_COUNT], size;
    int min, max; /* integer range; `max` is 0 for other types */
    const char *const *value_names; /* indexed by value, or nullptr */
} kind_attribute_schemas[KIND_ATTRIBUTE_COUNT];

/* Returns the category of the kinds that a list attribute of `owner` names. */
static inline enum kind_category
get_list_category(enum kind_category owner, enum kind_attribute attribute)
{
    return owner == CATEGORY_SPECIES && attribute == KIND_PASSABLE
               ? CATEGORY_TILE
               : CATEGORY_SPECIES;
}

int kind_get_count(const struct ruleset *rules, enum kind_category category);
const char *kind_get_name(const struct ruleset *rules, struct kind kind);

/* Returns the index of the kind called `name` in `category`, or -1. */
int kind_find_by_name(const struct ruleset *rules, enum kind_category category,
                      const char *name);

/* Returns the index of the kind that `kind` inherits from, or NO_PARENT. */
int kind_get_parent(const struct ruleset *rules, struct kind kind);

/* Each returns the field of `attribute`, whose schema has a nonzero size. */
const void *kind_get_field(const struct ruleset *rules, struct kind kind,
                           enum kind_attribute attribute);
void *kind_get_mutable_field(struct ruleset *rules, struct kind kind,
                             enum kind_attribute attribute);

static inline bool kind_is_builtin(struct kind kind)
{
    return kind.index < category_schemas[kind.category].builtin_count;
}

/* Returns true for a built-in kind that was added after release 1.0. */
static inline bool kind_is_displaceable(struct kind kind)
{
    return kind_is_builtin(kind) &&
           kind.index >= category_schemas[kind.category].reserved_count;
}

static inline bool kind_has_attribute(const struct ruleset *rules,
                                      struct kind kind,
                                      enum kind_attribute attribute)
{
    return definition_has_attribute(
        &rules->definitions[kind.category][kind.index], attribute);
}

/* Sets the name of `kind`, and a tile's display name. */
void kind_set_name(struct ruleset *rules, struct kind kind, const char *name);

/* Appends a kind with default values. The category must be below its limit. */
struct kind kind_append(struct ruleset *rules, enum kind_category category,
                        const char *name);

/* Appends the names of the kinds in `mask` to `text`, a buffer of `size`
 * bytes. */
void kind_append_names(const struct ruleset *rules, enum kind_category category,
                       uint64_t mask, const char *separator, char *text,
                       size_t size);

#endif
