#include "bench/dungeon_trial.h"

#include "mapgen/dungeon.h"
#include "support/limited_pilot.h"

constexpr int GAME_TICK_LIMIT = 90 * 60 * TICKS_PER_SECOND;
constexpr int LEVEL_TICK_LIMIT = 5 * 60 * TICKS_PER_SECOND;
constexpr int SPARE_LIVES = 99;

static void force_choice(struct game *game, struct forced_choice choice)
{
    struct world *world = &game->level.world;
    struct player_progress *progress = &world->players[0].progress;
    progress->lives = SPARE_LIVES;
    progress->perks = choice.perk ? (uint32_t)BIT(choice.perk) : 0;
    if (choice.mind_name)
        progress->spare_mind =
            (uint8_t)registry_find_mind(&game->registry, choice.mind_name);
    for (int i = world->fixtures.count - 1; i >= 0; i--) {
        const struct point position = world->fixtures.items[i].position;
        if (grid_get_kind(&world->tiles, position) == TILE_SHRINE)
            world_set_tile(world, position, TILE_FLOOR);
    }
}

static void start_game(struct game *game, struct limited_pilot *limited_pilot,
                       const struct trial_config *config)
{
    game_init(game);
    limited_pilot_init(limited_pilot, game);
    dungeon_generate(
        &game->level,
        &(struct dungeon_request){
            .seed = config->seed,
            .depth = config->single_depth ? config->single_depth : 1,
            .difficulty = config->difficulty},
        &game->registry);
    dungeon_add_rival(&game->level, &game->registry);
    actor_set_mind(world_get_first_body(&game->level.world),
                   config->is_limited ? limited_pilot->mind
                                      : game->registry.pilot_index);
    if (config->single_depth)
        force_choice(game, config->choice);
    game_notify_changed(game);
}

/* Returns the damage event count of the first player in the last tick. */
static int count_hits(const struct world *world)
{
    int count = 0;
    for (int i = 0; i < world->events.count; i++) {
        const struct event *event = &world->events.items[i];
        count += event->object_player == 1 &&
                 (event->kind == EVENT_HIT || event->kind == EVENT_SPARED ||
                  event->kind == EVENT_KILLED || event->kind == EVENT_BURNED);
    }
    return count;
}

struct trial_result run_trial(const struct trial_config *config,
                              struct dungeon_metrics *metrics)
{
    static struct game game;
    struct limited_pilot limited_pilot;
    start_game(&game, &limited_pilot, config);
    const struct world *world = &game.level.world;
    const struct player_progress *player = &world->players[0].progress;
    const int last_depth =
        config->single_depth ? config->single_depth : DUNGEON_DEPTHS;
    struct trial_result result = {};
    if (metrics)
        dungeon_metrics_begin_game(metrics, &game.level);
    while (!game_is_over(&game) && game.level.progress.depth <= last_depth) {
        result.is_unfinished =
            world->tick >=
            (config->single_depth ? LEVEL_TICK_LIMIT : GAME_TICK_LIMIT);
        if (result.is_unfinished)
            break;
        const int lives = player->lives;
        if (metrics)
            dungeon_metrics_begin_tick(metrics, &game.level);
        limited_pilot_observe(&limited_pilot, &game);
        while (game_tick(&game, (struct player_keys){}) == TICK_PENDING)
            continue;
        if (metrics)
            dungeon_metrics_end_tick(metrics, &game.level);
        result.hit_count += count_hits(world);
        result.lost_life_count += player->lives < lives;
        result.restart_count +=
            player->lives < lives && player->cause == CAUSE_GAVE_UP;
    }
    result.is_unfinished |= game.level.progress.outcome == OUTCOME_DIED &&
                            player->cause == CAUSE_GAVE_UP;
    result.is_won = game.level.progress.outcome == OUTCOME_WON;
    result.tick_count = world->tick;
    result.gem_count = (int)player->gem_count;

    game_free(&game);
    return result;
}
