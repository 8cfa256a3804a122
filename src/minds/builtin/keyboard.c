#include "minds/mind.h"

static unsigned choose_flags(const struct mind_batch *batch,
                             const struct actor *self,
                             struct mind_state *memory)
{
    /* Clears any aim that a substitute mind has set. */
    *memory = (struct mind_state){};
    return batch->keyboard_flags.flags[actor_get_keyboard_index(self)];
}

MIND(keyboard, nullptr, "presses the keys that are held");
