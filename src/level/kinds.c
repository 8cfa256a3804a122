#include "level/kinds.h"

#include "base/text.h"
#include "grid/fov.h"

#include <assert.h>
#include <string.h>

const struct category_schema category_schemas[CATEGORY_COUNT] = {
    [CATEGORY_SPECIES] = {.keyword = "species",
                          .builtin_count = SPECIES_BUILTIN_COUNT,
                          .max_defined_count = DEFINED_SPECIES_MAX,
                          .reserved_count = MONSTER + 1},
    [CATEGORY_TILE] = {.keyword = "tile",
                       .builtin_count = TILE_BUILTIN_COUNT,
                       .max_defined_count = DEFINED_TILE_MAX,
                       .reserved_count = TILE_RUBBLE + 1}};

static const char *const boolean_names[] = {"no", "yes"};
static const char *const size_names[] = {
    [SIZE_SMALL] = "small", [SIZE_TALL] = "tall", [SIZE_HUGE] = "huge"};

constexpr unsigned ALL_CATEGORIES = BIT(CATEGORY_COUNT) - 1;

#define FIELD_SIZE(type, member) sizeof(((struct type *)0)->member)
#define SPECIES(member)                                                        \
    .categories = BIT(CATEGORY_SPECIES),                                       \
    .offsets = {offsetof(struct species, member)},                             \
    .size = FIELD_SIZE(species, member)
#define TILE(member)                                                           \
    .categories = BIT(CATEGORY_TILE),                                          \
    .offsets = {0, offsetof(struct tile, member)},                             \
    .size = FIELD_SIZE(tile, member)
#define COMMON(member)                                                         \
    .categories = ALL_CATEGORIES,                                              \
    .offsets = {offsetof(struct species, member),                              \
                offsetof(struct tile, member)},                                \
    .size = FIELD_SIZE(tile, member)
#define RANGE(low, high) .min = (low), .max = (high)

/* clang-format off */
const struct kind_attribute_schema kind_attribute_schemas[KIND_ATTRIBUTE_COUNT] = {
    [KIND_LIKE]       = {"like",       .categories = ALL_CATEGORIES},
    [KIND_GLYPH]      = {"glyph",      COMMON(glyph)},
    [KIND_COLOR]      = {"color",      COMMON(color),         RANGE(0, UINT8_MAX)},
    [KIND_HEALTH]     = {"health",     SPECIES(max_health),   RANGE(1, UINT8_MAX)},
    [KIND_MOVE_TICKS] = {"move-ticks", SPECIES(move_ticks),   RANGE(1, UINT8_MAX)},
    [KIND_DAMAGE]     = {"damage",     SPECIES(melee_damage), RANGE(0, UINT8_MAX)},
    [KIND_ARMOR]      = {"armor",      SPECIES(armor),        RANGE(0, UINT8_MAX)},
    [KIND_SIGHT]      = {"sight",      SPECIES(sight_radius), RANGE(1, FOV_MAX_RADIUS)},
    [KIND_SIZE]       = {"size",       SPECIES(size),         RANGE(SIZE_SMALL, SIZE_HUGE), .value_names = size_names},
    [KIND_STRONG]     = {"strong",     SPECIES(is_strong),    RANGE(0, 1), .value_names = boolean_names},
    [KIND_ACT]        = {"act",        SPECIES(act)},
    [KIND_OPAQUE]     = {"opaque",     TILE(is_opaque),       RANGE(0, 1), .value_names = boolean_names},
    [KIND_PASSABLE]   = {"passable",   .categories = ALL_CATEGORIES},
    [KIND_PREY]       = {"prey",       .categories = BIT(CATEGORY_SPECIES)},
    [KIND_MIND]       = {"mind",       SPECIES(default_mind)},
    [KIND_ABOUT]      = {"about",      COMMON(description)},
};
/* clang-format on */

int kind_get_count(const struct ruleset *rules, enum kind_category category)
{
    return category == CATEGORY_SPECIES ? rules->species_count
                                        : rules->tile_count;
}

const char *kind_get_name(const struct ruleset *rules, struct kind kind)
{
    return kind.category == CATEGORY_SPECIES ? rules->species[kind.index].name
                                             : rules->tiles[kind.index].name;
}

int kind_find_by_name(const struct ruleset *rules, enum kind_category category,
                      const char *name)
{
    return category == CATEGORY_SPECIES ? ruleset_find_species(rules, name)
                                        : ruleset_find_tile(rules, name);
}

int kind_get_parent(const struct ruleset *rules, struct kind kind)
{
    if (kind_is_builtin(kind))
        return NO_PARENT;
    if (kind_has_attribute(rules, kind, KIND_LIKE))
        return rules->definitions[kind.category][kind.index].parent;
    return kind.category == CATEGORY_TILE ? TILE_FLOOR : NO_PARENT;
}

static size_t get_field_offset(struct kind kind, enum kind_attribute attribute)
{
    const struct kind_attribute_schema *schema =
        &kind_attribute_schemas[attribute];
    assert(schema->size && mask_has(schema->categories, kind.category));
    const size_t index = (size_t)kind.index;
    return schema->offsets[kind.category] +
           (kind.category == CATEGORY_SPECIES
                ? offsetof(struct ruleset, species) +
                      index * sizeof(struct species)
                : offsetof(struct ruleset, tiles) +
                      index * sizeof(struct tile));
}

const void *kind_get_field(const struct ruleset *rules, struct kind kind,
                           enum kind_attribute attribute)
{
    return (const char *)rules + get_field_offset(kind, attribute);
}

void *kind_get_mutable_field(struct ruleset *rules, struct kind kind,
                             enum kind_attribute attribute)
{
    return (char *)rules + get_field_offset(kind, attribute);
}

void kind_set_name(struct ruleset *rules, struct kind kind, const char *name)
{
    if (kind.category == CATEGORY_SPECIES) {
        snprintf(rules->species[kind.index].name, KIND_NAME_SIZE, "%s", name);
        return;
    }
    snprintf(rules->tiles[kind.index].name, KIND_NAME_SIZE, "%s", name);
    snprintf(rules->tiles[kind.index].display_name, KIND_NAME_SIZE, "%s", name);
}

struct kind kind_append(struct ruleset *rules, enum kind_category category,
                        const char *name)
{
    const struct kind kind = {category, kind_get_count(rules, category)};
    assert(kind.index < category_schemas[category].builtin_count +
                            category_schemas[category].max_defined_count);
    if (category == CATEGORY_SPECIES) {
        struct species *species = &rules->species[rules->species_count++];
        *species = builtin_species[HUMAN];
        memcpy(species->default_mind, FALLBACK_MIND_NAME,
               sizeof FALLBACK_MIND_NAME);
    } else {
        rules->tiles[rules->tile_count++] = builtin_tiles[TILE_FLOOR];
    }
    kind_set_name(rules, kind, name);
    return kind;
}

void kind_append_names(const struct ruleset *rules, enum kind_category category,
                       uint64_t mask, const char *separator, char *text,
                       size_t size)
{
    for (int index = 0; index < kind_get_count(rules, category); index++)
        if (mask_has(mask, index))
            text_append(text, size, "%s%s",
                        mask & (BIT(index) - 1) ? separator : "",
                        kind_get_name(rules, (struct kind){category, index}));
}
