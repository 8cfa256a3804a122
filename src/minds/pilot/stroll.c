#include "minds/pilot/stroll.h"

#include "minds/pilot/cell_iterator.h"

void select_random_target(const struct pilot_context *context)
{
    const struct actor *self = context->self;
    struct random random = {get_random_bits(context->world, self)};
    int best_score = -1;
    struct cell_iterator cells = iterate_reachable_cells(context, STROLL_STEPS);
    while (cell_iterator_advance(&cells)) {
        const int relative_heading = heading_rotate(
            heading_from_points(self->position, cells.position), -self->facing);
        const int score =
            cells.step_count + random_get_below(&random, STROLL_STEPS) +
            STROLL_STEPS / 4 * abs(relative_heading - HEADING_COUNT / 2);
        if (cells.step_count > 0 && score > best_score) {
            best_score = score;
            pilot_set_aim(context, AIM_STROLL, cells.position);
        }
    }
    if (best_score < 0)
        pilot_set_aim(context, AIM_REST, self->position);
}
