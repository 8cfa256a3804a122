#include "minds/mind.h"

constexpr int PERIOD_TICKS = 6 * TICKS_PER_SECOND;

static unsigned choose_flags(const struct mind_batch *batch,
                             const struct actor *, struct mind_state *)
{
    const int phase = batch->world->tick % PERIOD_TICKS;
    const bool is_sine_negative = phase >= PERIOD_TICKS / 2;
    const bool is_cosine_negative =
        phase >= PERIOD_TICKS / 4 && phase < 3 * PERIOD_TICKS / 4;
    return (is_sine_negative ? FLAG_UP : FLAG_DOWN) |
           (is_cosine_negative ? FLAG_LEFT : FLAG_RIGHT);
}

MIND(sway, "ai-2", "walks a loop by the sine and cosine of the clock");
