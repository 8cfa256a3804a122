#include "support/dungeon_fixture.h"

void fixture_start_dungeon_request(struct game *game,
                                   struct dungeon_request request,
                                   const char *mind_name)
{
    game_init(game);
    dungeon_generate(&game->level, &request, &game->registry);
    dungeon_add_rival(&game->level, &game->registry);
    actor_set_mind(world_get_first_body(&game->level.world),
                   registry_find_mind(&game->registry, mind_name));
    game_notify_changed(game);
}

void fixture_start_dungeon(struct game *game, uint64_t seed, int depth,
                           const char *mind_name)
{
    fixture_start_dungeon_request(
        game,
        (struct dungeon_request){.seed = seed, .depth = depth, .difficulty = 1},
        mind_name);
}

struct point fixture_find_position(const struct world *world, int kind,
                                   int index)
{
    for (int i = 0; i < world->fixtures.count; i++) {
        const struct point position = world->fixtures.items[i].position;
        if (grid_get_kind(&world->tiles, position) == kind && index-- == 0)
            return position;
    }
    return NO_POINT;
}
