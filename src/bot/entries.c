#include "bot/entries.h"

#include "world/mechanics/trips.h"

static int compare_entry_ids(const void *first, const void *second)
{
    const struct bot_request_entry *a = first;
    const struct bot_request_entry *b = second;
    return (a->actor.id > b->actor.id) - (a->actor.id < b->actor.id);
}

struct bot_request_entry *bot_entries_find(const bot_entry_vector *entries,
                                           const struct actor *actor)
{
    return entries->count
               ? bsearch(&(struct bot_request_entry){.actor.id = actor->id},
                         entries->items, (size_t)entries->count,
                         sizeof *entries->items, compare_entry_ids)
               : nullptr;
}

static void add_entry(bot_entry_vector *entries, const struct world *world,
                      const struct actor *actor)
{
    VECTOR_PUSH(*entries) = (struct bot_request_entry){
        *actor, actor_get_player_number(world, actor),
        actor_get_goal(world, actor)};
}

void bot_entries_set_actor(bot_entry_vector *entries, const struct world *world,
                           const struct actor *actor)
{
    entries->count = 0;
    add_entry(entries, world, actor);
}

void bot_entries_collect_ready(bot_entry_vector *entries,
                               const struct world *world, int mind)
{
    entries->count = 0;
    for (int i = 0; i < world->ready_actors.count; i++) {
        const struct actor *actor =
            &world->actors.items[world->ready_actors.items[i]];
        if (actor->mind == mind)
            add_entry(entries, world, actor);
    }
    VECTOR_SORT(*entries, compare_entry_ids);
}

void bot_entries_invalidate(bot_entry_vector *entries)
{
    for (int i = 0; i < entries->count; i++)
        entries->items[i].actor.health = 0;
}

/* Returns false if the id, position or species of `actor` is invalid in
 * `world`, as after the world is replaced. */
static bool is_valid_in_world(const struct world *world,
                              const struct actor *actor)
{
    return actor->id && grid_contains(&world->tiles, actor->position) &&
           actor->species < world->rules.species_count;
}

/* Keeps the valid entries that have left `world` and were no player's body. */
static void keep_dead_entries(bot_entry_vector *entries,
                              const struct world *world)
{
    for (int i = 0; i < world->actors.count; i++) {
        struct bot_request_entry *survivor =
            bot_entries_find(entries, &world->actors.items[i]);
        if (survivor)
            survivor->actor.health = 0; /* marks the entry for removal */
    }
    int dead_count = 0;
    for (int i = 0; i < entries->count; i++) {
        const struct bot_request_entry entry = entries->items[i];
        if (entry.actor.health && !entry.player_number &&
            is_valid_in_world(world, &entry.actor))
            entries->items[dead_count++] = entry;
    }
    entries->count = dead_count;
}

void bot_entries_collect_last(bot_entry_vector *entries,
                              const struct world *world, int mind,
                              const struct observer *observer)
{
    keep_dead_entries(entries, world);
    for (int i = 0; i < world->player_count; i++) {
        const struct actor *body = &observer->players[i].last_body;
        if (world->players[i].body == NO_ACTOR &&
            is_valid_in_world(world, body))
            VECTOR_PUSH(*entries) =
                (struct bot_request_entry){*body, (uint8_t)(i + 1), NO_POINT};
    }
    for (int i = 0; i < entries->count; i++)
        entries->items[i].actor.health = 0;
    for (int i = 0; i < world->actors.count; i++)
        if (world->actors.items[i].mind == mind)
            add_entry(entries, world, &world->actors.items[i]);
    VECTOR_SORT(*entries, compare_entry_ids);
}
