#include "minds/registry.h"

#include "minds/path_cache.h"
#include "minds/rules/interpreter.h"
#include "world/step.h"

#include <assert.h>
#include <string.h>
#include <sys/param.h>

/* mind_list.h is generated from the list of minds in local.mk. */
#define EACH_MIND(id) extern const struct mind id##_mind;
#include "mind_list.h"
#undef EACH_MIND

/* The built-in minds of release 1.0, which start the list. */
constexpr int RESERVED_MIND_COUNT = 13;

/* Actors are dispatched in chunks that fit the L2 cache, so that all the minds
 * together read the actors and the map from memory only once. */
constexpr int CHUNK_ACTOR_COUNT = 2048;

void registry_init(struct mind_registry *registry)
{
    registry->count = 0;
#define EACH_MIND(id) registry->minds[registry->count++] = id##_mind;
#include "mind_list.h"
#undef EACH_MIND
    registry->built_in_count = registry->count;
    for (int i = FIRST_RULE_MIND; i < MIND_INDEX_LIMIT; i++)
        registry->minds[i] =
            (struct mind){.name = "rules",
                          .description = "follows rules of this world",
                          .run_batch = interpreter_run_batch,
                          .is_per_actor = true};
    registry->keyboard_index = registry_find_mind(registry, "keyboard");
    registry->pilot_index = registry_find_mind(registry, "pilot");
}

bool registry_is_name_available(const struct mind_registry *registry,
                                const char *name)
{
    const int mind_index = registry_find_mind(registry, name);
    return (mind_index < 0 || mind_index >= RESERVED_MIND_COUNT) &&
           registry_find_external_mind(registry, name) < 0;
}

int registry_add_mind(struct mind_registry *registry, struct mind external_mind)
{
    assert(registry->count > 0);
    if (registry->count == REGISTRY_MAX_MINDS ||
        !registry_is_name_available(registry, external_mind.name))
        return -1;
    registry->minds[registry->count] = external_mind;
    return registry->count++;
}

int registry_find_mind(const struct mind_registry *registry, const char *name)
{
    for (int mind_index = 0; mind_index < registry->count; mind_index++) {
        const struct mind *mind = &registry->minds[mind_index];
        if (strcmp(mind->name, name) == 0 ||
            (mind->alias && strcmp(mind->alias, name) == 0) ||
            (mind->qualified_name && strcmp(mind->qualified_name, name) == 0))
            return mind_index;
    }
    return -1;
}

int registry_find_external_mind(const struct mind_registry *registry,
                                const char *name)
{
    for (int i = registry->built_in_count; i < registry->count; i++)
        if (strcmp(registry->minds[i].name, name) == 0)
            return i;
    return -1;
}

/* Appends the ready actors from `first` on to the lists of their minds. */
static void group_by_mind(const struct world *world, struct mind_cache *cache,
                          int first)
{
    const struct actor *actors = world->actors.items;
    const int32_t *ready = world->ready_actors.items;
    const int count = world->ready_actors.count;
    /* Each iteration appends a run of actors with the same mind. */
    for (int i = first; i < count;) {
        const uint8_t mind = actors[ready[i]].mind;
        typeof(*cache->ready_by_mind) *list = &cache->ready_by_mind[mind];
        VECTOR_RESERVE(*list, list->count + count - i);
        int32_t *next = list->items + list->count;
        do
            *next++ = ready[i++];
        while (i < count && actors[ready[i]].mind == mind);
        list->count = (int)(next - list->items);
    }
}

void minds_dispatch(const struct mind_registry *registry, struct world *world,
                    struct mind_cache *cache, struct player_keys keyboard_flags)
{
    const int mind_count =
        world->rules.rule_table.mind_count
            ? FIRST_RULE_MIND + world->rules.rule_table.mind_count
            : registry->count;
    struct mind_batch batch = {.world = world,
                               .actors = world->actors.items,
                               .keyboard_flags = keyboard_flags,
                               .registry = registry,
                               .cache = cache};
    world->ready_actors.count = 0;
    for (int first = 0; first < world->actors.count;
         first += CHUNK_ACTOR_COUNT) {
        const int end = MIN(first + CHUNK_ACTOR_COUNT, world->actors.count);
        const int first_ready = world->ready_actors.count;
        append_ready_actors(world, first, end);
        group_by_mind(world, cache, first_ready);
        for (int i = 0; i < mind_count; i++) {
            const struct mind *mind = &registry->minds[i];
            if (!cache->ready_by_mind[i].count ||
                (!mind->is_per_actor && end < world->actors.count))
                continue;
            batch.indexes = cache->ready_by_mind[i].items;
            batch.count = cache->ready_by_mind[i].count;
            batch.context = mind->context;
            mind->run_batch(&batch);
            cache->ready_by_mind[i].count = 0;
        }
    }
}
