/* Repeats each action of its leader once, except a hop. */
#include "minds/escort.h"

static unsigned choose_flags(const struct mind_batch *batch,
                             const struct actor *self,
                             struct mind_state *memory)
{
    const struct world *world = batch->world;
    const struct actor *leader = get_leader(world, self);
    memory->aim = AIM_ECHO;
    /* The flags of an actor in cooldown do not change during dispatch, and its
     * ready_tick identifies the action. */
    if (!leader || world_is_ready(world, leader) ||
        leader->state == STATE_DAZED ||
        memory->count == (uint16_t)leader->ready_tick)
        return 0;
    memory->count = (uint16_t)leader->ready_tick;
    return leader->flags & FLAG_HOP ? 0 : leader->flags;
}

MAP_READING_MIND(echo, nullptr, "presses what you press");
