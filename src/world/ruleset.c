#include "world/ruleset.h"

#include "grid/fov.h"
#include "grid/spatial_index.h"

#include <assert.h>
#include <string.h>

void ruleset_init(struct ruleset *rules)
{
    *rules = (struct ruleset){.species_count = SPECIES_BUILTIN_COUNT,
                              .tile_count = TILE_BUILTIN_COUNT};
    memcpy(rules->species, builtin_species, sizeof builtin_species);
    memcpy(rules->tiles, builtin_tiles, sizeof builtin_tiles);
    rules->tiles[TILE_UNSEEN] = unseen_tile;
    struct error error;
    [[maybe_unused]] const bool is_valid = ruleset_finalize(rules, &error);
    assert(is_valid);
}

int ruleset_find_species(const struct ruleset *rules, const char *name)
{
    for (int index = 0; index < rules->species_count; index++)
        if (strcmp(rules->species[index].name, name) == 0)
            return index;
    return -1;
}

int ruleset_find_species_by_glyph(const struct ruleset *rules, int glyph)
{
    for (int index = 0; index < rules->species_count; index++)
        if (rules->species[index].glyph == glyph)
            return index;
    return -1;
}

int ruleset_find_tile(const struct ruleset *rules, const char *name)
{
    for (int index = 0; index < rules->tile_count; index++)
        if (strcmp(rules->tiles[index].name, name) == 0)
            return index;
    return -1;
}

int ruleset_find_tile_by_glyph(const struct ruleset *rules, int glyph)
{
    for (int index = 0; index < rules->tile_count; index++)
        if (rules->tiles[index].glyph == glyph)
            return index;
    return -1;
}

uint64_t ruleset_get_passing_species(const struct ruleset *rules, int kind)
{
    uint64_t passing = 0;
    for (int index = 0; index < rules->species_count; index++)
        if (mask_has(rules->species[index].passable_tiles, kind))
            passing |= BIT(index);
    return passing;
}

bool ruleset_can_weaken(const struct ruleset *rules, int attacker, int victim)
{
    const struct species *source = &rules->species[attacker];
    const struct species *target = &rules->species[victim];
    return source->act.max_daze_size >= target->size ||
           source->act.damage > target->armor ||
           (source->melee_damage > target->armor &&
            ruleset_are_enemies(rules, attacker, victim));
}

/* Returns false and sets `error` unless `glyph` is visible ASCII and unique, as
 * parsing a grid requires. */
static bool validate_glyph(const struct ruleset *rules, const char *name,
                           char glyph, struct error *error)
{
    int use_count = (glyph == PLAYER_GLYPH) + (glyph == unseen_tile.glyph);
    for (int index = 0; index < rules->species_count; index++)
        use_count += rules->species[index].glyph == glyph;
    for (int kind = 0; kind < rules->tile_count; kind++)
        use_count += rules->tiles[kind].glyph == glyph;
    if (glyph <= ' ' || glyph > '~')
        return error_set(error,
                         "%s: glyph 0x%02X is not a visible ASCII character",
                         name, (unsigned char)glyph);
    return use_count == 1 ||
           error_set(error, "%s: glyph=%c is already in use", name, glyph);
}

static bool validate_range(const char *name, const char *attribute, int value,
                           int min, int max, struct error *error)
{
    return (value >= min && value <= max) ||
           error_set(error, "%s: %s=%d is outside the range %d to %d", name,
                     attribute, value, min, max);
}

static bool validate_species(const struct ruleset *rules, int index,
                             struct error *error)
{
    const struct species *species = &rules->species[index];
    const char *name = species->name;
    if (ruleset_find_species(rules, name) != index ||
        ruleset_find_tile(rules, name) >= 0)
        return error_set(error, "species name '%s' is already in use", name);
    if (mask_has(species->passable_tiles, TILE_WALL))
        return error_set(
            error,
            "%s: passable includes wall, which is also the border of the map",
            name);
    assert(species->act.perform);
    return validate_glyph(rules, name, species->glyph, error) &&
           validate_range(name, "health", species->max_health, 1, UINT8_MAX,
                          error) &&
           validate_range(name, "move-ticks", species->move_ticks, 1, UINT8_MAX,
                          error) &&
           validate_range(name, "sight", species->sight_radius, 1,
                          FOV_MAX_RADIUS, error) &&
           validate_range(name, "size", species->size, SIZE_SMALL, SIZE_HUGE,
                          error) &&
           validate_range(name, "act range", species->act.range, 0,
                          SPATIAL_INDEX_MAX_RADIUS, error);
}

static bool validate_tile(const struct ruleset *rules, int kind,
                          struct error *error)
{
    const struct tile *tile = &rules->tiles[kind];
    if (ruleset_find_tile(rules, tile->name) != kind)
        return error_set(error, "tile name '%s' is already in use", tile->name);
    assert(tile->kind_after_entry < rules->tile_count);
    return validate_glyph(rules, tile->name, tile->glyph, error);
}

static void derive_masks(struct ruleset *rules)
{
    rules->all_species = BIT(rules->species_count) - 1;
    rules->opaque_tiles = BIT(TILE_UNSEEN);
    rules->clearable_tiles = 0;
    rules->spawn_tiles = ruleset_get_tile_family(rules, TILE_FLOOR) |
                         ruleset_get_tile_family(rules, TILE_GRASS);
    for (int kind = 0; kind < rules->tile_count; kind++) {
        rules->opaque_tiles |= rules->tiles[kind].is_opaque ? BIT(kind) : 0;
        rules->clearable_tiles |=
            rules->tiles[kind].kind_after_entry != kind ? BIT(kind) : 0;
    }
    for (int index = 0; index < rules->species_count; index++) {
        rules->predators[index] = 0;
        for (int predator = 0; predator < rules->species_count; predator++)
            if (mask_has(rules->species[predator].prey_mask, index))
                rules->predators[index] |= BIT(predator);
        rules->spawn_tiles &= rules->species[index].passable_tiles;
        rules->enemies[index] =
            rules->predators[index] | rules->species[index].prey_mask;
    }
}

bool ruleset_finalize(struct ruleset *rules, struct error *error)
{
    assert(rules->species_count <= SPECIES_MAX &&
           rules->tile_count <= TILE_MAX);
    for (int index = 0; index < rules->species_count; index++)
        if (!validate_species(rules, index, error))
            return false;
    for (int kind = 0; kind < rules->tile_count; kind++)
        if (!validate_tile(rules, kind, error))
            return false;
    derive_masks(rules);
    return true;
}
