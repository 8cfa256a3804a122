#include "minds/mind.h"

static unsigned choose_flags(const struct mind_batch *batch,
                             const struct actor *self, struct mind_state *)
{
    return get_random_bits(batch->world, self) & FLAGS_MOVE;
}

MIND(wander, "ai-1", "presses each direction with even odds");
