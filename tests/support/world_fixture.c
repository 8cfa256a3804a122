#include "world_fixture.h"

#include "support/world_fixture.h"
#include "test.h"
#include "world/nests.h"

#include <string.h>

static void clear_flags(const struct mind_batch *batch)
{
    for (int i = 0; i < batch->count; i++)
        batch->actors[batch->indexes[i]].flags = 0;
}

static void apply_glyph(struct game *game, struct point position, char glyph)
{
    struct world *world = &game->level.world;
    if (glyph == '@')
        level_add_player(&game->level, world->players, HUMAN, position,
                         game->registry.keyboard_index);
    for (int kind = 0; kind < world->rules.tile_count; kind++)
        if (world->rules.tiles[kind].glyph == glyph)
            world_set_tile(world, position, kind);
    for (int species = 0; species < world->rules.species_count; species++)
        if (world->rules.species[species].glyph == glyph)
            world_add_actor(world, species, position);
}

void fixture_init_game(struct game *game, const char *rows, const char *mind)
{
    const int width = (int)strcspn(rows, "\n");
    const int height = (int)strlen(rows) / (width + 1);
    struct grid tiles;
    grid_init(&tiles, width, height, TILE_FLOOR, TILE_WALL);
    game_init(game);
    registry_add_mind(&game->registry,
                      (struct mind){.name = IDLE_MIND_NAME,
                                    .description = "presses nothing",
                                    .run_batch = clear_flags});
    level_init(&game->level, get_builtin_rules(), tiles, 1, &game->registry);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            apply_glyph(game, point_make(x, y), rows[y * (width + 1) + x]);
    for (int species = 0;
         mind && species < game->level.world.rules.species_count; species++)
        level_set_species_mind(&game->level, species,
                               registry_find_mind(&game->registry, mind));
    nests_assign_species(&game->level.world);
    game_notify_changed(game);
}

struct actor *fixture_get_actor(struct game *game, int x, int y)
{
    struct actor *actor =
        world_get_actor_at(&game->level.world, point_make(x, y));
    assert_non_null(actor);
    return actor;
}

void fixture_set_mind(struct game *game, int x, int y, const char *mind)
{
    const int mind_index = registry_find_mind(&game->registry, mind);
    assert_true(mind_index >= 0);
    actor_set_mind(fixture_get_actor(game, x, y), mind_index);
}

void fixture_run_tick(struct game *game, struct player_keys keys)
{
    enum tick_status status = TICK_PENDING;
    while (status == TICK_PENDING)
        status = game_tick(game, keys);
    if (status == TICK_FAILED)
        fail_msg("game_tick returned TICK_FAILED: %s",
                 game->last_error.message);
}

void fixture_run_ticks(struct game *game, unsigned keys, int ticks)
{
    for (int i = 0; i < ticks; i++)
        fixture_run_tick(game, make_player_keys(0, keys));
}

void fixture_tap_keys(struct game *game, unsigned keys)
{
    const struct world *world = &game->level.world;
    fixture_run_tick(game, make_player_keys(0, keys));
    while (!game_is_over(game) && world_get_first_body(world) &&
           (!world_is_ready(world, world_get_first_body(world)) ||
            world_get_first_body(world)->state == STATE_WINDUP))
        fixture_run_tick(game, make_player_keys(0, 0));
}

void fixture_assert_map(const struct game *game, const char *rows)
{
    const struct world *world = &game->level.world;
    VECTOR(char) text = {};
    for (int y = 0; y < world->tiles.height; y++) {
        for (int x = 0; x < world->tiles.width; x++)
            VECTOR_PUSH(text) = world_get_glyph(world, point_make(x, y));
        VECTOR_PUSH(text) = '\n';
    }
    VECTOR_PUSH(text) = '\0';
    assert_string_equal(text.items, rows);
    free(text.items);
}
