#include "batch/run.h"

#include "batch/interrupt.h"
#include "batch/progress_meter.h"
#include "batch/summary.h"
#include "bot/bot.h"
#include "game/command.h"
#include "game/crowd.h"
#include "mapfile/native/writer.h"
#include "minds/aim.h"

#include "storage/config_checks.h"
#include "world/mechanics/goals.h"

#include <inttypes.h>
#include <sys/param.h>

constexpr int DEFAULT_TICKS_WITH_GOAL = 1'000'000;
/* For a goal such as an extinction, under which the pilot is never stuck. */
constexpr int DEFAULT_TICKS_WITHOUT_ROUTE = 30 * 60 * TICKS_PER_SECOND;
constexpr int DEFAULT_TICKS_WITHOUT_GOAL = 60 * TICKS_PER_SECOND;

/* Changes `old_mind` to `new_mind` for each player in the mask `players`, and
 * returns the mask of those changed. The mind state is kept, so that a world
 * written with the keyboard mind resumes identically. */
static uint64_t replace_player_mind(struct game *game, uint64_t players,
                                    int old_mind, int new_mind)
{
    struct world *world = &game->level.world;
    uint64_t changed_mask = 0;
    for (int i = 0; i < world->player_count; i++) {
        struct actor *body = player_get_body(world, &world->players[i]);
        if (mask_has(players, i) && body && body->mind == old_mind) {
            command_apply_valid(
                game, (struct command){.kind = COMMAND_SET_PLAYER_MIND,
                                       .player_index = i,
                                       .mind = new_mind,
                                       .keeps_memory = true});
            changed_mask |= BIT(i);
        }
    }
    return changed_mask;
}

/* Re-evaluates a loaded OUTCOME_STUCK, because the file or the options may have
 * changed the world. */
static bool is_still_stuck(struct game *game)
{
    struct world *world = &game->level.world;
    struct actor *body = world_get_first_body(world);
    if (!body || body->mind != game->registry.pilot_index)
        return false;
    while (!game_prepare_pilot(game))
        if (interrupt_is_pending())
            return true;
    const struct actor saved_body = *body;
    minds_run_for_actor(&(struct mind_batch){.world = world,
                                             .actors = world->actors.items,
                                             .registry = &game->registry,
                                             .cache = &game->mind_cache},
                        body->mind, body);
    const bool is_stuck = aim_is_stuck(&body->memory);
    *body = saved_body;
    return is_stuck;
}

static int64_t get_default_tick_limit(const struct world *world)
{
    const int32_t deadline = goals_get_deadline(world);
    if (deadline)
        return MAX(deadline - world->tick, 1);
    if (goals_get_target_tiles(world) && world_get_first_body(world))
        return DEFAULT_TICKS_WITH_GOAL;
    return world->goals.count ? DEFAULT_TICKS_WITHOUT_ROUTE
                              : DEFAULT_TICKS_WITHOUT_GOAL;
}

static int64_t get_tick_limit(const struct batch_config *batch,
                              const struct world *world)
{
    const int64_t max_ticks = WORLD_MAX_TICK - world->tick;
    const int64_t ticks = batch->tick_limit != UNSET
                              ? batch->tick_limit
                              : get_default_tick_limit(world);
    return MIN(ticks, max_ticks);
}

static void wait_for_bot(const struct game *game)
{
    struct pollfd fds[GAME_POLL_FD_COUNT];
    const int fd_count = game_get_poll_fds(game, fds);
    poll(fds, (nfds_t)fd_count, game_get_poll_timeout_ms(game));
}

static void print_diagnostic(const struct run_context *run,
                             const struct game *game, const char *prefix,
                             const char *message)
{
    struct error line;
    if (run->is_single_run)
        error_set(&line, "%s%s", prefix, message);
    else
        error_set(&line, "seed %" PRIu64 ": %s%s", game->level.world.seed,
                  prefix, message);
    error_print(run->error_output, line.message);
}

/* A bot that fails to start is an error in the command line, not a result of
 * the contest, so it does not forfeit. */
static bool try_forfeit(struct game *game)
{
    return game->failed_bot && !bot_has_failed_to_start(game->failed_bot) &&
           game_try_forfeit(game);
}

/* Returns false if writing the recording or the trace failed. */
static bool run_ticks(const struct run_context *run, struct game *game)
{
    const struct level *level = &game->level;
    const int64_t summary_interval = run->batch->summary_interval;
    int64_t limit = get_tick_limit(run->batch, &level->world);
    struct progress_meter meter = {};
    if (run->is_single_run)
        meter = progress_meter_create("ticks", (double)limit,
                                      world_has_goal(&level->world));

    enum tick_status status = TICK_DONE;
    for (int64_t completed_ticks = 0;
         completed_ticks < limit &&
         level->progress.outcome == OUTCOME_RUNNING && status != TICK_FAILED &&
         !interrupt_is_pending();) {
        /* Printed before the next tick, so that the final summary is not
         * duplicated. */
        if (summary_interval && completed_ticks && status == TICK_DONE &&
            level_get_total_ticks(level) % summary_interval == 0) {
            progress_meter_clear(&meter);
            summary_print_json(run->output, game);
            if (fflush(run->output) != 0)
                break;
        }
        status = game_tick(game, make_player_keys(0, 0));
        if (status == TICK_PENDING)
            wait_for_bot(game);
        if (status == TICK_FAILED && try_forfeit(game)) {
            progress_meter_clear(&meter);
            print_diagnostic(run, game, "", game->last_error.message);
            status = TICK_PENDING;
        }
        completed_ticks += status == TICK_DONE;
        /* Each level of a campaign has its own default limit. */
        if (status == TICK_DONE && run->batch->tick_limit == UNSET &&
            level->progress.level_count &&
            world_has_event(&level->world, EVENT_LEVEL))
            limit = completed_ticks + get_tick_limit(run->batch, &level->world);
        progress_meter_update(&meter, (double)completed_ticks);
    }
    progress_meter_clear(&meter);
    return status != TICK_FAILED || level->progress.outcome == OUTCOME_ERROR;
}

static void print_outcome_diagnostic(const struct run_context *run,
                                     const struct game *game)
{
    struct error tick_limit_error;
    if (!game_check_tick_limit(game, &tick_limit_error))
        print_diagnostic(run, game, "", tick_limit_error.message);
    if (game->level.progress.outcome == OUTCOME_ERROR)
        print_diagnostic(run, game, "", game->last_error.message);
    if (game->level.progress.outcome == OUTCOME_STUCK &&
        crowd_is_stuck(&game->level.world, &game->registry)) {
        print_diagnostic(
            run, game, "the crowd is stuck: ",
            "no actor is reducing its distance to its goal or to an exit");
    } else if (game->level.progress.outcome == OUTCOME_STUCK) {
        const struct world *world = &game->level.world;
        for (int i = 0; i < world->player_count; i++) {
            const struct actor *body =
                player_get_body(world, &world->players[i]);
            char aim[AIM_TEXT_SIZE];
            if (!body)
                continue;
            aim_describe(&world->rules, &body->memory, aim);
            print_diagnostic(run, game, "the pilot ", aim);
        }
    }
}

/* Returns true if the printed grid is the same for every seed. */
static bool is_seed_independent(const struct run_context *run,
                                const struct load_report *report)
{
    return !report->has_spawn_option && run->batch->tick_limit == 0 &&
           (run->source->kind == SOURCE_FILE ||
            run->source->kind == SOURCE_STDIN);
}

static void print_result(const struct run_context *run, struct game *game,
                         const struct load_report *report)
{
    if (run->batch->should_print_grid) {
        write_grid(run->output, &game->level.world);
        if (!report->has_seed && !is_seed_independent(run, report))
            fprintf(run->error_output, "bodyhop: seed %" PRIu64 "\n",
                    game->level.world.seed);
    } else if (!config_get_stdout_option(run->config)) {
        summary_print_json(run->output, game);
    }
    fflush(run->output);
}

static bool simulate_and_report(const struct run_context *run,
                                struct game *game,
                                const struct load_report *report,
                                struct error *error)
{
    const struct mind_registry *registry = &game->registry;
    const struct progress *progress = &game->level.progress;
    uint64_t replaceable_mask = 0;
    for (int i = 0; i < PLAYER_MAX; i++)
        if (report->player_minds[i] != registry->keyboard_index)
            replaceable_mask |= BIT(i);
    const uint64_t replaced_mask =
        replace_player_mind(game, replaceable_mask, registry->keyboard_index,
                            registry->pilot_index);
    if (progress->outcome == OUTCOME_STUCK && !is_still_stuck(game))
        command_apply_valid(game, (struct command){.kind = COMMAND_RESUME});
    if (!setup_start_recording(game, run->config, error))
        return false;
    if (!run_ticks(run, game))
        return error_set(error, "%s", game->last_error.message);
    if (interrupt_is_pending())
        return true;
    print_outcome_diagnostic(run, game);
    print_result(run, game, report);
    /* Restoring the minds is not part of the recorded run. */
    const bool is_recording_finished = setup_finish_recording(game, error);
    replace_player_mind(game, replaced_mask, registry->pilot_index,
                        registry->keyboard_index);
    return setup_write_world(game, run->config, error) && is_recording_finished;
}

enum exit_status run_load_game(const struct run_context *run, struct game *game,
                               struct load_report *report, struct error *error)
{
    const struct game_config *config = run->config;
    if (!setup_init_game(game, config, error) ||
        !setup_load_level(game, report, run->source, &config->settings, error))
        return get_load_failure_status(report);
    return validate_game_config(
        game, config, run->source, report,
        run->should_print_warnings ? run->error_output : nullptr, error);
}

enum exit_status run_execute(const struct run_context *run,
                             struct run_result *result, struct error *error)
{
    struct game game;
    struct load_report report = {};
    enum exit_status status = run_load_game(run, &game, &report, error);
    if (status == STATUS_OK) {
        if (!simulate_and_report(run, &game, &report, error))
            status = STATUS_FAILED;
        if (!setup_finish_recording(&game, error))
            status = STATUS_FAILED;
    }
    *result = standings_get_run_result(&game.level);
    game_free(&game);
    return status;
}
