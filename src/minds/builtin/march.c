#include "minds/mind.h"

static unsigned choose_flags(const struct mind_batch *, const struct actor *,
                             struct mind_state *)
{
    return FLAG_UP;
}

MIND(march, "ai-3", "presses UP, always");
