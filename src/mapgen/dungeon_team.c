#include "mapgen/dungeon_team.h"

#include "world/mechanics/allies.h"
#include "world/spawn.h"

#include <string.h>

/* A new predator is more than this many steps from every player's body. */
constexpr int SAFE_DISTANCE = 10;
/* Predators per extra player: 1, plus 1 per this many depths. */
constexpr int DEPTHS_PER_PREDATOR = 3;

struct player *team_find_active_player(struct world *world)
{
    for (int i = 0; i < world->player_count; i++)
        if (world->players[i].body != NO_ACTOR && !world->players[i].is_rival)
            return &world->players[i];
    return nullptr;
}

void team_add_lives(struct level *level, struct player *player, int delta)
{
    struct world *world = &level->world;
    const int sum = player->progress.lives + delta;
    player->progress.lives = sum < 0 ? 0 : sum < INT16_MAX ? sum : INT16_MAX;
    for (int i = 0; level_is_dungeon(level) && i < world->player_count; i++)
        if (players_are_friends(world, i + 1,
                                player_get_number(world, player))) {
            world->players[i].progress.lives = player->progress.lives;
            world->players[i].progress.cause = player->progress.cause;
        }
}

static bool is_near_player(const struct world *world, struct point position)
{
    for (int i = 0; i < world->player_count; i++) {
        const struct actor *body = player_get_body(world, &world->players[i]);
        if (body && point_is_within(body->position, position, SAFE_DISTANCE))
            return true;
    }
    return false;
}

/* Returns a random non-ally predator beyond SAFE_DISTANCE of every body, or
 * nullptr. The choice is independent of the order of the array. */
static const struct actor *choose_predator(const struct world *world)
{
    const struct actor *best = nullptr;
    uint64_t best_priority = UINT64_MAX;
    for (int i = 0; i < world->actors.count; i++) {
        const struct actor *actor = &world->actors.items[i];
        const uint64_t priority =
            hash_combine(get_actor_priority(world, actor->id), world->last_id);
        if (priority < best_priority && !actor->player_number &&
            actor_get_species(world, actor)->prey_mask &&
            !is_near_player(world, actor->position)) {
            best = actor;
            best_priority = priority;
        }
    }
    return best;
}

/* Duplicates existing predators, so the level keeps its theme, and its terrain
 * does not depend on the player count. */
static void add_predators(struct world *world, int count)
{
    for (int i = 0; i < count; i++) {
        const struct actor *original = choose_predator(world);
        if (original)
            (void)spawn_actor_near(world, original->species, original->position,
                                   EAST);
    }
}

static int get_predators_per_player(const struct level *level)
{
    return 1 + level->progress.depth / DEPTHS_PER_PREDATOR;
}

void team_add_member(struct level *level, struct player *new_member,
                     const struct player *member)
{
    struct world *world = &level->world;
    new_member->team = member->team;
    new_member->progress.lives = member->progress.lives;
    new_member->progress.cause = member->progress.cause;
    team_add_lives(level, new_member, 1);
    if (world->has_fog) {
        memcpy(new_member->remembered.cells, member->remembered.cells,
               grid_get_cell_count(&member->remembered));
        memcpy(new_member->last_seen, member->last_seen,
               sizeof member->last_seen);
    }
    add_predators(world, get_predators_per_player(level));
}

void team_populate_level(struct level *level)
{
    struct world *world = &level->world;
    for (int i = 1; world->has_fog && i < world->player_count; i++)
        memcpy(world->players[i].remembered.cells,
               world->players[0].remembered.cells,
               grid_get_cell_count(&world->tiles));
    add_predators(world, (level_count_contestants(level) - 1) *
                             get_predators_per_player(level));
}
