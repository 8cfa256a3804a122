#include "level/inheritance.h"

#include "base/text.h"

#include <string.h>

/* The indexes of one category, each parent before its children. */
struct topological_order {
    int count, indexes[TILE_MAX];
};

static int get_parent(const struct ruleset *rules, enum kind_category category,
                      int index)
{
    return kind_get_parent(rules, (struct kind){category, index});
}

/* Returns the mask of the proper ancestors of `kind`. */
static uint64_t get_ancestors(const struct ruleset *rules, struct kind kind)
{
    uint64_t ancestors = 0;
    for (int index = kind_get_parent(rules, kind);
         index != NO_PARENT && !mask_has(ancestors, index);
         index = get_parent(rules, kind.category, index))
        ancestors |= BIT(index);
    return ancestors;
}

bool inheritance_has_cycle(const struct ruleset *rules, struct kind kind)
{
    return mask_has(get_ancestors(rules, kind), kind.index);
}

static struct topological_order sort_kinds(const struct ruleset *rules,
                                           enum kind_category category)
{
    struct topological_order order = {};
    const int count = kind_get_count(rules, category);
    for (uint64_t sorted = 0; order.count < count;)
        for (int index = 0; index < count; index++) {
            const int parent = get_parent(rules, category, index);
            if (!mask_has(sorted, index) &&
                (parent == NO_PARENT || mask_has(sorted, parent))) {
                order.indexes[order.count++] = index;
                sorted |= BIT(index);
            }
        }
    return order;
}

/* Copies the parent's row, then restores the name and the declared fields from
 * `declared`. */
static void inherit_fields(struct ruleset *rules,
                           const struct ruleset *declared, struct kind kind)
{
    const int parent = kind_get_parent(rules, kind);
    if (parent == NO_PARENT)
        return;
    if (kind.category == CATEGORY_SPECIES) {
        rules->species[kind.index] = rules->species[parent];
    } else {
        rules->tiles[kind.index] = rules->tiles[parent];
        if (rules->tiles[parent].kind_after_entry == parent)
            rules->tiles[kind.index].kind_after_entry = (uint8_t)kind.index;
    }
    kind_set_name(rules, kind, kind_get_name(declared, kind));
    for (int attribute = 0; attribute < KIND_ATTRIBUTE_COUNT; attribute++) {
        const size_t size = kind_attribute_schemas[attribute].size;
        if (size && kind_has_attribute(rules, kind, attribute))
            memcpy(kind_get_mutable_field(rules, kind, attribute),
                   kind_get_field(declared, kind, attribute), size);
    }
}

/* Returns true if `species` can enter `tile`: either lists the other in
 * `passable`, or one without that attribute inherits it. The parents must be
 * resolved already. */
static bool is_passable(const struct ruleset *rules, int species, int tile)
{
    const struct kind_definition *species_definition =
        &rules->definitions[CATEGORY_SPECIES][species];
    const struct kind_definition *tile_definition =
        &rules->definitions[CATEGORY_TILE][tile];
    if (tile == TILE_WALL)
        return false;
    if (mask_has(TILES_PASSABLE_BY_ALL | species_definition->passable, tile) ||
        mask_has(tile_definition->passable, species))
        return true;
    const bool species_inherits =
        !definition_has_attribute(species_definition, KIND_PASSABLE);
    const bool tile_inherits =
        !definition_has_attribute(tile_definition, KIND_PASSABLE);
    const int species_parent = get_parent(rules, CATEGORY_SPECIES, species);
    const int tile_parent = get_parent(rules, CATEGORY_TILE, tile);
    return (species_inherits && species_parent != NO_PARENT &&
            mask_has(rules->species[species_parent].passable_tiles, tile)) ||
           (tile_inherits && tile_parent != NO_PARENT &&
            mask_has(rules->species[species].passable_tiles, tile_parent)) ||
           (species_inherits && tile_inherits &&
            species < SPECIES_BUILTIN_COUNT &&
            mask_has(builtin_species[species].passable_tiles, tile));
}

/* Returns `mask` with the descendants of its kinds, except through the kinds in
 * `excluded`. */
static uint64_t add_descendants(const struct ruleset *rules,
                                enum kind_category category,
                                const struct topological_order *order,
                                uint64_t mask, uint64_t excluded)
{
    for (int i = 0; i < order->count; i++) {
        const int index = order->indexes[i];
        const int parent = get_parent(rules, category, index);
        if (parent != NO_PARENT && mask_has(mask, parent) &&
            !mask_has(excluded, index))
            mask |= BIT(index);
    }
    return mask;
}

static uint64_t get_listed_prey(const struct ruleset *rules, int species)
{
    const struct kind kind = {CATEGORY_SPECIES, species};
    const int parent = kind_get_parent(rules, kind);
    if (kind_has_attribute(rules, kind, KIND_PREY))
        return rules->definitions[CATEGORY_SPECIES][species].prey &
               (BIT(rules->species_count) - 1);
    if (parent != NO_PARENT)
        return rules->species[parent].prey_mask;
    return rules->species[species].prey_mask;
}

static void resolve_relations(struct ruleset *rules, int index,
                              const struct topological_order orders[])
{
    const struct topological_order *tiles = &orders[CATEGORY_TILE];
    struct species *species = &rules->species[index];
    species->passable_tiles = 0;
    for (int i = 0; i < tiles->count; i++)
        if (is_passable(rules, index, tiles->indexes[i]))
            species->passable_tiles |= BIT(tiles->indexes[i]);
    species->act.leapable_tiles = add_descendants(
        rules, CATEGORY_TILE, tiles, species->act.leapable_tiles, 0);

    /* With `cat like=rat prey=rat`, a cat must not become its own prey. */
    const uint64_t ancestors_and_self =
        get_ancestors(rules, (struct kind){CATEGORY_SPECIES, index}) |
        BIT(index);
    species->prey_mask = add_descendants(
        rules, CATEGORY_SPECIES, &orders[CATEGORY_SPECIES],
        get_listed_prey(rules, index) & ~BIT(index), ancestors_and_self);
    species->act.infect_mask = add_descendants(
        rules, CATEGORY_SPECIES, &orders[CATEGORY_SPECIES],
        species->act.infect_mask & ~BIT(index), ancestors_and_self);
}

/* Writes to `text` a description of the passability of `kind`. */
static void describe_passability(const struct ruleset *rules, struct kind kind,
                                 char text[KIND_DESCRIPTION_SIZE])
{
    uint64_t mask = 0;
    if (kind.category == CATEGORY_TILE) {
        mask = ruleset_get_passing_species(rules, kind.index);
        if (!mask || mask == BIT(rules->species_count) - 1) {
            snprintf(text, KIND_DESCRIPTION_SIZE, "%s",
                     mask ? "open to all" : "stops everyone");
            return;
        }
        snprintf(text, KIND_DESCRIPTION_SIZE, "%s", "open to ");
    } else {
        for (int other = 0; other < rules->species_count; other++)
            mask |= ~rules->species[other].passable_tiles;
        mask &= rules->species[kind.index].passable_tiles;
        snprintf(text, KIND_DESCRIPTION_SIZE, "%s",
                 mask ? "crosses " : "walks open ground");
    }
    kind_append_names(rules, get_list_category(kind.category, KIND_PASSABLE),
                      mask, ", ", text, KIND_DESCRIPTION_SIZE);
}

/* Unless `kind` declares `about`, inherits its description, or generates one if
 * its passability differs from what the inherited text states. */
static void resolve_description(struct ruleset *rules, struct kind kind)
{
    const int parent = kind_get_parent(rules, kind);
    char text[KIND_DESCRIPTION_SIZE] = "";
    if (kind_has_attribute(rules, kind, KIND_ABOUT))
        return;
    if (kind_has_attribute(rules, kind, KIND_PASSABLE) ||
        (!kind_is_builtin(kind) && parent == NO_PARENT))
        describe_passability(rules, kind, text);
    else if (parent != NO_PARENT)
        memcpy(text,
               kind_get_field(rules, (struct kind){kind.category, parent},
                              KIND_ABOUT),
               sizeof text);
    else
        return;
    memcpy(kind_get_mutable_field(rules, kind, KIND_ABOUT), text, sizeof text);
}

void inheritance_resolve(struct ruleset *rules)
{
    const struct ruleset declared = *rules;
    struct topological_order orders[CATEGORY_COUNT];
    for (int category = 0; category < CATEGORY_COUNT; category++) {
        orders[category] = sort_kinds(rules, category);
        for (int i = 0; i < orders[category].count; i++)
            inherit_fields(
                rules, &declared,
                (struct kind){category, orders[category].indexes[i]});
        for (int index = 0; index < orders[category].count; index++)
            rules->definitions[category][index].descendants =
                add_descendants(rules, category, &orders[category], BIT(index),
                                0) &
                ~BIT(index);
    }
    for (int i = 0; i < orders[CATEGORY_SPECIES].count; i++)
        resolve_relations(rules, orders[CATEGORY_SPECIES].indexes[i], orders);
    for (int category = 0; category < CATEGORY_COUNT; category++)
        for (int i = 0; i < orders[category].count; i++)
            resolve_description(
                rules, (struct kind){category, orders[category].indexes[i]});
}
