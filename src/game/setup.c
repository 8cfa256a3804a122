#include "game/setup.h"

#include "bot/bot.h"
#include "game/campaign_play.h"
#include "game/progression.h"
#include "mapfile/native/writer.h"
#include "recording/recorder.h"
#include "recording/trace.h"

#include <string.h>
#include <time.h>
#include <unistd.h>

/* Keeps generated seeds short, and exactly representable as JSON numbers. */
constexpr int RANDOM_SEED_LIMIT = 1'000'000'000;

bool is_file_path(const char *path)
{
    return path && strcmp(path, "-") != 0;
}

const char *config_get_stdout_option(const struct game_config *config)
{
    if (config->write_path && !is_file_path(config->write_path))
        return "write";
    return config->trace_path && !is_file_path(config->trace_path) ? "trace"
                                                                   : nullptr;
}

bool setup_add_bot(struct game *game, const char *definition,
                   int64_t timeout_ms, struct error *error)
{
    struct bot *bot =
        bot_create(&game->registry, definition, timeout_ms, error);
    if (bot)
        VECTOR_PUSH(game->bots) = bot;
    return bot != nullptr;
}

bool setup_init_game(struct game *game, const struct game_config *config,
                     struct error *error)
{
    game_init(game);
    for (int i = 0; i < config->bot_definitions.count; i++)
        if (!setup_add_bot(game, config->bot_definitions.items[i],
                           config->bot_timeout_ms, error))
            return false;
    return true;
}

/* Returns a time-based seed for which the start positions of the players in
 * `settings` are not rotated. */
static uint64_t generate_seed(const struct settings *settings)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    const uint64_t time_hash =
        hash_combine((uint64_t)now.tv_sec, (uint64_t)now.tv_nsec);
    const uint64_t seed =
        hash_combine(time_hash, (uint64_t)getpid()) % RANDOM_SEED_LIMIT;
    uint64_t period = 0;
    for (int i = 0; settings && i < settings->deferred_count; i++)
        period += strcmp(settings->deferred[i].name, "player") == 0;
    return period > 1 ? seed - seed % period + 1 : seed;
}

bool setup_load_level(struct game *game, struct load_report *report,
                      const struct source *source,
                      const struct settings *settings, struct error *error)
{
    const struct load_request request = {.source = source,
                                         .registry = &game->registry,
                                         .options = settings,
                                         .default_seed =
                                             generate_seed(settings)};
    /* On the stack, the temporary copy would stay resident for the whole game.
     */
    struct level *level = alloc_zeroed(1, sizeof *level);
    struct campaign campaign;
    if (!campaign_load(&campaign, level, report, &request, error)) {
        free(level);
        return false;
    }
    game_finish_bots(game);
    campaign_free(&game->campaign);
    game->campaign = campaign;
    level_free(&game->level);
    game->level = *level;
    free(level);
    progression_clear_outcome(&game->level, OUTCOME_ERROR);
    game_notify_changed(game);
    return true;
}

bool setup_start_recording(struct game *game, const struct game_config *config,
                           struct error *error)
{
    if (config->trace_path) {
        game->trace = trace_start(config->trace_path, &game->level,
                                  &game->registry, error);
        if (!game->trace)
            return false;
    }
    return !config->record_path ||
           recorder_start(&game->recorder, config->record_path, &game->level,
                          &game->registry, error);
}

bool setup_finish_recording(struct game *game, struct error *error)
{
    const bool is_trace_finished = trace_finish(&game->trace, error);
    return recorder_finish(&game->recorder, error) && is_trace_finished;
}

bool setup_write_world(const struct game *game,
                       const struct game_config *config, struct error *error)
{
    if (is_file_path(config->write_path))
        return game_write_to_path(config->write_path, game, &game->level,
                                  error);
    return !config->write_path ||
           write_check_size(game_write(stdout, game, &game->level, false),
                            "standard output", error);
}
