#include "game/join.h"

#include "base/text.h"
#include "level/free_cells.h"
#include "mapgen/dungeon_team.h"
#include "world/mechanics/match.h"
#include "world/spirit.h"

#include <limits.h>
#include <string.h>

bool join_is_placeholder_name(const char *name)
{
    return strncmp(name, PLACEHOLDER_NAME_PREFIX,
                   strlen(PLACEHOLDER_NAME_PREFIX)) == 0;
}

int join_get_player_index(const struct world *world)
{
    int index = 0;
    while (index < world->player_count &&
           !join_is_placeholder_name(world->players[index].name))
        index++;
    return index;
}

static bool check_name(const struct world *world,
                       const char name[PLAYER_NAME_SIZE], struct error *error)
{
    char terminated_name[PLAYER_NAME_SIZE + 1] = "";
    memcpy(terminated_name, name, PLAYER_NAME_SIZE);
    if (!text_check_name("player", terminated_name, error))
        return false;
    if (strcmp(name, "none") == 0 || join_is_placeholder_name(name))
        return error_set(error, "player name '%s' is reserved", name);
    return world_find_player(world, name) < 0 ||
           error_set(error, "player name '%s' is already in use", name);
}

/* Returns the player whose start is farthest from the nearest body, or nullptr
 * if no start is recorded. */
static const struct player *find_farthest_start(const struct world *world)
{
    const struct player *best = nullptr;
    int best_distance = -1;
    for (int i = 0; i < world->player_count; i++) {
        const struct point start = world->players[i].start_position;
        int distance = INT_MAX;
        for (int j = 0; j < world->player_count; j++) {
            const struct actor *body =
                player_get_body(world, &world->players[j]);
            if (body && chebyshev_distance(start, body->position) < distance)
                distance = chebyshev_distance(start, body->position);
        }
        if (grid_contains(&world->tiles, start) && distance > best_distance) {
            best = &world->players[i];
            best_distance = distance;
        }
    }
    return best;
}

/* Spawns next to `neighbor`, which may be nullptr, and as its species. If that
 * fails, spawns a human in the largest open area. */
static bool spawn_body(struct level *level, struct player *player,
                       const struct player *neighbor, int mind)
{
    const struct player *owner = match_has_combat(&level->world)
                                     ? find_farthest_start(&level->world)
                                     : nullptr;
    if (owner && level_spawn_body(level, player, owner->start_species,
                                  owner->start_position, mind))
        return true;
    if (neighbor) {
        const struct actor *body = player_get_body(&level->world, neighbor);
        if (level_spawn_body(level, player, body->species, body->position,
                             mind))
            return true;
    }
    const struct point origin = find_start_position(&level->world);
    return point_is_valid(origin) &&
           level_spawn_body(level, player, HUMAN, origin, mind);
}

bool join_add_player(struct level *level, const char name[PLAYER_NAME_SIZE],
                     int mind, struct error *error)
{
    struct world *world = &level->world;
    const int player_index = join_get_player_index(world);
    if (!check_name(world, name, error))
        return false;
    if (player_index < world->player_count) {
        strncpy(world->players[player_index].name, name, PLAYER_NAME_SIZE - 1);
        player_set_mind(world, &world->players[player_index], mind);
        return true;
    }
    if (player_index == PLAYER_MAX)
        return error_set(error,
                         "cannot add player '%s': the player count limit is %d",
                         name, PLAYER_MAX);

    const struct player *neighbor = team_find_active_player(world);
    world_set_player_count(world, player_index + 1);
    struct player *player = &world->players[player_index];
    if (!spawn_body(level, player, neighbor, mind)) {
        world_set_player_count(world, player_index);
        return error_set(error,
                         "cannot add player '%s': no free cell or actor id is "
                         "left (actor count %d)",
                         name, world->actors.count);
    }
    strncpy(player->name, name, PLAYER_NAME_SIZE - 1);
    if (neighbor && level_is_dungeon(level))
        team_add_member(level, player, neighbor);
    world->events.count = 0;
    return true;
}

bool join_rename_player(struct world *world, int player_index,
                        const char name[PLAYER_NAME_SIZE], struct error *error)
{
    if (!world->player_count)
        return error_set(error,
                         "cannot rename player_index=%d: the player count is 0",
                         player_index);
    if (!check_name(world, name, error))
        return false;
    strncpy(world->players[player_index].name, name, PLAYER_NAME_SIZE - 1);
    return true;
}
