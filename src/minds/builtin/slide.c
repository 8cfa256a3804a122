#include "minds/mind.h"

static unsigned choose_flags(const struct mind_batch *,
                             const struct actor *self, struct mind_state *)
{
    return heading_to_flags(heading_rotate(self->facing, self->was_blocked));
}

MIND(slide, "ai-4", "goes ahead, and turns 45 degrees left at each bump");
