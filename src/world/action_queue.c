#include "world/action_queue.h"

#include <stdlib.h>

void enqueue_action(struct world *world, const struct actor *actor, int target)
{
    VECTOR_PUSH(world->action_queue) =
        (struct queued_action){.priority = get_actor_priority(world, actor->id),
                               .actor = world_get_index(world, actor),
                               .target = target};
}

/* Copies `count` actions from `source` to `destination`, in order of the high
 * bits of their priority. Priorities are uniform, so the buckets are small. */
static void distribute_actions(const struct queued_action *source,
                               struct queued_action *destination, int count)
{
    const int bucket_shift = __builtin_clzll((unsigned)count);
    const size_t bucket_count = (size_t)1 << (64 - bucket_shift);
    int *starts = alloc_zeroed(bucket_count + 1, sizeof *starts);
    for (int i = 0; i < count; i++)
        starts[(source[i].priority >> bucket_shift) + 1]++;
    for (size_t i = 1; i < bucket_count; i++)
        starts[i] += starts[i - 1];
    for (int i = 0; i < count; i++)
        destination[starts[source[i].priority >> bucket_shift]++] = source[i];
    free(starts);
}

/* A bucket sort, finished by an insertion sort; linear, unlike qsort(). */
void sort_action_queue(struct world *world)
{
    const int count = world->action_queue.count;
    if (count < 2)
        return;
    VECTOR_RESERVE(world->action_queue, 2 * count);
    struct queued_action *actions = world->action_queue.items;
    const struct queued_action *bucketed = actions + count;
    distribute_actions(actions, actions + count, count);
    for (int i = 0; i < count; i++) {
        int j = i;
        for (; j && actions[j - 1].priority > bucketed[i].priority; j--)
            actions[j] = actions[j - 1];
        actions[j] = bucketed[i];
    }
}
