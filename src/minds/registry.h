/* The registry of minds by name, and their dispatch. */
#ifndef MINDS_REGISTRY_H
#define MINDS_REGISTRY_H

#include "minds/mind.h"

constexpr int REGISTRY_MAX_MINDS = 64;

/* The rule minds of a world have the indexes from FIRST_RULE_MIND, in the order
 * of its rule table. Recordings store these indexes. */
constexpr int FIRST_RULE_MIND = REGISTRY_MAX_MINDS;
constexpr int MIND_INDEX_LIMIT = FIRST_RULE_MIND + RULE_MAX_MINDS;

constexpr int MIND_NOTE_SIZE = 120;

/* Built-in minds come first, followed by external minds such as bots. The
 * entries of rule minds are identical in every world, so get a mind's name from
 * minds/lookup.h. */
struct mind_registry {
    int count, built_in_count;
    struct mind minds[MIND_INDEX_LIMIT];
    /* the minds that a player toggles between */
    int keyboard_index, pilot_index;
    /* By index: a bot's latest note, sanitized. Recorded, but never saved. */
    char notes[MIND_INDEX_LIMIT][MIND_NOTE_SIZE];
};

void registry_init(struct mind_registry *registry);

/* Returns true if a bot or a rule mind may be called `name`: it is neither an
 * external mind nor a built-in mind of release 1.0. Later built-in minds can be
 * shadowed, so that adding one breaks no file or command. */
bool registry_is_name_available(const struct mind_registry *registry,
                                const char *name);

/* Returns the index of the added mind, or -1 if the registry is full or the
 * name is not available. */
int registry_add_mind(struct mind_registry *registry,
                      struct mind external_mind);

/* Returns the index of the first mind whose name, alias or qualified name is
 * `name`, or -1. For a name that a user wrote, call minds_find(). */
int registry_find_mind(const struct mind_registry *registry, const char *name);

/* Returns the index of the external mind called `name`, or -1. */
int registry_find_external_mind(const struct mind_registry *registry,
                                const char *name);

/* Fills `world->ready_actors`, and runs each mind on its ready actors, which
 * sets their flags. */
void minds_dispatch(const struct mind_registry *registry, struct world *world,
                    struct mind_cache *cache,
                    struct player_keys keyboard_flags);

/* Runs the built-in mind at `mind_index` on `actor` alone, which must be in
 * `batch`. Returns the actor's flags. */
static inline unsigned minds_run_for_actor(const struct mind_batch *batch,
                                           int mind_index,
                                           const struct actor *actor)
{
    const int32_t index = world_get_index(batch->world, actor);
    struct mind_batch single = *batch;
    single.indexes = &index;
    single.count = 1;
    batch->registry->minds[mind_index].run_batch(&single);
    return actor->flags;
}

#endif
