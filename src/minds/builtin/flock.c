/* Boids: the weighted sum of alignment, cohesion and separation gives the
 * heading. The requested rotation is at most 45 degrees per step. */
#include "minds/perception.h"
#include "minds/steering.h"

#include <sys/param.h>

constexpr int THREAT_RADIUS = 3;
constexpr int FLOCK_RADIUS = SPATIAL_INDEX_WINDOW_RADIUS;
constexpr int ALIGNMENT_WEIGHT = 6;
constexpr int COHESION_WEIGHT = 1;
constexpr int SEPARATION_WEIGHT = 5;
constexpr int INERTIA_WEIGHT = 4;
constexpr int PREFETCH_GROUP_SIZE = 16; /* in actors */
/* A smaller array of actors stays cached, so it is not prefetched. */
constexpr int PREFETCH_MIN_ACTOR_COUNT = 100'000;

/* Returns the actor for `bit` of the window around `self`. */
static inline const struct actor *
get_neighbor(const struct world *world, const struct actor *self, int bit)
{
    const int cell = grid_get_cell(&world->tiles, self->position) +
                     (bit / 8 - FLOCK_RADIUS) * world->tiles.stride + bit % 8 -
                     FLOCK_RADIUS;
    return &world->actors.items[world->occupants[cell] - 1];
}

static int compute_flock_heading(const struct world *world,
                                 const struct actor *self, bool *is_alone)
{
    uint64_t window = spatial_index_get_window(&world->actor_index,
                                               self->species, self->position);
    *is_alone = !(window & (window - 1));
    /* adjacent, not adjacent */
    static const int attraction_weights[] = {-SEPARATION_WEIGHT,
                                             COHESION_WEIGHT};
    const struct point origin = {0, 0};
    const struct point forward = point_step(origin, self->facing);
    int x = INERTIA_WEIGHT * forward.x;
    int y = INERTIA_WEIGHT * forward.y;
    for (; window; window &= window - 1) {
        const int bit = __builtin_ctzll(window);
        const int dx = bit % 8 - FLOCK_RADIUS;
        const int dy = bit / 8 - FLOCK_RADIUS;
        const struct point neighbor_forward =
            point_step(origin, get_neighbor(world, self, bit)->facing);
        const int attraction = attraction_weights[dx * dx + dy * dy > 2];
        x += ALIGNMENT_WEIGHT * neighbor_forward.x + attraction * dx;
        y += ALIGNMENT_WEIGHT * neighbor_forward.y + attraction * dy;
    }
    return heading_from_vector(x, y);
}

/* Returns the actor directly ahead if it is of another species and `self` can
 * daze it, otherwise nullptr. */
static const struct actor *find_scare_target(const struct world *world,
                                             const struct actor *self)
{
    const struct act *act = &actor_get_species(world, self)->act;
    const struct actor *other =
        world_get_actor_at(world, point_step(self->position, self->facing));
    return other && other->species != self->species &&
                   other->state != STATE_DAZED &&
                   actor_get_species(world, other)->size <= act->max_daze_size
               ? other
               : nullptr;
}

static unsigned choose_flags(const struct mind_batch *batch,
                             const struct actor *self,
                             struct mind_state *memory)
{
    const struct world *world = batch->world;
    const struct actor *threat =
        find_nearest_predator(world, self, THREAT_RADIUS);
    if (threat)
        return steer_away(world, self, memory, threat);
    const struct actor *other = find_scare_target(world, self);
    if (other && get_random_bits(world, self) & 1) {
        *memory =
            (struct mind_state){.aim = AIM_SCARE, .subject = other->species};
        return FLAG_ACT;
    }

    bool is_alone;
    const int flock_heading = compute_flock_heading(world, self, &is_alone);
    memory->aim = is_alone ? AIM_ROAM : AIM_FLOCK;
    if (is_alone || flock_heading == HEADING_NONE)
        return steer_randomly(world, self, memory, 6);
    const int relative_heading = heading_rotate(flock_heading, -self->facing);
    const int rotation = relative_heading == 0                  ? 0
                         : relative_heading < HEADING_COUNT / 2 ? 1
                                                                : -1;
    return steer_towards(world, self, heading_rotate(self->facing, rotation));
}

/* Each neighbor costs two dependent cache misses, for its cell and its actor.
 * This overlaps those of a whole group. */
PREFETCH_FUNCTION void prefetch_neighbors(const struct mind_batch *group)
{
    const struct world *world = group->world;
    for (int i = 0; i < group->count; i++) {
        const struct actor *self = &group->actors[group->indexes[i]];
        mind_prefetch_neighborhood(world, self, i);
        for (int y = MAX(self->position.y - FLOCK_RADIUS, 0);
             y <= MIN(self->position.y + FLOCK_RADIUS, world->tiles.height);
             y++)
            PREFETCH(world->occupants[grid_get_cell(
                &world->tiles, point_make(self->position.x, y))]);
    }
    if (world->actors.count < PREFETCH_MIN_ACTOR_COUNT)
        return;
    for (int i = 0; i < group->count; i++) {
        const struct actor *self = &group->actors[group->indexes[i]];
        for (uint64_t window = spatial_index_get_window(
                 &world->actor_index, self->species, self->position);
             window; window &= window - 1)
            PREFETCH(*get_neighbor(world, self, __builtin_ctzll(window)));
    }
}

static void run_batch(const struct mind_batch *batch)
{
    struct mind_batch group = *batch;
    for (int first = 0; first < batch->count; first += PREFETCH_GROUP_SIZE) {
        group.indexes = batch->indexes + first;
        group.count = MIN(PREFETCH_GROUP_SIZE, batch->count - first);
        prefetch_neighbors(&group);
        mind_run_batch(&group, choose_flags, false);
    }
}

BATCH_MIND(flock, nullptr,
           "aligns with its kind, gathers, and keeps its distance");
