/* The mind interface: a mind reads the world and writes input flags. */
#ifndef MINDS_MIND_H
#define MINDS_MIND_H

#include "world/world.h"

struct mind_cache;
struct mind_registry;

/* Ready actors of one mind in one tick. */
struct mind_batch {
    const struct world *world;
    struct actor *actors; /* write only `flags` and `memory`, at `indexes` */
    const int32_t *indexes;
    int count;
    struct player_keys keyboard_flags;
    const struct mind_registry *registry;
    struct mind_cache *cache; /* never affects results */
    void *context;            /* copied from struct mind */
};

struct mind {
    const char *name;
    const char *alias;          /* or nullptr */
    const char *qualified_name; /* builtin:NAME; nullptr unless built in */
    const char *description;    /* one line */
    void (*run_batch)(const struct mind_batch *batch);
    void *context;
    /* If true, a tick's actors may be split over several batches. */
    bool is_per_actor;
    /* Optional. Returns true if the mind, controlling a player, has no
     * remaining strategy. */
    bool (*is_stuck)(const struct mind_state *memory);
};

/* Returns the input flags for `self`. Must not read another actor's `flags` or
 * `memory`, which change during dispatch. */
typedef unsigned mind_decision_function(const struct mind_batch *batch,
                                        const struct actor *self,
                                        struct mind_state *memory);

PREFETCH_FUNCTION void mind_prefetch_neighborhood(const struct world *world,
                                                  const struct actor *actor,
                                                  int batch_index)
{
    const int cell = grid_get_cell(&world->tiles, actor->position);
#pragma GCC unroll 3
    for (int row = -1; row <= 1; row++) {
        PREFETCH(world->tiles.cells[cell + row * world->tiles.stride]);
        PREFETCH(world->occupants[cell + row * world->tiles.stride]);
    }
    /* One actor in 8 suffices, since many share each line of the index. */
    if (batch_index % 8 == 0)
        spatial_index_prefetch(
            &world->actor_index,
            point_make(actor->position.x, actor->position.y + 8));
}

/* Calls `choose_flags` for each actor of `batch`. With `reads_map`, also
 * prefetches the cells around upcoming actors. */
static inline void mind_run_batch(const struct mind_batch *batch,
                                  mind_decision_function *choose_flags,
                                  bool reads_map)
{
    /* a local copy can stay in registers */
    const struct mind_batch local_batch = *batch;
    for (int i = 0; i < local_batch.count; i++) {
        const int prefetch_index = i + PREFETCH_DISTANCE / 4;
        if (reads_map && prefetch_index < local_batch.count)
            mind_prefetch_neighborhood(
                local_batch.world,
                &local_batch.actors[local_batch.indexes[prefetch_index]], i);
        struct actor *actor = &local_batch.actors[local_batch.indexes[i]];
        actor->flags =
            (uint8_t)choose_flags(&local_batch, actor, &actor->memory);
    }
}

/* Defines `id`_mind, which calls the file's run_batch(). */
#define BATCH_MIND(id, alias_name, description_text, ...)                      \
    extern const struct mind id##_mind;                                        \
    const struct mind id##_mind = {.name = #id,                                \
                                   .alias = (alias_name),                      \
                                   .qualified_name = "builtin:" #id,           \
                                   .description = (description_text),          \
                                   .run_batch = run_batch,                     \
                                   .is_per_actor = true,                       \
                                   __VA_ARGS__}

#define MIND_DEFINITION(id, alias, description_text, reads_map, ...)           \
    static void run_batch(const struct mind_batch *batch)                      \
    {                                                                          \
        mind_run_batch(batch, choose_flags, reads_map);                        \
    }                                                                          \
    BATCH_MIND(id, alias, description_text, __VA_ARGS__)

/* Each defines `id`_mind, which calls the file's choose_flags() for each actor.
 * MAP_READING_MIND differs only in prefetching map cells. */
#define MIND(id, alias, description_text)                                      \
    MIND_DEFINITION(id, alias, description_text, false)
#define MAP_READING_MIND(id, alias, description_text, ...)                     \
    MIND_DEFINITION(id, alias, description_text, true, __VA_ARGS__)

/* Returns random bits for `self` in this tick, independent of its step
 * priority. */
static inline uint64_t get_random_bits(const struct world *world,
                                       const struct actor *self)
{
    return get_actor_priority(world, ~self->id);
}

#endif
