#include "minds/mind.h"

static unsigned choose_flags(const struct mind_batch *,
                             const struct actor *self, struct mind_state *)
{
    return heading_to_flags(self->was_blocked ? heading_reverse(self->facing)
                                              : self->facing);
}

MIND(stampede, nullptr, "runs ahead, and turns back at each bump");
