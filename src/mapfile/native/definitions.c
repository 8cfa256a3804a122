#include "mapfile/native/definitions.h"

#include "base/text.h"
#include "level/inheritance.h"
#include "mapfile/native/kind_text.h"
#include "mapfile/native/tokenizer.h"

#include <assert.h>
#include <string.h>

#define SET_ERROR_AT(tokenizer, location, ...)                                 \
    error_set_at(&(tokenizer)->builder->line_reader, location, __VA_ARGS__)

static bool check_name_is_free(const struct tokenizer *tokenizer,
                               const char *name)
{
    /* Reserved words: valid values wherever a kind name is accepted. */
    static const char *const reserved_names[] = {
        "all",    "none",   "player",  "enemy",  "prey",
        "unseen", "hunger", "restart", "burnout"};

    for (int i = 0; i < COUNT_OF(reserved_names); i++)
        if (strcmp(reserved_names[i], name) == 0)
            return TOKENIZER_SET_ERROR(tokenizer, "the name '%s' is reserved",
                                       name);
    const struct definition_list *list = &tokenizer->definitions;
    for (int i = 0; i < list->count; i++)
        if (strcmp(list->lines[i].name, name) == 0)
            return TOKENIZER_SET_ERROR(tokenizer,
                                       "'%s' is already defined on line %d",
                                       name, list->lines[i].line.number);
    return true;
}

/* Reads NAME=VALUE and leaves VALUE in tokenizer->token. */
static bool read_attribute(struct tokenizer *tokenizer,
                           enum kind_category category,
                           enum kind_attribute *attribute)
{
    char names[256] = "";
    for (*attribute = 0; *attribute < KIND_ATTRIBUTE_COUNT; ++*attribute) {
        const struct kind_attribute_schema *schema =
            &kind_attribute_schemas[*attribute];
        const size_t length = strlen(schema->name);
        if (!mask_has(schema->categories, category))
            continue;
        text_append(names, sizeof names, "%s%s", *names ? ", " : "",
                    schema->name);
        if (strncmp(tokenizer->remainder, schema->name, length) != 0 ||
            tokenizer->remainder[length] != '=')
            continue;
        tokenizer->remainder += length + 1;
        if (*attribute == KIND_ABOUT && *tokenizer->remainder == '"')
            return tokenizer_read_quoted(tokenizer);
        tokenizer_read_token(tokenizer);
        return true;
    }
    tokenizer_read_token(tokenizer);
    return tokenizer_set_attribute_error(tokenizer, names);
}

bool directive_parse_definition(struct tokenizer *tokenizer)
{
    struct definition_list *list = &tokenizer->definitions;
    struct definition_line entry = {.line = tokenizer->line,
                                    .kind.category =
                                        strcmp(tokenizer->token, "tile") == 0
                                            ? CATEGORY_TILE
                                            : CATEGORY_SPECIES};
    if (!tokenizer_read_name(tokenizer,
                             category_schemas[entry.kind.category].keyword) ||
        !check_name_is_free(tokenizer, tokenizer->token))
        return false;
    if (list->count == COUNT_OF(list->lines))
        return TOKENIZER_SET_ERROR(
            tokenizer,
            "'%s' exceeds the limit of %d new species and %d new tiles",
            tokenizer->token, DEFINED_SPECIES_MAX, DEFINED_TILE_MAX);
    snprintf(entry.name, sizeof entry.name, "%s", tokenizer->token);
    entry.name_location = tokenizer_get_location(tokenizer);
    while (*tokenizer->remainder) {
        enum kind_attribute attribute;
        if (!read_attribute(tokenizer, entry.kind.category, &attribute))
            return false;
        if (entry.value_locations[attribute].line)
            return TOKENIZER_SET_ERROR(
                tokenizer, "duplicate attribute %s='%.60s'",
                kind_attribute_schemas[attribute].name, tokenizer->token);
        entry.value_locations[attribute] = tokenizer_get_location(tokenizer);
        entry.has_glyph |= attribute == KIND_GLYPH;
        entry.is_own_parent |=
            attribute == KIND_LIKE && strcmp(tokenizer->token, entry.name) == 0;
    }
    list->lines[list->count++] = entry;
    return true;
}

/* Returns the kind called `name`; its index is -1 if there is none. */
static struct kind find_kind(const struct ruleset *rules, const char *name)
{
    const int species = ruleset_find_species(rules, name);
    return species >= 0
               ? (struct kind){CATEGORY_SPECIES, species}
               : (struct kind){CATEGORY_TILE, ruleset_find_tile(rules, name)};
}

/* Renames the built-in kind called entry->name to builtin-NAME, if `entry`
 * defines a new kind. The file may predate that built-in kind. */
static void rename_shadowed_builtin(struct ruleset *rules,
                                    const struct definition_line *entry)
{
    const struct kind builtin = find_kind(rules, entry->name);
    if (builtin.index < 0 || !kind_is_displaceable(builtin) ||
        !entry->has_glyph || entry->is_own_parent)
        return;
    char name[KIND_NAME_SIZE];
    snprintf(name, sizeof name, "builtin-%.12s", entry->name);
    kind_set_name(rules, builtin, name);
}

/* Sets entry->kind to the built-in kind of that name, or to a new one. */
static bool assign_index(struct tokenizer *tokenizer,
                         struct definition_line *entry)
{
    struct ruleset *rules = tokenizer->builder->rules;
    const enum kind_category category = entry->kind.category;
    const struct category_schema *schema = &category_schemas[category];
    entry->kind = find_kind(rules, entry->name);
    if (entry->kind.index >= 0)
        return entry->kind.category == category ||
               SET_ERROR_AT(tokenizer, entry->name_location,
                            "the name '%s' is in use by a built-in %s",
                            entry->name,
                            category_schemas[entry->kind.category].keyword);
    if (!entry->has_glyph) {
        char names[1024] = "";
        kind_append_names(rules, category, BIT(schema->builtin_count) - 1, ", ",
                          names, sizeof names);
        return SET_ERROR_AT(
            tokenizer, entry->name_location,
            "the new %s '%s' needs a glyph attribute; built-in names are: %s",
            schema->keyword, entry->name, names);
    }
    if (kind_get_count(rules, category) - schema->builtin_count ==
        schema->max_defined_count)
        return SET_ERROR_AT(tokenizer, entry->name_location,
                            "'%s' exceeds the limit of %d new %s definitions",
                            entry->name, schema->max_defined_count,
                            schema->keyword);
    entry->kind = kind_append(rules, category, entry->name);
    return true;
}

static bool parse_attributes(struct tokenizer *tokenizer,
                             const struct definition_line *entry)
{
    if (!tokenizer_start_line(tokenizer, entry->line))
        return false;
    tokenizer_read_token(tokenizer);
    while (*tokenizer->remainder) {
        enum kind_attribute attribute;
        struct error cause;
        if (!read_attribute(tokenizer, entry->kind.category, &attribute))
            return false;
        if (!kind_parse_attribute(tokenizer->builder->rules, entry->kind,
                                  attribute, tokenizer->token, &cause))
            return TOKENIZER_SET_ERROR(tokenizer, "%s", cause.message);
    }
    return true;
}

static bool check_acyclic(const struct tokenizer *tokenizer,
                          const struct definition_line *entry)
{
    const struct ruleset *rules = tokenizer->builder->rules;
    if (!inheritance_has_cycle(rules, entry->kind))
        return true;
    char cycle[1024] = "";
    struct kind kind = entry->kind;
    do {
        kind.index = kind_get_parent(rules, kind);
        text_append(cycle, sizeof cycle, " -> %s", kind_get_name(rules, kind));
    } while (kind.index != entry->kind.index);
    return SET_ERROR_AT(tokenizer, entry->value_locations[KIND_LIKE],
                        "like forms a cycle: %s%s", entry->name, cycle);
}

/* Returns a kind other than `excluded` with `glyph`; its index is -1 if there
 * is none. */
static struct kind find_glyph_owner(const struct ruleset *rules, char glyph,
                                    struct kind excluded)
{
    for (struct kind kind = {}; kind.category < CATEGORY_COUNT; kind.category++)
        for (kind.index = 0; kind.index < kind_get_count(rules, kind.category);
             kind.index++)
            if (*(const char *)kind_get_field(rules, kind, KIND_GLYPH) ==
                    glyph &&
                (kind.category != excluded.category ||
                 kind.index != excluded.index))
                return kind;
    return (struct kind){.index = -1};
}

/* Writes the valid glyphs that no kind has to `glyphs`. */
static void list_free_glyphs(const struct ruleset *rules, char glyphs['~'])
{
    for (int glyph = '!'; glyph <= '~'; glyph++)
        if (is_valid_kind_glyph((char)glyph) &&
            find_glyph_owner(rules, (char)glyph, (struct kind){.index = -1})
                    .index < 0)
            *glyphs++ = (char)glyph;
    *glyphs = '\0';
}

/* Assigns a free glyph to a built-in kind that has the glyph of `entry`, since
 * the file may predate that kind. The new glyph is marked as declared, so that
 * it is written. Reports any other conflict. */
static bool reserve_glyph(const struct tokenizer *tokenizer,
                          const struct definition_line *entry)
{
    struct ruleset *rules = tokenizer->builder->rules;
    const char glyph =
        *(const char *)kind_get_field(rules, entry->kind, KIND_GLYPH);
    struct kind owner;
    while (entry->has_glyph &&
           (owner = find_glyph_owner(rules, glyph, entry->kind)).index >= 0) {
        char free_glyphs['~'];
        list_free_glyphs(rules, free_glyphs);
        if (!kind_is_displaceable(owner) ||
            kind_has_attribute(rules, owner, KIND_GLYPH) || !*free_glyphs)
            return SET_ERROR_AT(
                tokenizer, entry->value_locations[KIND_GLYPH],
                "glyph='%c' is in use by the %s '%s'; expected one of: %s",
                glyph, category_schemas[owner.category].keyword,
                kind_get_name(rules, owner), free_glyphs);
        *(char *)kind_get_mutable_field(rules, owner, KIND_GLYPH) =
            *free_glyphs;
        struct kind_definition *definition =
            &rules->definitions[owner.category][owner.index];
        definition->declared_attributes |= BIT(KIND_GLYPH) | BIT(KIND_LIKE);
        definition->parent = (uint8_t)owner.index;
    }
    return true;
}

/* Validates the mind attribute of `entry`. In saved state, an unregistered mind
 * becomes FALLBACK_MIND_NAME. */
static bool check_mind(struct tokenizer *tokenizer,
                       const struct definition_line *entry)
{
    struct level_builder *builder = tokenizer->builder;
    const struct mind_registry *registry = builder->request->registry;
    if (!kind_has_attribute(builder->rules, entry->kind, KIND_MIND))
        return true;
    char *name = builder->rules->species[entry->kind.index].default_mind;
    const int mind = minds_find(registry, builder->rules, name);
    if (mind >= 0) {
        builder_record_used_mind(builder->report, mind);
        return true;
    }
    if (tokenizer_allow_missing_mind(tokenizer, name)) {
        memcpy(name, FALLBACK_MIND_NAME, sizeof FALLBACK_MIND_NAME);
        return true;
    }
    struct error cause;
    set_unknown_mind_error(&cause, name, registry, builder->rules);
    return SET_ERROR_AT(tokenizer, entry->value_locations[KIND_MIND], "%s",
                        cause.message);
}

static bool apply_definitions(struct tokenizer *tokenizer)
{
    struct definition_list *list = &tokenizer->definitions;
    struct ruleset *rules = tokenizer->builder->rules;
    const int count = list->count;
    assert(count >= 0 && count <= COUNT_OF(list->lines));
    if (!count)
        return true;
    bool ok = true;
    for (int i = 0; i < count; i++)
        rename_shadowed_builtin(rules, &list->lines[i]);
    for (int i = 0; ok && i < count; i++)
        ok = assign_index(tokenizer, &list->lines[i]);
    for (int i = 0; ok && i < count; i++)
        ok = parse_attributes(tokenizer, &list->lines[i]) &&
             check_mind(tokenizer, &list->lines[i]);
    for (int i = 0; ok && i < count; i++)
        ok = check_acyclic(tokenizer, &list->lines[i]);
    /* In reverse, so that a conflict is reported at the later line. */
    for (int i = 0; ok && i < count; i++)
        ok = reserve_glyph(tokenizer, &list->lines[count - 1 - i]);
    if (!ok)
        return false;
    inheritance_resolve(rules);
    struct error cause;
    return ruleset_finalize(rules, &cause) ||
           SET_ERROR_AT(tokenizer, list->lines[0].name_location, "%s",
                        cause.message);
}

bool definitions_resolve(struct tokenizer *tokenizer)
{
    return apply_definitions(tokenizer) &&
           builder_resolve_options(tokenizer->builder);
}

bool definitions_check_dungeon(const struct tokenizer *tokenizer,
                               bool allows_builtin_species)
{
    for (int i = 0; i < tokenizer->definitions.count; i++) {
        const struct definition_line *line = &tokenizer->definitions.lines[i];
        if (!allows_builtin_species ||
            line->kind.category != CATEGORY_SPECIES ||
            !kind_is_builtin(line->kind))
            return SET_ERROR_AT(
                tokenizer, line_get_location(line->line, 0),
                "directive '%s' cannot be combined with a dungeon level",
                category_schemas[line->kind.category].keyword);
    }
    return true;
}

/* Returns true if each character of `text` is a tile glyph or, unless
 * `requires_tiles`, a species glyph. */
static bool is_valid_row(const struct ruleset *rules, const char *text,
                         bool requires_tiles)
{
    for (; *text; text++)
        if (ruleset_find_tile_by_glyph(rules, *text) < 0 &&
            (requires_tiles || ruleset_find_species_by_glyph(rules, *text) < 0))
            return false;
    return true;
}

bool definitions_check_level(const struct tokenizer *tokenizer)
{
    /* Only "end" closes the grid; the others also close remembered tiles. */
    static const char *const keywords[] = {"end", "grid", "remembered"};
    const struct level *level = tokenizer->builder->level;
    for (int i = 0; tokenizer->definitions.count && i < COUNT_OF(keywords); i++)
        if ((size_t)level->world.tiles.width == strlen(keywords[i]) &&
            is_valid_row(&level->world.rules, keywords[i], i > 0))
            return SET_ERROR_AT(tokenizer,
                                tokenizer->definitions.lines[0].name_location,
                                "with these glyphs, a row of width %d could "
                                "spell the keyword '%s' "
                                "in a save; change a glyph or the width",
                                level->world.tiles.width, keywords[i]);
    return !level_is_dungeon(level) ||
           definitions_check_dungeon(tokenizer, true);
}
