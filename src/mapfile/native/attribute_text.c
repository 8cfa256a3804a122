#include "mapfile/native/attribute_text.h"

#include "base/text.h"

#include <inttypes.h>
#include <string.h>
#include <sys/param.h>

bool parse_named_integer(const char *name, const char *text, int64_t min,
                         int64_t max, int64_t *value, struct error *error)
{
    return parse_int64(text, min, max, value) ||
           error_set(error,
                     "invalid %s='%.60s'; expected an integer from %" PRId64
                     " to %" PRId64,
                     name, text, min, max);
}

static bool parse_enum(const struct ruleset *rules,
                       const struct attribute *attribute, const char *text,
                       size_t size, int64_t *value, struct error *error)
{
    for (*value = 0; *value <= attribute->max; ++*value) {
        const char *name = attribute->get_name(rules, (int)*value);
        if (name && strncmp(name, text, size) == 0 && !name[size])
            return true;
    }
    error_set(error, "invalid %s='%.*s'; expected one of:", attribute->name,
              (int)size, text);
    for (int i = 0; i <= attribute->max; i++)
        if (attribute->get_name(rules, i))
            error_append(error, "%s %s", i ? "," : "",
                         attribute->get_name(rules, i));
    return false;
}

static bool parse_set(const struct ruleset *rules,
                      const struct attribute *attribute, const char *text,
                      int64_t *mask, struct error *error)
{
    while (*text) {
        const size_t size = strcspn(text, ",");
        int64_t value;
        if (!parse_enum(rules, attribute, text, size, &value, error))
            return false;
        *mask |= (int64_t)BIT(value);
        text += size + (text[size] == ',');
    }
    return true;
}

static bool parse_flags(const char *text, int64_t *flags, struct error *error)
{
    const int parsed_flags = parse_flag_letters(text, strlen(text));
    if (parsed_flags < 0)
        return error_set(error,
                         "invalid flags='%.60s'; expected letters from %s",
                         text, FLAG_LETTERS);
    *flags |= parsed_flags;
    return true;
}

static bool parse_value(const struct attribute *attribute, const char *text,
                        int64_t *value, const struct attribute_scope *scope,
                        struct error *error)
{
    const struct ruleset *rules = &scope->world->rules;
    const struct mind_registry *registry = scope->registry;
    int x;
    int y;
    switch (attribute->kind) {
    case ATTRIBUTE_POINT:
    case ATTRIBUTE_ACTOR:
        if (!parse_int_pair(text, INT16_MIN, INT16_MAX, &x, &y))
            return error_set(error, "invalid %s='%.60s'; expected X,Y",
                             attribute->name, text);
        *value = pack_point(point_make(x, y));
        return true;
    case ATTRIBUTE_SPECIES:
    case ATTRIBUTE_ENUM:
        return parse_enum(rules, attribute, text, strlen(text), value, error);
    case ATTRIBUTE_SET:
        return parse_set(rules, attribute, text, value, error);
    case ATTRIBUTE_FLAGS:
        return parse_flags(text, value, error);
    case ATTRIBUTE_MIND:
        *value = minds_find(registry, rules, text);
        if (*value >= 0)
            return true;
        *value = MIND_UNRESOLVED;
        return set_unknown_mind_error(error, text, registry, rules);
    default:
        return parse_named_integer(attribute->name, text, attribute->min,
                                   attribute->max, value, error);
    }
}

bool attribute_parse(const struct attribute *attribute, void *record,
                     const char *text, const struct attribute_scope *scope,
                     struct error *error)
{
    int64_t value = 0;
    const bool is_valid = parse_value(attribute, text, &value, scope, error);
    attribute_set_value(attribute, record, value, scope);
    return is_valid;
}

char *attributes_write_point(char *output, struct point position)
{
    output = format_int64(output, position.x);
    *output++ = ',';
    return format_int64(output, position.y);
}

static char *write_mask(char *output, const struct ruleset *rules,
                        const struct attribute *attribute, uint64_t mask)
{
    for (int bit = 0; mask >> bit; bit++)
        if (mask_has(mask, bit))
            output = stpcpy(stpcpy(output, attribute->get_name(rules, bit)),
                            mask >> bit > 1 ? "," : "");
    return output;
}

static char *write_value(char *output, const struct attribute *attribute,
                         int64_t value, const struct attribute_scope *scope)
{
    const struct ruleset *rules = &scope->world->rules;
    switch (attribute->kind) {
    case ATTRIBUTE_POINT:
    case ATTRIBUTE_ACTOR:
        return attributes_write_point(output, unpack_point(value));
    case ATTRIBUTE_ENUM:
    case ATTRIBUTE_SPECIES:
        return stpcpy(output, attribute->get_name(rules, (int)value));
    case ATTRIBUTE_MIND:
        return stpcpy(output, minds_get_name(scope->registry,
                                             &scope->world->rules, (int)value));
    case ATTRIBUTE_NUMBER:
        /* A counter saturates at the maximum that the parser accepts. */
        return format_int64(output, MIN(value, attribute->max));
    case ATTRIBUTE_FLAGS:
        return format_flag_letters(output, (unsigned)value);
    default:
        return write_mask(output, rules, attribute, (uint64_t)value);
    }
}

char *attribute_write(char *output, const struct attribute *attribute,
                      const void *record, const struct attribute_scope *scope)
{
    *output++ = ' ';
    output = stpcpy(output, attribute->name);
    *output++ = '=';
    return write_value(output, attribute,
                       attribute_get_value(attribute, record, scope), scope);
}

char *attributes_write(char *output, const struct attribute *attributes,
                       const void *record, const void *defaults,
                       const struct attribute_scope *scope)
{
    for (const struct attribute *row = attributes; row->name; row++)
        if (!defaults || attribute_get_value(row, record, scope) !=
                             attribute_get_value(row, defaults, scope))
            output = attribute_write(output, row, record, scope);
    return output;
}

uint64_t attributes_update_checksum(uint64_t checksum, const char *line,
                                    size_t size)
{
    constexpr uint64_t FACTOR = RANDOM_INCREMENT;
    const unsigned char *bytes = (const unsigned char *)line;
    /* Four steps of the loop below, with one dependent multiplication. */
    for (; size >= 4; size -= 4, bytes += 4)
        checksum = (checksum + bytes[0]) * (FACTOR * FACTOR * FACTOR * FACTOR) +
                   bytes[1] * (FACTOR * FACTOR * FACTOR) +
                   bytes[2] * (FACTOR * FACTOR) + bytes[3] * FACTOR;
    for (size_t i = 0; i < size; i++)
        checksum = (checksum + bytes[i]) * FACTOR;
    return random_mix(checksum + 1);
}
