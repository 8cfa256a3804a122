#include "support/mechanics_fixture.h"

void fixture_init_mechanics_game(struct game *game, const char *rows,
                                 int species, enum perk perk)
{
    struct world *world = &game->level.world;
    fixture_init_game(game, rows, IDLE_MIND_NAME);
    world->mechanics = (struct mechanics){
        .has_hazards = true,
        .has_selection = true,
        .has_mercy = true,
        .recruit_mind = (uint8_t)registry_find_mind(&game->registry, "guard")};
    struct actor *body = world_get_first_body(world);
    world_transform_actor(world, body, species);
    actor_set_mind(body, game->registry.keyboard_index);
    body->facing = EAST;
    world->players[0].progress.perks = (uint32_t)BIT(perk);
    game_notify_changed(game);
}

void fixture_set_spare_mind(struct game *game, const char *name)
{
    game->level.world.players[0].progress.spare_mind =
        (uint8_t)registry_find_mind(&game->registry, name);
}

void fixture_run_heavy_attack(struct game *game)
{
    fixture_get_actor(game, 1, 0)->state = STATE_WINDUP;
    fixture_get_actor(game, 1, 0)->facing = WEST;
    fixture_run_ticks(game, 0, 1);
}
