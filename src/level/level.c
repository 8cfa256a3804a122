#include "level/level.h"

#include "world/spawn.h"
#include "world/spirit.h"

const char *const outcome_names[OUTCOME_COUNT] = {[OUTCOME_RUNNING] = "running",
                                                  [OUTCOME_WON] = "won",
                                                  [OUTCOME_DIED] = "died",
                                                  [OUTCOME_STUCK] = "stuck",
                                                  [OUTCOME_ERROR] = "error"};

void level_init(struct level *level, const struct ruleset *rules,
                struct grid tiles, uint64_t seed,
                const struct mind_registry *registry)
{
    *level = (struct level){.progress = INITIAL_PROGRESS};
    world_init(&level->world, rules, tiles, seed);
    world_set_player_count(&level->world, 1);
    for (int species = 0; species < rules->species_count; species++)
        level->world.species_minds[species] =
            (uint8_t)get_default_mind(registry, rules, species);
}

void level_free(struct level *level)
{
    world_free(&level->world);
    for (int i = 0; i < level->annotations.count; i++)
        free(level->annotations.items[i].text);
    free(level->annotations.items);
    free(level->title);
    *level = (struct level){};
}

void level_add_annotation(struct level *level, struct annotation annotation)
{
    annotation.text = alloc_string(annotation.text);
    VECTOR_PUSH(level->annotations) = annotation;
}

void level_enter_host(struct level *level, struct player *player,
                      struct actor *host, int mind)
{
    host->facing = EAST;
    player_enter_body(&level->world, player, host, mind);
    player->progress.worn_species |= BIT(host->species);
}

struct actor *level_add_player(struct level *level, struct player *player,
                               int species, struct point position, int mind)
{
    struct actor *body = world_add_actor(&level->world, species, position);
    level_enter_host(level, player, body, mind);
    return body;
}

struct actor *level_spawn_body(struct level *level, struct player *player,
                               int species, struct point origin, int mind)
{
    const struct world *world = &level->world;
    const struct point position =
        find_nearest_free_position(world, species, origin, 0);
    if (!point_is_valid(position) || !world_can_add_actor(world))
        return nullptr;
    return level_add_player(level, player, species, position, mind);
}

void level_clear_progress(struct level *level)
{
    struct world *world = &level->world;
    level->progress = INITIAL_PROGRESS;
    world->statistics = (struct statistics){};
    for (int i = 0; i < world->player_count; i++) {
        struct player *player = &world->players[i];
        const struct actor *body = player_get_body(world, player);
        player->progress = make_player(i).progress;
        player->progress.lives = world_get_initial_lives(world);
        player->progress.worn_species = body ? BIT(body->species) : 0;
    }
}

void level_set_species_mind(struct level *level, int species, int mind)
{
    struct world *world = &level->world;
    world->species_minds[species] = (uint8_t)mind;
    for (int i = 0; i < world->actors.count; i++) {
        if (world->actors.items[i].species != species)
            continue;
        if (world_is_player(world, &world->actors.items[i]))
            actor_get_player(world, &world->actors.items[i])->original_mind =
                (uint8_t)mind;
        else if (world->actors.items[i].mind != mind)
            actor_set_mind(&world->actors.items[i], mind);
    }
}

int level_count_contestants(const struct level *level)
{
    int count = 0;
    for (int i = 0; i < level->world.player_count; i++)
        count += !level->world.players[i].is_rival;
    return count;
}
