#include "bot/rules_json.h"

#include "level/kinds.h"

static void write_kind_names(struct json_writer *json, const char *key,
                             const struct ruleset *rules,
                             enum kind_category category, uint64_t mask)
{
    json_begin_array(json, key);
    for (int index = 0; index < kind_get_count(rules, category); index++)
        if (mask_has(mask, index))
            json_write_string(
                json, nullptr,
                kind_get_name(rules, (struct kind){category, index}));
    json_end_array(json);
}

/* Writes `attribute` under its name in bodyhop(5). */
static void write_attribute(struct json_writer *json,
                            const struct ruleset *rules, struct kind kind,
                            enum kind_attribute attribute)
{
    const struct kind_attribute_schema *schema =
        &kind_attribute_schemas[attribute];
    const char *key = schema->name;
    const uint8_t *field =
        schema->size ? kind_get_field(rules, kind, attribute) : nullptr;
    const int parent = kind_get_parent(rules, kind);
    if (attribute == KIND_LIKE)
        json_write_string(
            json, key,
            parent == NO_PARENT
                ? nullptr
                : kind_get_name(rules, (struct kind){kind.category, parent}));
    else if (attribute == KIND_PREY)
        write_kind_names(json, key, rules, CATEGORY_SPECIES,
                         rules->species[kind.index].prey_mask);
    else if (!field)
        write_kind_names(json, key, rules,
                         get_list_category(kind.category, attribute),
                         kind.category == CATEGORY_SPECIES
                             ? rules->species[kind.index].passable_tiles
                             : ruleset_get_passing_species(rules, kind.index));
    else if (attribute == KIND_ACT)
        json_write_string(json, key, rules->species[kind.index].act.name);
    else if (attribute == KIND_GLYPH)
        json_write_string(json, key, (const char[]){(char)*field, '\0'});
    else if (attribute == KIND_STRONG || attribute == KIND_OPAQUE)
        json_write_bool(json, key, *field);
    else if (schema->value_names)
        json_write_string(json, key, schema->value_names[*field]);
    else if (schema->max)
        json_write_int(json, key, *field);
    else
        json_write_string(json, key, (const char *)field);
}

static void write_kinds(struct json_writer *json, const char *key,
                        const struct ruleset *rules,
                        enum kind_category category)
{
    json_begin_object(json, key);
    for (struct kind kind = {category, 0};
         kind.index < kind_get_count(rules, category); kind.index++) {
        json_begin_object(json, kind_get_name(rules, kind));
        for (int attribute = 0; attribute < KIND_ATTRIBUTE_COUNT; attribute++)
            if (mask_has(kind_attribute_schemas[attribute].categories,
                         (int)category))
                write_attribute(json, rules, kind,
                                (enum kind_attribute)attribute);
        json_end_object(json);
    }
    json_end_object(json);
}

static void write_acts(struct json_writer *json, const struct ruleset *rules)
{
    json_begin_object(json, "acts");
    for (int i = 0; i < rules->species_count; i++) {
        const struct act *act = &rules->species[i].act;
        int first_index = 0;
        while (strcmp(rules->species[first_index].act.name, act->name) != 0)
            first_index++;
        if (first_index < i)
            continue;
        json_begin_object(json, act->name);
        json_write_int(json, "range", act->range);
        json_write_int(json, "damage", act->damage);
        json_write_int(json, "windup_ticks", act->windup_ticks);
        json_write_bool(json, "aimed", act->is_aimed);
        json_write_string(json, "dazes",
                          act->max_daze_size
                              ? kind_attribute_schemas[KIND_SIZE]
                                    .value_names[act->max_daze_size]
                              : nullptr);
        write_kind_names(json, "leaps", rules, CATEGORY_TILE,
                         act->leapable_tiles);
        json_write_string(json, "about", act->description);
        json_end_object(json);
    }
    json_end_object(json);
}

void rules_json_write(struct json_writer *json, const struct world *world)
{
    json_begin_object(json, "rules");
    write_kinds(json, "species", &world->rules, CATEGORY_SPECIES);
    write_kinds(json, "tiles", &world->rules, CATEGORY_TILE);
    write_acts(json, &world->rules);
    json_write_bool(json, "fog", world->has_fog);
    json_write_bool(json, "hazards", world->mechanics.has_hazards);
    json_write_bool(json, "selection", world->mechanics.has_selection);
    json_write_bool(json, "loyalty", world->mechanics.has_loyalty);
    json_write_bool(json, "mercy", world->mechanics.has_mercy);
    json_write_int(json, "fury", world->mechanics.fury);
    json_end_object(json);
}
