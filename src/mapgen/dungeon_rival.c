#include "mapgen/dungeon_rival.h"

#include "mapgen/dungeon_fixtures.h"
#include "world/spawn.h"
#include "world/spirit.h"

#include <stdio.h>

/* The perks and the guards that the rival lacks under QUEST_DUEL. */
constexpr int DUEL_PERK_REDUCTION = 1;
constexpr int DUEL_GUARD_REDUCTION = 2;

/* Returns the world's rival, after appending one if there is none, or nullptr
 * if the world has no player or is full. */
static struct player *ensure_rival(struct world *world)
{
    uint64_t used_teams = 0;
    for (int i = 0; i < world->player_count; i++) {
        if (world->players[i].is_rival)
            return &world->players[i];
        used_teams |= BIT(world->players[i].team);
    }
    if (world->player_count == 0 || world->player_count == PLAYER_MAX)
        return nullptr;
    char name[PLAYER_NAME_SIZE] = "rival";
    for (int number = 2; world_find_player(world, name) >= 0; number++)
        snprintf(name, sizeof name, "rival-%d", number);
    world_set_player_count(world, world->player_count + 1);
    struct player *rival = &world->players[world->player_count - 1];
    memcpy(rival->name, name, sizeof name);
    rival->team = (uint8_t)__builtin_ctzll(~used_teams);
    rival->is_rival = true;
    return rival;
}

/* Adds a permanent ally of `rival` for each of `glyphs`, around `center`. */
static void add_guards(struct world *world, const struct player *rival,
                       const char *glyphs, struct point center, int mind)
{
    for (int i = 0; glyphs[i]; i++) {
        const int species =
            ruleset_find_species_by_glyph(&world->rules, glyphs[i]);
        struct actor *guard = spawn_actor_near(world, species, center, EAST);
        if (!guard)
            continue;
        guard->player_number = player_get_number(world, rival);
        actor_set_mind(guard, mind);
        world->may_have_allies = true;
    }
}

/* Returns a mask of `count` random perks of `candidates`, the same for one seed
 * and depth. */
static uint32_t choose_perks(const struct level *level, uint32_t candidates,
                             int count)
{
    struct random random = {
        hash_combine(~level->world.seed, (uint64_t)level->progress.depth)};
    uint32_t perks = 0;
    for (int i = 0; i < count; i++)
        perks |= (uint32_t)BIT(random_choose_bit(&random, candidates & ~perks));
    return perks;
}

void dungeon_add_rival(struct level *level,
                       const struct mind_registry *registry)
{
    struct world *world = &level->world;
    const bool is_last_depth = level->progress.depth >= DUNGEON_DEPTHS;
    if (!is_last_depth && level->progress.quest != QUEST_DUEL)
        return;
    const uint8_t *exit_cell = memchr(world->tiles.cells, TILE_EXIT,
                                      grid_get_cell_count(&world->tiles));
    struct player *rival = exit_cell ? ensure_rival(world) : nullptr;
    if (!rival)
        return;
    const struct point position =
        grid_get_position(&world->tiles, (int)(exit_cell - world->tiles.cells));
    rival->progress.lives = 1;
    /* With the whole map, it can plan a way back after a hop across a gate. */
    if (world->has_fog)
        memcpy(rival->remembered.cells, world->tiles.cells,
               grid_get_cell_count(&world->tiles));
    const struct difficulty_tuning *tuning =
        &dungeon_tuning.difficulties[level_get_difficulty(level) - 1];
    const char *guards = tuning->guard_species;
    const char *glyphs = dungeon_tuning.rival_species;
    const uint64_t hash =
        hash_combine(world->seed, (uint64_t)level->progress.depth);
    const char glyph = glyphs[hash % strlen(glyphs)];
    rival->progress.perks =
        (is_last_depth ? tuning->fixed_rival_perks : 0) |
        choose_perks(level, tuning->rival_perks,
                     tuning->rival_perk_count -
                         (is_last_depth ? 0 : DUEL_PERK_REDUCTION));
    if (level_spawn_body(level, rival,
                         ruleset_find_species_by_glyph(&world->rules, glyph),
                         point_step(position, SOUTH), registry->pilot_index)) {
        dungeon_seal_exits(world);
        add_guards(world, rival,
                   guards + (is_last_depth ? 0 : DUEL_GUARD_REDUCTION),
                   position, registry_find_mind(registry, "follow"));
    }
    update_player_views(world);
}
