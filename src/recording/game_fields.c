#include "recording/game_fields.h"

#include "level/attributes.h"

/* Returns the attribute whose field code is `code`, or nullptr. */
static const struct attribute *find_attribute(int code)
{
    for (const struct level_line *line = level_lines; line->keyword; line++)
        for (const struct attribute *attribute = line->attributes;
             attribute->name; attribute++)
            if (attribute->fact_code == code)
                return attribute;
    return nullptr;
}

static bool is_recorded(const struct attribute *attribute, int player_index)
{
    return attribute->fact_code && (attribute->is_of_player || !player_index);
}

static bool is_position(const struct attribute *attribute)
{
    return attribute->kind == ATTRIBUTE_POINT ||
           attribute->kind == ATTRIBUTE_ACTOR;
}

static uint32_t encode_value(const struct world *world,
                             const struct attribute *attribute, int64_t value)
{
    if (is_position(attribute))
        return recording_get_cell_id(world, unpack_point(value));
    if (attribute->fact_code == GAME_FIELD_WORN)
        return encode_species_mask((uint64_t)value);
    return attribute->kind == ATTRIBUTE_SPECIES ? encode_species((int)value)
                                                : (uint32_t)value;
}

static int64_t decode_value(const struct world *world,
                            const struct attribute *attribute, uint32_t value)
{
    if (is_position(attribute))
        return pack_point(recording_get_cell_position(world, value));
    if (attribute->fact_code == GAME_FIELD_WORN)
        return (int64_t)decode_species_mask(value);
    if (attribute->kind == ATTRIBUTE_SPECIES)
        return decode_species(value, world->rules.species_count);
    return attribute->min < 0 ? (int64_t)(int32_t)value : (int64_t)value;
}

void game_fields_capture(struct game_fields *fields, const struct level *level)
{
    const struct world *world = &level->world;
    for (int i = 0; i < game_fields_get_player_count(world); i++) {
        const struct attribute_scope scope = {.world = world,
                                              .player_index = i};
        for (const struct level_line *line = level_lines; line->keyword; line++)
            for (const struct attribute *attribute = line->attributes;
                 attribute->name; attribute++)
                if (is_recorded(attribute, i))
                    fields->values[i][attribute->fact_code] = encode_value(
                        world, attribute,
                        attribute_get_value(attribute, level, &scope));
    }
    for (int i = 0; i < game_fields_get_player_count(world); i++) {
        const struct actor *body = player_get_body(world, &world->players[i]);
        fields->values[i][GAME_FIELD_BODY] =
            body ? recording_get_cell_id(world, body->position) : 0;
    }
}

bool game_fields_decode_mind(const struct world *world, uint32_t *value,
                             const uint8_t *mind_indexes, int mind_count)
{
    if (*value >= (uint32_t)mind_count)
        return *value - FIRST_RULE_MIND <
               (uint32_t)world->rules.rule_table.mind_count;
    *value = mind_indexes[*value];
    return true;
}

bool game_fields_decode_value(const struct world *world, int code,
                              uint32_t *value, const uint8_t *mind_indexes,
                              int mind_count)
{
    if (code == GAME_FIELD_BODY)
        return true;
    const struct attribute *attribute = find_attribute(code);
    if (!attribute)
        return false;
    if (attribute->kind != ATTRIBUTE_MIND)
        return is_position(attribute) ||
               attribute_is_in_range(attribute, &world->rules,
                                     decode_value(world, attribute, *value));
    return game_fields_decode_mind(world, value, mind_indexes, mind_count);
}

void game_fields_apply(const struct game_fields *fields, struct level *level)
{
    struct world *world = &level->world;
    for (int i = 0; i < game_fields_get_player_count(world); i++) {
        const struct attribute_scope scope = {.world = world,
                                              .player_index = i};
        struct actor *body = world_get_actor_at(
            world, recording_get_cell_position(
                       world, fields->values[i][GAME_FIELD_BODY]));
        if (body && i < world->player_count && !world_is_player(world, body)) {
            body->player_number = (uint8_t)(i + 1);
            world->players[i].body = world_get_index(world, body);
        }
        for (const struct level_line *line = level_lines; line->keyword; line++)
            for (const struct attribute *attribute = line->attributes;
                 attribute->name; attribute++)
                if (is_recorded(attribute, i))
                    attribute_set_value(
                        attribute, level,
                        decode_value(world, attribute,
                                     fields->values[i][attribute->fact_code]),
                        &scope);
    }
}
