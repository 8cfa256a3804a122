#include "level/snapshot.h"

#include <stddef.h>
#include <string.h>

constexpr size_t POD_OFFSET = offsetof(struct world, seed);
constexpr size_t POD_SIZE = offsetof(struct world, tiles) - POD_OFFSET;

struct snapshot {
    struct progress progress;
    int edit_count;
    int width, height, actor_count, bolt_count, fixture_count, trip_count;
    /* In order: tiles, nests, fixtures, bolts, cold fields, actors, trips, the
     * POD members of struct world, and players. */
    uint8_t arrays[];
};

size_t snapshot_get_size(const struct level *level)
{
    const struct world *world = &level->world;
    size_t ally_fov_count = 0;
    for (int i = 0; i < world->player_count; i++)
        ally_fov_count += (size_t)world->players[i].ally_fov_count;
    return sizeof(struct snapshot) + POD_SIZE +
           ally_fov_count * sizeof(struct fov) +
           (size_t)world->player_count * sizeof(struct player) +
           grid_get_cell_count(&world->tiles) *
               (size_t)(1 + world->has_fog * world->player_count) +
           (size_t)world->nests.count * sizeof(struct nest) +
           (size_t)world->fixtures.count * sizeof(struct fixture) +
           (size_t)world->bolts.count * sizeof(struct bolt) +
           (size_t)world->trips.count * sizeof(struct trip) +
           (size_t)world->actors.count *
               (sizeof(struct actor) + sizeof(struct cold_fields));
}

static void write_array(uint8_t **destination, const void *items, size_t count,
                        size_t size)
{
    if (count)
        memcpy(*destination, items, count * size);
    *destination += count * size;
}

static void read_item(const uint8_t **source, void *item, size_t size)
{
    memcpy(item, *source, size);
    *source += size;
}

struct snapshot *snapshot_create(const struct level *level)
{
    const struct world *world = &level->world;
    struct snapshot *snapshot =
        alloc_resize(nullptr, 1, snapshot_get_size(level));
    *snapshot = (struct snapshot){.progress = level->progress,
                                  .edit_count = level->edit_count,
                                  .width = world->tiles.width,
                                  .height = world->tiles.height,
                                  .actor_count = world->actors.count,
                                  .bolt_count = world->bolts.count,
                                  .trip_count = world->trips.count,
                                  .fixture_count = world->fixtures.count};
    uint8_t *destination = snapshot->arrays;
    write_array(&destination, world->tiles.cells,
                grid_get_cell_count(&world->tiles), 1);

    write_array(&destination, world->nests.items, (size_t)world->nests.count,
                sizeof(struct nest));
    write_array(&destination, world->fixtures.items,
                (size_t)world->fixtures.count, sizeof(struct fixture));
    write_array(&destination, world->bolts.items, (size_t)world->bolts.count,
                sizeof(struct bolt));
    write_array(&destination, world->cold_fields.items,
                (size_t)world->actors.count, sizeof(struct cold_fields));
    write_array(&destination, world->actors.items, (size_t)world->actors.count,
                sizeof(struct actor));
    write_array(&destination, world->trips.items, (size_t)world->trips.count,
                sizeof(struct trip));
    write_array(&destination, (const char *)world + POD_OFFSET, POD_SIZE, 1);
    for (int i = 0; i < world->player_count; i++) {
        const struct player *player = &world->players[i];
        write_array(&destination, player, 1, sizeof *player);
        write_array(&destination, player->ally_fovs,
                    (size_t)player->ally_fov_count, sizeof(struct fov));
        if (world->has_fog)
            write_array(&destination, player->remembered.cells,
                        grid_get_cell_count(&world->tiles), 1);
    }
    return snapshot;
}

static void restore_arrays(const struct snapshot *snapshot,
                           const struct ruleset *rules, struct world *world)
{
    const uint8_t *source = snapshot->arrays;
    struct grid tiles;
    grid_init(&tiles, snapshot->width, snapshot->height, TILE_WALL, TILE_WALL);
    read_item(&source, tiles.cells, grid_get_cell_count(&tiles));
    world_init(world, rules, tiles, 0);
    for (int i = 0; i < world->nests.count; i++) {
        read_item(&source, &world->nests.items[i], sizeof(struct nest));
        /* Recounted by world_insert_actor() below. */
        world->nests.items[i].member_count = 0;
    }
    world->fixtures.count = 0;
    for (int i = 0; i < snapshot->fixture_count; i++)
        read_item(&source, &VECTOR_PUSH(world->fixtures),
                  sizeof(struct fixture));
    for (int i = 0; i < snapshot->bolt_count; i++)
        read_item(&source, &VECTOR_PUSH(world->bolts), sizeof(struct bolt));
    VECTOR_RESERVE(world->actors, snapshot->actor_count);
    VECTOR_RESERVE(world->cold_fields, snapshot->actor_count);
    const uint8_t *cold_source = source;
    source += (size_t)snapshot->actor_count * sizeof(struct cold_fields);
    for (int i = 0; i < snapshot->actor_count; i++) {
        struct actor actor;
        read_item(&source, &actor, sizeof actor);
        struct cold_fields cold_fields;
        read_item(&cold_source, &cold_fields, sizeof cold_fields);
        world_insert_actor(world, &actor, cold_fields);
    }
    for (int i = 0; i < snapshot->trip_count; i++)
        read_item(&source, &VECTOR_PUSH(world->trips), sizeof(struct trip));
    read_item(&source, (char *)world + POD_OFFSET, POD_SIZE);
    for (int i = 0; i < world->player_count; i++) {
        struct player *player = &world->players[i];
        read_item(&source, player, sizeof *player);
        player->remembered = (struct grid){};
        player->tile_log = nullptr;
        player->ally_fovs =
            player->ally_fov_count
                ? alloc_zeroed(SHARED_FOV_MAX, sizeof(struct fov))
                : nullptr;
        for (int j = 0; j < player->ally_fov_count; j++)
            read_item(&source, &player->ally_fovs[j], sizeof(struct fov));
        if (world->has_fog) {
            grid_init(&player->remembered, tiles.width, tiles.height,
                      TILE_UNSEEN, TILE_WALL);
            read_item(&source, player->remembered.cells,
                      grid_get_cell_count(&tiles));
        }
    }
}

void snapshot_restore(const struct snapshot *snapshot, struct level *level)
{
    struct world *world = &level->world;
    const struct ruleset rules = world->rules;
    world_free(world);
    restore_arrays(snapshot, &rules, world);
    level->progress = snapshot->progress;
    level->edit_count = snapshot->edit_count;
}
