#include "state_checks.h"

#include "recording/game_fields.h"
#include "test.h"
#include "world/fog.h"

void assert_indexes_consistent(const struct world *world)
{
    int population[SPECIES_MAX] = {};
    int occupied_count = 0;
    for (int i = 0; i < world->actors.count; i++) {
        const struct actor *actor = &world->actors.items[i];
        assert_true(grid_contains(&world->tiles, actor->position));
        assert_ptr_equal(world_get_actor_at(world, actor->position), actor);
        assert_true(mask_has(actor_get_species(world, actor)->passable_tiles,
                             grid_get_kind(&world->tiles, actor->position)));
        assert_true(spatial_index_contains(&world->actor_index, actor->species,
                                           actor->position));
        assert_true(actor->health > 0);
        population[actor->species]++;
    }
    for (size_t cell = 0; cell < grid_get_cell_count(&world->tiles); cell++)
        occupied_count += world->occupants[cell] != 0;
    for (int i = 0; i < world->player_count; i++) {
        const struct actor *body = player_get_body(world, &world->players[i]);
        if (body)
            assert_int_equal(body->player_number, i + 1);
        if (body)
            assert_false(world_is_player(
                world, player_get_mark(world, &world->players[i])));
    }
    assert_int_equal(occupied_count, world->actors.count);
    assert_memory_equal(population, world->population, sizeof population);
}

uint64_t hash_visible_state(const struct level *level)
{
    const struct world *world = &level->world;
    uint64_t hash =
        hash_combine((uint64_t)world->tick, (uint64_t)level->progress.depth);
    struct game_fields game_fields = {};
    game_fields_capture(&game_fields, level);
    for (int player = 0; player < PLAYER_MAX; player++)
        for (int i = 0; i < GAME_FIELD_COUNT; i++)
            hash = hash_combine(hash, game_fields.values[player][i]);
    for (size_t cell = 0; cell < grid_get_cell_count(&world->tiles); cell++)
        hash = (hash * 1021 + world->tiles.cells[cell]) * 31 +
               fog_get_tiles(world, world->players)->cells[cell];
    for (int i = 0; i < world->bolts.count; i++)
        hash = hash_combine(
            hash, recording_get_cell_id(world, world->bolts.items[i].position));
    for (int i = 0; i < world->actors.count; i++) {
        const struct actor_fields actor_fields =
            recording_get_actor_fields(world, &world->actors.items[i]);
        uint64_t actor_hash = 0;
        for (int field = 0; field < ACTOR_FIELD_COUNT; field++)
            actor_hash = hash_combine(actor_hash, actor_fields.values[field]);
        hash += actor_hash;
    }
    return hash;
}
