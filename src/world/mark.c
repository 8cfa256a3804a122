#include "world/mark.h"

#include "world/mechanics/allies.h"

#include "world/combat.h"
#include "world/fog.h"

constexpr int MARK_RANK_BITS = 43; /* of the result of get_mark_rank() */

/* Returns the angle between the facing of `actor` and the direction to
 * `position`, in units of 45 degrees. */
static int get_angle_to(const struct actor *actor, struct point position)
{
    const int relative_heading = heading_rotate(
        heading_from_points(actor->position, position), -actor->facing);
    return relative_heading > HEADING_COUNT / 2
               ? HEADING_COUNT - relative_heading
               : relative_heading;
}

bool player_can_enter(const struct world *world, const struct player *player,
                      const struct actor *host)
{
    const struct actor *body = player_get_body(world, player);
    return !world_is_player(world, host) &&
           (actor_can_be_entered(world, host) ||
            host->player_number == body->player_number ||
            (player_has_perk(player, PERK_AMBUSH) &&
             !actor_serves_rival(world, host)));
}

static bool can_mark(const struct world *world, const struct player *player,
                     const struct actor *other)
{
    if (!other || !player_can_enter(world, player, other))
        return false;
    const struct actor *body = player_get_body(world, player);
    if (player_has_perk(player, PERK_RECALL) &&
        other->player_number == body->player_number)
        return true;
    return point_is_within(body->position, other->position,
                           player_get_hop_range(player)) &&
           fov_contains(&player->fov, other->position);
}

/* Returns the sort key of `other` as a mark of `player`; the lowest is chosen.
 * Orders by: within hop range, then within 45 degrees of the facing, then not
 * an ally, then distance, then angle. */
static int64_t get_mark_rank(const struct world *world,
                             const struct player *player,
                             const struct actor *other)
{
    const struct actor *body = player_get_body(world, player);
    const int angle = get_angle_to(body, other->position);
    const bool is_in_range = point_is_within(body->position, other->position,
                                             player_get_hop_range(player));
    return (int64_t)!is_in_range << 42 | (int64_t)(angle > 1) << 41 |
           (int64_t)(other->player_number == body->player_number) << 40 |
           (int64_t)squared_distance(body->position, other->position) << 4 |
           angle;
}

/* Returns the sort key for the mark after the current one. Orders by species,
 * cyclically from the one after the mark's, and then healthy ones first. Actors
 * of the mark's species come last, cyclically by id. Allies out of range follow
 * all others. */
static int64_t get_cyclic_rank(const struct world *world,
                               const struct player *player,
                               const struct actor *other)
{
    const struct actor *mark = player_get_mark(world, player);
    const int64_t rank = get_mark_rank(world, player, other);
    if (!mark)
        return rank;
    const bool is_far =
        !point_is_within(player_get_body(world, player)->position,
                         other->position, player_get_hop_range(player));
    const int64_t offset =
        (other->species + SPECIES_MAX - mark->species - 1) % SPECIES_MAX +
        SPECIES_MAX * (other == mark ? 2 : is_far);
    return offset << (MARK_RANK_BITS + 1) |
           (other->species == mark->species
                ? (uint32_t)(other->id - mark->id - 1)
                : (int64_t)actor_is_hurt(world, other) << MARK_RANK_BITS |
                      rank);
}

/* Returns true if `actor` can enter the tile that the body of `player` faces.
 */
static bool can_pass_faced_tile(const struct world *world,
                                const struct player *player,
                                const struct actor *actor)
{
    const struct actor *body = player_get_body(world, player);
    return actor &&
           mask_has(actor_get_species(world, actor)->passable_tiles,
                    grid_get_kind(&world->tiles,
                                  point_step(body->position, body->facing)));
}

/* As get_mark_rank(), but hosts that pass the faced tile come first. */
static int64_t get_gate_rank(const struct world *world,
                             const struct player *player,
                             const struct actor *other)
{
    return (int64_t)!can_pass_faced_tile(world, player, other)
               << MARK_RANK_BITS |
           get_mark_rank(world, player, other);
}

typedef int64_t rank_function(const struct world *world,
                              const struct player *player,
                              const struct actor *other);

/* Returns the index of the available host with the lowest rank, or NO_ACTOR. */
static int choose_mark(const struct world *world, const struct player *player,
                       rank_function *get_rank)
{
    const struct actor *body = player_get_body(world, player);
    struct point candidates[SPATIAL_INDEX_MAX_RESULTS + SHARED_FOV_MAX];
    int count = spatial_index_query(&world->actor_index,
                                    world->rules.all_species, body->position,
                                    player_get_hop_range(player), candidates);
    for (int i = 0; i < player->ally_fov_count; i++)
        candidates[count++] = player->ally_fovs[i].origin;
    const struct actor *best = nullptr;
    for (int i = 0; i < count; i++) {
        const struct actor *other = world_get_actor_at(world, candidates[i]);
        if (can_mark(world, player, other) &&
            (!best ||
             get_rank(world, player, other) < get_rank(world, player, best)))
            best = other;
    }
    return best ? world_get_index(world, best) : NO_ACTOR;
}

void player_select_next_mark(const struct world *world, struct player *player)
{
    player->mark = choose_mark(world, player, get_cyclic_rank);
    player->is_mark_locked = true;
}

/* If the body faces terrain that it cannot cross, marks a host in range that
 * can. Returns true if the mark is then such a host. */
static bool mark_host_for_gate(const struct world *world, struct player *player)
{
    const struct actor *body = player_get_body(world, player);
    if (can_pass_faced_tile(world, player, body))
        return false;
    const struct actor *host =
        world_get_actor(world, choose_mark(world, player, get_gate_rank));
    if (!can_pass_faced_tile(world, player, host) ||
        !point_is_within(body->position, host->position,
                         player_get_hop_range(player)))
        return false;
    player->mark = world_get_index(world, host);
    return true;
}

void player_update_mark(const struct world *world, struct player *player)
{
    const struct actor *body = player_get_body(world, player);
    const struct actor *mark = player_get_mark(world, player);
    const bool is_valid = can_mark(world, player, mark);
    const bool has_selection = world->mechanics.has_selection;
    player->is_mark_locked &= is_valid;
    if (player->is_mark_locked ||
        (has_selection && mark_host_for_gate(world, player)) ||
        (is_valid && point_is_within(body->position, mark->position, 1)))
        return;
    const struct actor *faced =
        world_get_actor_at(world, point_step(body->position, body->facing));
    if (has_selection && can_mark(world, player, faced))
        player->mark = world_get_index(world, faced);
    else if (!is_valid || mark->player_number)
        player->mark = choose_mark(world, player, get_mark_rank);
}
