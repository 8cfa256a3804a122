/* Hashes the attribute tables that the writer uses, so that both cover the same
 * state. */
#include "level/hash.h"

#include "level/attributes.h"

static uint64_t hash_grid(uint64_t hash, const struct grid *grid)
{
    const size_t size = grid_get_cell_count(grid);
    for (size_t first = 0; first < size; first += 8) {
        uint64_t word = 0;
#pragma GCC unroll 8
        for (size_t i = first; i < first + 8; i++)
            word = i < size ? word << 8 | grid->cells[i] : word;
        hash = hash_combine(hash, word);
    }
    return hash_combine(hash, (uint64_t)grid->width);
}

static uint64_t hash_text(uint64_t hash, const char *text)
{
    for (; *text; text++)
        hash = hash_combine(hash, (unsigned char)*text);
    return hash;
}

/* Returns a sum over the actors, which is independent of their order. */
static uint64_t hash_actors(const struct world *world)
{
    uint64_t sum = 0;
    for (int i = 0; i < world->actors.count; i++) {
        const struct actor *actor = &world->actors.items[i];
        sum += hash_combine(attributes_hash_actor(world, actor),
                            (uint64_t)pack_point(actor->position) << 8 |
                                actor->species);
    }
    return sum;
}

static uint64_t hash_player(uint64_t hash, const struct level *level,
                            const struct attribute_scope *scope)
{
    const struct world *world = &level->world;
    const struct player *player = &world->players[scope->player_index];
    for (const struct level_line *line = level_lines; line->keyword; line++)
        hash = hash_combine(
            hash, attributes_hash_record(line->attributes, level, scope));
    hash = hash_text(hash, player->name);
    hash =
        hash_combine(hash, (uint64_t)pack_actor_position(world, player->body));
    if (!world->has_fog)
        return hash;
    for (int species = 0; species < world->rules.species_count; species++)
        if (point_is_valid(player->last_seen[species]))
            hash =
                hash_combine(hash + (uint64_t)species,
                             (uint64_t)pack_point(player->last_seen[species]));
    return hash_grid(hash, &player->remembered);
}

/* Combines `hash` with the non-default minds and the diets of the species. */
static uint64_t hash_species(uint64_t hash, const struct attribute_scope *scope)
{
    const struct world *world = scope->world;
    struct mind_registry builtin_minds;
    registry_init(&builtin_minds);
    for (int species = 0; species < world->rules.species_count; species++) {
        if (world->species_minds[species] !=
            get_default_mind(&builtin_minds, &world->rules, species))
            hash = hash_combine(hash + (uint64_t)species,
                                world->species_minds[species]);
        const uint64_t diet = attributes_hash_record(
            diet_attributes, &world->ecology.diets[species], scope);
        if (world->ecology.is_enabled && diet)
            hash = hash_combine(hash + (uint64_t)species, diet);
    }
    return hash;
}

static uint64_t hash_goals(uint64_t hash, const struct goal_list *goals)
{
    if (goals->initial_lives)
        hash = hash_combine(hash, (uint64_t)goals->initial_lives);
    for (int i = 0; i < goals->count; i++)
        hash = hash_combine(hash + (uint64_t)goals->items[i].kind,
                            (uint64_t)goals->items[i].value);
    return hash;
}

uint64_t level_hash(const struct level *level)
{
    const struct world *world = &level->world;
    struct attribute_scope scope = {.world = world};
    uint64_t hash = hash_combine(world->seed, hash_actors(world));
    hash = hash_species(hash_grid(hash, &world->tiles), &scope);
    hash = hash_goals(hash, &world->goals);
    if (world->ecology.is_enabled)
        hash = hash_combine(
            hash, attributes_hash_record(ecology_attributes, level, &scope));
    for (int i = 0; i < world->bolts.count; i++) {
        const struct bolt *bolt = &world->bolts.items[i];
        hash =
            hash_combine(hash + (uint64_t)pack_point(bolt->position),
                         attributes_hash_record(bolt_attributes, bolt, &scope));
    }
    for (int i = 0; i < world->nests.count; i++)
        hash = hash_combine(hash, attributes_hash_record(nest_attributes,
                                                         &world->nests.items[i],
                                                         &scope));
    for (int i = 0; i < world->fixtures.count; i++) {
        const struct fixture *fixture = &world->fixtures.items[i];
        hash = hash_combine(
            hash + (uint64_t)pack_point(fixture->position),
            attributes_hash_record(fixture_attributes, fixture, &scope));
    }
    hash += random_mix(world->crowd_rules.has_open_exits +
                       2U * world->crowd_rules.renews_goals);
    hash +=
        attributes_hash_record(mechanics_attributes, &world->mechanics, &scope);
    /* Runs at least once: hash_player() also covers the level attributes. */
    do
        hash = hash_player(hash, level, &scope);
    while (++scope.player_index < world->player_count);
    return hash_combine(hash, (uint64_t)world->player_count);
}
