/* Never moves, and attacks threats in range. */
#include "minds/escort.h"

static unsigned choose_flags(const struct mind_batch *batch,
                             const struct actor *self,
                             struct mind_state *memory)
{
    memory->aim = AIM_GUARD;
    return attack_nearest_threat(batch->world, self, memory, nullptr);
}

MAP_READING_MIND(guard, nullptr,
                 "holds its ground or a plate, and fights what comes");
