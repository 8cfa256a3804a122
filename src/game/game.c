#include "game/game.h"

#include "bot/bot.h"
#include "game/campaign_play.h"
#include "game/progression.h"

#include "minds/pilot/pilot.h"
#include "recording/recorder.h"
#include "recording/trace.h"
#include "world/mechanics/goals.h"
#include "world/spirit.h"
#include "world/step.h"

void game_init(struct game *game)
{
    *game = (struct game){};
    registry_init(&game->registry);
}

struct bot_scene game_make_bot_scene(const struct game *game)
{
    const struct level *level = &game->level;
    struct bot_scene scene = {.level = level,
                              .registry = &game->registry,
                              .loss_cause = progression_get_loss_cause(level)};
    for (int i = 0; i < level->world.player_count; i++)
        scene.scores[i] =
            progression_compute_score(level, &level->world.players[i]);
    return scene;
}

void game_finish_bots(struct game *game)
{
    const struct bot_scene scene = game_make_bot_scene(game);
    for (int i = 0; i < game->bots.count; i++)
        bot_finish_game(game->bots.items[i], &scene);
}

void game_free(struct game *game)
{
    game_finish_bots(game);
    for (int i = 0; i < game->bots.count; i++)
        bot_free(game->bots.items[i]);
    free(game->bots.items);
    level_free(&game->level);
    initial_level_free(&game->initial);
    campaign_free(&game->campaign);
    mind_cache_free(&game->mind_cache);
}

static void invalidate_bot_maps(struct game *game)
{
    for (int i = 0; i < game->bots.count; i++)
        bot_invalidate_map(game->bots.items[i]);
}

static void refresh_derived_state(struct game *game)
{
    game->edit_revision++;
    mind_cache_invalidate(&game->mind_cache);
    update_player_views(&game->level.world);
    progression_check_initial_win(&game->level);
    invalidate_bot_maps(game);
}

void game_notify_changed(struct game *game)
{
    refresh_derived_state(game);
    recorder_notify_changed(game->recorder);
}

void game_notify_edited(struct game *game, struct point tile_position)
{
    refresh_derived_state(game);
    recorder_record_edit(game->recorder, tile_position);
}

bool game_check_tick_limit(const struct game *game, struct error *error)
{
    return game->level.world.tick < WORLD_MAX_TICK ||
           error_set(error, "cannot advance beyond the tick limit of %d",
                     WORLD_MAX_TICK);
}

/* Returns true if at least one body exists, for which player_is_active(), and
 * the mind of each reports that it is stuck. Returns false if the world has no
 * goal tile, which a mind under fog cannot detect. */
static bool are_all_players_stuck(const struct game *game)
{
    const struct world *world = &game->level.world;
    bool has_body = false;
    for (int i = 0; i < world->player_count; i++) {
        const struct actor *body = player_get_body(world, &world->players[i]);
        if (!body || !player_is_active(&world->players[i]))
            continue;
        const struct mind *mind = &game->registry.minds[body->mind];
        if (!mind->is_stuck || !mind->is_stuck(&body->memory))
            return false;
        has_body = true;
    }
    return has_body && goals_get_target_tiles(world);
}

/* Polls every bot for its response, so that they compute concurrently. */
static enum tick_status poll_bots(struct game *game)
{
    const struct bot_scene scene = game_make_bot_scene(game);
    enum tick_status status = TICK_DONE;
    for (int i = 0; i < game->bots.count; i++) {
        const enum bot_status bot_status =
            bot_poll(game->bots.items[i], &scene, &game->last_error);
        if (bot_status == BOT_FAILED) {
            game->failed_bot = game->bots.items[i];
            progression_set_error(&game->level);
            recorder_notify_changed(game->recorder);
            return TICK_FAILED;
        }
        if (bot_status == BOT_PENDING)
            status = TICK_PENDING;
    }
    return status;
}

/* Collects the bots' responses, then updates the recording and the trace. */
static enum tick_status prepare_tick(struct game *game)
{
    game->failed_bot = nullptr;
    const enum tick_status status =
        game->bots.count ? poll_bots(game) : TICK_DONE;
    if (status != TICK_DONE)
        return status;
    return recorder_begin_tick(&game->recorder, &game->last_error) &&
                   trace_write_changes(&game->trace, &game->last_error)
               ? TICK_DONE
               : TICK_FAILED;
}

bool game_prepare_pilot(struct game *game)
{
    const struct world *world = &game->level.world;
    for (int i = 0; i < world->player_count; i++) {
        const struct player *player = &world->players[i];
        const struct actor *body = player_get_body(world, player);
        game->mind_cache.players[i].is_pending = false;
        if (body && body->mind == game->registry.pilot_index &&
            world_is_ready(world, body) &&
            !pilot_prepare(world, player, &game->mind_cache, SLICE_NODE_BUDGET))
            return false;
    }
    return true;
}

int game_get_poll_timeout_ms(const struct game *game)
{
    for (int i = 0; i < game->level.world.player_count; i++)
        if (game->mind_cache.players[i].is_pending)
            return 0;
    return GAME_POLL_INTERVAL_MS;
}

/* Enters the next level if this one is won. On failure, the game stays over. */
static bool advance_campaign(struct game *game)
{
    return game->level.progress.outcome != OUTCOME_WON ||
           game->level.progress.depth >= game->campaign.levels.count ||
           campaign_enter_next_level(game, &game->last_error);
}

/* Sets `is_absent` from game->absent_players, but only where an exit moves
 * every player on, and while a present player has a life left. */
static void mark_absent_players(struct game *game)
{
    struct world *world = &game->level.world;
    bool has_present_player = false;
    for (int i = 0; i < world->player_count; i++)
        has_present_player |= !mask_has(game->absent_players, i) &&
                              !world->players[i].is_rival &&
                              world->players[i].progress.lives > 0;
    const bool has_levels =
        level_is_dungeon(&game->level) || game->level.progress.level_count;
    for (int i = 0; i < world->player_count; i++)
        world->players[i].is_absent = has_present_player && has_levels &&
                                      mask_has(game->absent_players, i);
}

enum tick_status game_tick(struct game *game, struct player_keys keys)
{
    struct world *world = &game->level.world;
    if (game_is_over(game))
        return TICK_DONE;
    if (!game_check_tick_limit(game, &game->last_error))
        return TICK_FAILED;

    mark_absent_players(game);
    if (!game_prepare_pilot(game))
        return TICK_PENDING;
    if (game->bots.count) /* a bot's request lists its ready actors */
        collect_ready_actors(world);
    const enum tick_status status = prepare_tick(game);
    if (status != TICK_DONE)
        return status;
    minds_dispatch(&game->registry, world, &game->mind_cache, keys);
    step_world(world);
    progression_handle_events(&game->level, &game->registry,
                              are_all_players_stuck(game));
    if (world_has_event(world, EVENT_LEVEL))
        mind_cache_invalidate(&game->mind_cache);
    const bool ok = advance_campaign(game);
    for (int i = 0; i < game->bots.count; i++)
        bot_observe_tick(game->bots.items[i], &game->level);
    recorder_end_tick(game->recorder);
    return ok ? TICK_DONE : TICK_FAILED;
}

int game_get_poll_fds(const struct game *game,
                      struct pollfd fds[GAME_POLL_FD_COUNT])
{

    static_assert(GAME_POLL_FD_COUNT >= BOT_POLL_FD_COUNT * REGISTRY_MAX_MINDS);
    int count = 0;
    for (int i = 0; i < game->bots.count; i++)
        count += bot_get_poll_fds(game->bots.items[i], fds + count);
    return count;
}

/* Replaces `mind` with the default in every actor, species assignment and
 * player's original_mind, and removes it from spare minds and shrines. */
static void reset_mind_assignments(struct game *game, int mind)
{
    struct world *world = &game->level.world;
    for (int species = 0; species < world->rules.species_count; species++)
        if (world->species_minds[species] == mind)
            world->species_minds[species] = (uint8_t)get_default_mind(
                &game->registry, &world->rules, species);
    for (int i = 0; i < world->actors.count; i++) {
        struct actor *actor = &world->actors.items[i];
        const bool is_player = world_is_player(world, actor);
        const int species_mind = world->species_minds[actor->species];
        if (actor->mind == mind)
            actor_set_mind(actor, is_player ? game->registry.keyboard_index
                                            : species_mind);
        if (is_player && actor_get_player(world, actor)->original_mind == mind)
            actor_get_player(world, actor)->original_mind =
                (uint8_t)species_mind;
    }
    for (int i = 0; i < world->player_count; i++)
        if (world->players[i].progress.spare_mind == mind)
            world->players[i].progress.spare_mind = 0;
    for (int i = 0; i < world->fixtures.count; i++)
        if (world->fixtures.items[i].mind == mind)
            world->fixtures.items[i].mind = 0;
}

static void remove_failed_bot(struct game *game)
{
    reset_mind_assignments(game, bot_get_mind_index(game->failed_bot));
    progression_clear_outcome(&game->level, OUTCOME_ERROR);
    game_notify_changed(game);
}

/* Removes all lives of `player`. Its body becomes a non-player actor. */
static void forfeit_player(struct world *world, struct player *player)
{
    const int mind = player_get_mind(world, player);
    struct actor *body = player_get_body(world, player);
    if (body) {
        world_release_body(world, body);
        actor_set_mind(body, player->original_mind);
    }
    player->mark = NO_ACTOR;
    player->last_mind = (uint8_t)mind;
    player->progress.lives = 0;
    player->progress.cause = CAUSE_GAVE_UP;
    player->progress.has_forfeited = true;
}

bool game_try_forfeit(struct game *game)
{
    struct world *world = &game->level.world;
    uint64_t bot_players = 0;
    bool has_survivor = false;
    for (int i = 0; game->failed_bot && i < world->player_count; i++) {
        const struct player *player = &world->players[i];
        if (player->is_rival || player->progress.lives <= 0)
            continue;
        if (player_get_mind(world, player) ==
            bot_get_mind_index(game->failed_bot))
            bot_players |= BIT(i);
        else
            has_survivor = true;
    }
    if (!bot_players || !has_survivor)
        return false;
    for (int i = 0; i < world->player_count; i++) {
        if (!mask_has(bot_players, i))
            continue;
        forfeit_player(world, &world->players[i]);
        error_append(&game->last_error, "\nplayer '%s' forfeits",
                     world->players[i].name);
    }
    remove_failed_bot(game);
    return true;
}

void game_recover_from_failure(struct game *game)
{
    if (game->failed_bot && !game_try_forfeit(game))
        remove_failed_bot(game);
}

bool game_is_over(const struct game *game)
{
    return progression_is_over(&game->level);
}
