#include "support/limited_pilot.h"

#include "minds/aim.h"
#include "minds/pilot/pilot.h"

/* The observed state is one tick old, so the reaction time is DELAY_TICKS + 1
 * ticks (0.27 s). */
constexpr int DELAY_TICKS = TICKS_PER_SECOND / 4;

static void press_pending_flags(const struct mind_batch *batch)
{
    struct limited_pilot *pilot = batch->context;
    const bool is_due =
        pilot->is_pending && batch->world->tick >= pilot->press_tick;
    batch->actors[batch->indexes[0]].flags =
        (uint8_t)(is_due ? pilot->flags : 0);
    pilot->is_pending &= !is_due;
}

void limited_pilot_init(struct limited_pilot *pilot, struct game *game)
{
    *pilot = (struct limited_pilot){
        .mind = registry_add_mind(
            &game->registry, (struct mind){.name = LIMITED_PILOT_MIND_NAME,
                                           .run_batch = press_pending_flags,
                                           .context = pilot,
                                           .is_stuck = aim_is_stuck})};
}

void limited_pilot_observe(struct limited_pilot *pilot, struct game *game)
{
    struct world *world = &game->level.world;
    struct actor *body = world_get_first_body(world);
    if (!body || body->mind != pilot->mind || pilot->is_pending ||
        body->ready_tick > world->tick + DELAY_TICKS)
        return;
    pilot->flags = pilot_choose_flags(
        &(struct mind_batch){.world = world, .cache = &game->mind_cache},
        world->players, &body->memory);
    pilot->press_tick = world->tick + DELAY_TICKS;
    pilot->is_pending = pilot->flags != 0;
}
