#include "mapfile/native/kind_text.h"

#include "base/text.h"
#include "mapfile/native/attribute_text.h"
#include "world/mechanics/fixtures.h"

#include <string.h>

/* The tiles whose effect the rules select by index rather than by attribute. */
constexpr uint64_t UNIQUE_TILES =
    BIT(TILE_GEM) | BIT(TILE_EXIT) | BIT(TILE_NEST) | TILES_WITH_FIXTURE;

bool is_valid_kind_glyph(char glyph)
{
    /* A row that starts with ';' is a comment. */
    return glyph > ' ' && glyph <= '~' && glyph != ';' &&
           glyph != PLAYER_GLYPH && glyph != unseen_tile.glyph;
}

/* Maps an xterm-256 index to the closest hue of the 8-color palette. Grays
 * become white, which is visible on the default background. */
static uint8_t get_basic_color(int color)
{
    enum { WHITE = 7, CUBE_START = 16, GRAY_START = 232, CUBE_SIDE = 6 };
    int basic = color < CUBE_START ? color % (WHITE + 1) : 0;
    if (color >= CUBE_START && color < GRAY_START) {
        const int offset = color - CUBE_START;
        const int levels[] = {offset / (CUBE_SIDE * CUBE_SIDE),
                              offset / CUBE_SIDE % CUBE_SIDE,
                              offset % CUBE_SIDE};
        for (int i = 0; i < 3; i++)
            basic |= (2 * levels[i] > levels[(i + 1) % 3] &&
                      2 * levels[i] > levels[(i + 2) % 3])
                     << i;
    }
    return (uint8_t)(basic ? basic : WHITE);
}

static bool parse_integer(const struct kind_attribute_schema *schema,
                          const char *text, uint8_t *field, struct error *error)
{
    int64_t value;
    if (!parse_named_integer(schema->name, text, schema->min, schema->max,
                             &value, error))
        return false;
    *field = (uint8_t)value;
    return true;
}

static bool parse_enum(const struct kind_attribute_schema *schema,
                       const char *text, uint8_t *field, struct error *error)
{
    error_set(error, "invalid %s='%.60s'; expected one of: ", schema->name,
              text);
    for (int value = schema->min; value <= schema->max; value++) {
        if (strcmp(schema->value_names[value], text) == 0) {
            *field = (uint8_t)value;
            return true;
        }
        error_append(error, "%s%s", value > schema->min ? ", " : "",
                     schema->value_names[value]);
    }
    return false;
}

/* Returns the first built-in species whose act is `name`, or -1. */
static int find_species_with_act(const char *name)
{
    for (int index = 0; index < SPECIES_BUILTIN_COUNT; index++)
        if (strcmp(builtin_species[index].act.name, name) == 0)
            return index;
    return -1;
}

static bool parse_act(const char *text, struct act *act, struct error *error)
{
    const int species = find_species_with_act(text);
    if (species >= 0) {
        *act = builtin_species[species].act;
        return true;
    }
    error_set(error, "invalid act='%.60s'; expected one of: ", text);
    for (int index = 0; index < SPECIES_BUILTIN_COUNT; index++) {
        const char *name = builtin_species[index].act.name;
        if (find_species_with_act(name) == index)
            error_append(error, "%s%s", index ? ", " : "", name);
    }
    return false;
}

static bool parse_description(const char *text, char *description,
                              struct error *error)
{
    if (!*text || strlen(text) >= KIND_DESCRIPTION_SIZE)
        return error_set(error,
                         "invalid about length of %zu bytes; expected 1 to %d",
                         strlen(text), KIND_DESCRIPTION_SIZE - 1);
    if (strchr(text, '"'))
        return error_set(error, "invalid about='%.60s'; it cannot contain '\"'",
                         text);
    text_sanitize(description, KIND_DESCRIPTION_SIZE, text, true);
    return true;
}

static bool parse_parent(struct ruleset *rules, struct kind kind,
                         const char *text, struct error *error)
{
    const int parent = kind_find_by_name(rules, kind.category, text);
    const char *keyword = category_schemas[kind.category].keyword;
    if (parent < 0) {
        error_set(error,
                  "unknown %s in like='%.60s'; expected one of: ", keyword,
                  text);
        kind_append_names(rules, kind.category, ~BIT(kind.index), ", ",
                          error->message, sizeof error->message);
        return false;
    }
    if (kind_is_builtin(kind) && parent != kind.index)
        return error_set(error,
                         "invalid like='%s': the built-in %s '%s' cannot "
                         "inherit; define a %s with a new name and glyph",
                         text, keyword, kind_get_name(rules, kind), keyword);
    if (kind.category == CATEGORY_TILE && parent != kind.index &&
        mask_has(UNIQUE_TILES, parent))
        return error_set(error,
                         "invalid like='%s': a world has one kind of %s; "
                         "change it with 'tile %s glyph=... color=...'",
                         text, text, text);
    rules->definitions[kind.category][kind.index].parent = (uint8_t)parent;
    return true;
}

/* Parses "all", "none" or comma-separated names into `mask`. */
static bool parse_list(const struct ruleset *rules, enum kind_category category,
                       const char *attribute_name, const char *text,
                       uint64_t *mask, struct error *error)
{
    *mask = strcmp(text, "all") == 0 ? KINDS_ALL : 0;
    if (*mask || strcmp(text, "none") == 0)
        return true;
    for (;; text++) {
        char name[61];
        const size_t length = strcspn(text, ",");
        snprintf(name, sizeof name, "%.*s", (int)length, text);
        const int index = kind_find_by_name(rules, category, name);
        if (index < 0) {
            error_set(error,
                      "unknown %s '%s' in %s; expected all, none, or a "
                      "comma-separated list of: ",
                      category_schemas[category].keyword, name, attribute_name);
            kind_append_names(rules, category, KINDS_ALL, ", ", error->message,
                              sizeof error->message);
            return false;
        }
        *mask |= BIT(index);
        text += length;
        if (!*text)
            return true;
    }
}

/* Rejects a passable TILE_WALL, which is the map border, and a restriction of
 * TILES_PASSABLE_BY_ALL, which the rules may place under any actor. */
static bool parse_passable(struct ruleset *rules, struct kind kind,
                           const char *text, struct error *error)
{
    uint64_t *mask = &rules->definitions[kind.category][kind.index].passable;
    if (!parse_list(rules, get_list_category(kind.category, KIND_PASSABLE),
                    "passable", text, mask, error))
        return false;
    const bool is_tile = kind.category == CATEGORY_TILE;
    if (is_tile ? kind.index == TILE_WALL && *mask
                : *mask != KINDS_ALL && mask_has(*mask, TILE_WALL))
        return error_set(error,
                         "invalid passable='%.60s': no species can enter wall; "
                         "define a tile with like=wall",
                         text);
    return !is_tile || !mask_has(TILES_PASSABLE_BY_ALL, kind.index) ||
           *mask == KINDS_ALL ||
           error_set(error,
                     "invalid passable='%.60s'; expected all, because every "
                     "species can enter %s",
                     text, kind_get_name(rules, kind));
}

static bool parse_prey(struct ruleset *rules, struct kind kind,
                       const char *text, struct error *error)
{
    uint64_t *mask = &rules->definitions[kind.category][kind.index].prey;
    return parse_list(rules, CATEGORY_SPECIES, "prey", text, mask, error) &&
           (*mask == KINDS_ALL || !mask_has(*mask, kind.index) ||
            error_set(error, "invalid prey='%.60s': %s cannot be its own prey",
                      text, kind_get_name(rules, kind)));
}

bool kind_parse_attribute(struct ruleset *rules, struct kind kind,
                          enum kind_attribute attribute, const char *text,
                          struct error *error)
{
    const struct kind_attribute_schema *schema =
        &kind_attribute_schemas[attribute];
    rules->definitions[kind.category][kind.index].declared_attributes |=
        (uint32_t)BIT(attribute);
    if (attribute == KIND_LIKE)
        return parse_parent(rules, kind, text, error);
    if (attribute == KIND_PASSABLE)
        return parse_passable(rules, kind, text, error);
    if (attribute == KIND_PREY)
        return parse_prey(rules, kind, text, error);

    void *field = kind_get_mutable_field(rules, kind, attribute);
    switch (attribute) {
    case KIND_GLYPH:
        *(char *)field = *text;
        return (is_valid_kind_glyph(*text) && !text[1]) ||
               error_set(error,
                         "invalid glyph='%.60s'; expected one visible ASCII "
                         "character other than @, ? and ;",
                         text);
    case KIND_COLOR: {
        struct color *color = field;
        const bool ok = parse_integer(schema, text, &color->palette_256, error);
        color->palette_8 = get_basic_color(color->palette_256);
        return ok;
    }
    case KIND_ABOUT:
        return parse_description(text, field, error);
    case KIND_ACT:
        return parse_act(text, field, error);
    case KIND_MIND:
        snprintf(field, schema->size, "%s", text);
        return true;
    case KIND_OPAQUE:
        return parse_enum(schema, text, field, error) &&
               (kind.index != TILE_WALL || *(const bool *)field ||
                error_set(error, "invalid opaque='no': wall is always opaque; "
                                 "define a tile with like=wall"));
    default:
        return schema->value_names ? parse_enum(schema, text, field, error)
                                   : parse_integer(schema, text, field, error);
    }
}

static void append_list(const struct ruleset *rules,
                        enum kind_category category, uint64_t mask, char *line,
                        size_t size)
{
    if (!mask || mask == KINDS_ALL)
        text_append(line, size, "%s", mask ? "all" : "none");
    else
        kind_append_names(rules, category, mask, ",", line, size);
}

static void append_value(const struct ruleset *rules, struct kind kind,
                         enum kind_attribute attribute, char *line, size_t size)
{
    const struct kind_attribute_schema *schema =
        &kind_attribute_schemas[attribute];
    const struct kind_definition *definition =
        &rules->definitions[kind.category][kind.index];
    if (attribute == KIND_LIKE) {
        append_list(rules, kind.category, BIT(definition->parent), line, size);
        return;
    }
    if (!schema->size) {
        append_list(rules, get_list_category(kind.category, attribute),
                    attribute == KIND_PREY ? definition->prey
                                           : definition->passable,
                    line, size);
        return;
    }
    const void *field = kind_get_field(rules, kind, attribute);
    if (attribute == KIND_GLYPH)
        text_append(line, size, "%c", *(const char *)field);
    else if (attribute == KIND_ABOUT)
        text_append(line, size, "\"%s\"", (const char *)field);
    else if (attribute == KIND_MIND)
        text_append(line, size, "%s", (const char *)field);
    else if (attribute == KIND_ACT)
        text_append(line, size, "%s", ((const struct act *)field)->name);
    else if (schema->value_names)
        text_append(line, size, "%s",
                    schema->value_names[*(const uint8_t *)field]);
    else /* an integer, or a color, whose first member is palette_256 */
        text_append(line, size, "%d", *(const uint8_t *)field);
}

void kind_format_directive(const struct ruleset *rules, struct kind kind,
                           char *line, size_t size)
{
    snprintf(line, size, "%s %s", category_schemas[kind.category].keyword,
             kind_get_name(rules, kind));
    for (int attribute = 0; attribute < KIND_ATTRIBUTE_COUNT; attribute++)
        if (kind_has_attribute(rules, kind, attribute)) {
            text_append(line, size,
                        " %s=", kind_attribute_schemas[attribute].name);
            append_value(rules, kind, attribute, line, size);
        }
}
