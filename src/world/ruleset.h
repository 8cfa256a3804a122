/* The species, tile and rule mind definitions of one world. */
#ifndef WORLD_RULESET_H
#define WORLD_RULESET_H

#include "base/error.h"
#include "world/definition.h"
#include "world/rule_table.h"
#include "world/species.h"

constexpr char PLAYER_GLYPH = '@';

/* Plain data: a copy is independent, and there is nothing to free. */
struct ruleset {
    int species_count, tile_count;

    /* Masks derived by ruleset_finalize(). */
    uint64_t all_species;
    uint64_t spawn_tiles;     /* floor or grass kinds that all species pass */
    uint64_t opaque_tiles;    /* includes TILE_UNSEEN */
    uint64_t clearable_tiles; /* these change kind when an actor enters */
    uint64_t predators[SPECIES_MAX]; /* by species: mask of predators */
    uint64_t enemies[SPECIES_MAX];   /* predators and prey */

    struct species species[SPECIES_MAX];
    struct tile tiles[TILE_MAX + 1]; /* the last is TILE_UNSEEN */

    /* By category and index. Zero for an unchanged built-in kind. */
    struct kind_definition definitions[CATEGORY_COUNT][TILE_MAX];
    struct rule_table rule_table;
};

/* Sets `rules` to the built-in definitions and derives the masks. */
void ruleset_init(struct ruleset *rules);

/* Validates the definitions and derives the masks. Call it after any change,
 * before a world takes its copy. */
[[nodiscard]] bool ruleset_finalize(struct ruleset *rules, struct error *error);

/* Each returns the index of the entry with `name` or `glyph`, or -1. */
int ruleset_find_species(const struct ruleset *rules, const char *name);
int ruleset_find_species_by_glyph(const struct ruleset *rules, int glyph);
int ruleset_find_tile(const struct ruleset *rules, const char *name);
int ruleset_find_tile_by_glyph(const struct ruleset *rules, int glyph);

/* Returns the mask of the species that can enter tile `kind`. */
uint64_t ruleset_get_passing_species(const struct ruleset *rules, int kind);

/* Returns true if species `attacker` can damage or daze species `victim`. */
bool ruleset_can_weaken(const struct ruleset *rules, int attacker, int victim);

/* Each returns the mask of a kind and of the kinds that are `like` it. */
static inline uint64_t ruleset_get_species_family(const struct ruleset *rules,
                                                  int species)
{
    return BIT(species) |
           rules->definitions[CATEGORY_SPECIES][species].descendants;
}

static inline uint64_t ruleset_get_tile_family(const struct ruleset *rules,
                                               int kind)
{
    return BIT(kind) | rules->definitions[CATEGORY_TILE][kind].descendants;
}

static inline bool ruleset_is_tile_like(const struct ruleset *rules, int kind,
                                        int ancestor)
{
    return mask_has(ruleset_get_tile_family(rules, ancestor), kind);
}

static inline bool ruleset_are_enemies(const struct ruleset *rules, int first,
                                       int second)
{
    return mask_has(rules->enemies[first], second);
}

/* Returns true if an actor with `passable_tiles` can occupy tile `kind`.
 * Excludes clearable tiles, which change kind on entry. */
static inline bool ruleset_can_stand_on(const struct ruleset *rules, int kind,
                                        uint64_t passable_tiles)
{
    return mask_has(passable_tiles & ~rules->clearable_tiles, kind);
}

/* Returns true if no opaque tile blocks the cell adjacent to `from` along
 * `heading`, including the corners of a diagonal. */
static inline bool can_reach_adjacent(const struct ruleset *rules,
                                      const struct grid *tiles,
                                      struct point from, int heading)
{
    return grid_can_step(tiles, ~rules->opaque_tiles,
                         grid_get_cell(tiles, from), heading);
}

#endif
