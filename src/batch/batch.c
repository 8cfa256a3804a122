#include "batch/batch.h"

#include "batch/check.h"
#include "batch/interrupt.h"
#include "batch/run.h"
#include "mapfile/campaign_index.h"
#include "mapfile/native/writer.h"
#include "recording/replay.h"
#include "recording/trace.h"
#include "storage/config_checks.h"

enum exit_status batch_run_command(batch_command *command,
                                   const struct game_config *config,
                                   const struct batch_config *batch,
                                   struct error *error)
{
    struct source source;
    if (!source_open(&source, config->map, error))
        return STATUS_FAILED;
    const struct run_context run = {.config = config,
                                    .batch = batch,
                                    .source = &source,
                                    .output = stdout,
                                    .error_output = stderr,
                                    .should_print_warnings = true,
                                    .is_single_run = true};
    const enum exit_status status = command(&run, error);
    source_free(&source);
    interrupt_reraise();
    return status;
}

enum exit_status batch_run_single(const struct run_context *run,
                                  struct error *error)
{
    struct run_result result;
    interrupt_install_handlers();
    const enum exit_status status = run_execute(run, &result, error);
    return result.outcome == OUTCOME_ERROR ? STATUS_FAILED : status;
}

/* Plays `replay` to `end_time`, and traces every tick to `path`. */
static bool trace_replay(struct replay *replay, const char *path, int end_time,
                         struct error *error)
{
    struct trace *trace =
        trace_start(path, &replay->level, &replay->registry, error);
    bool ok = trace != nullptr;
    while (ok && replay->time < end_time && replay->time < replay->tick_count)
        ok = trace_write_changes(&trace, error) &&
             replay_seek(replay, replay->time + 1, error);
    return trace_finish(&trace, error) && ok;
}

enum exit_status batch_print_replay(const char *path,
                                    const struct game_config *config,
                                    const struct batch_config *batch,
                                    struct error *error)
{
    const enum exit_status status = validate_replay_config(config, path, error);
    if (status != STATUS_OK)
        return status;
    const int end_time =
        batch->tick_limit == UNSET ? WORLD_MAX_TICK : (int)batch->tick_limit;
    struct replay replay;
    const bool ok =
        replay_open_file(&replay, path, error) &&
        (config->trace_path
             ? trace_replay(&replay, config->trace_path, end_time, error)
             : replay_seek(&replay, end_time, error));
    if (ok) {
        if (batch->should_print_grid)
            write_grid(stdout, &replay.level.world);
        if (replay.is_truncated || batch->tick_limit > replay.tick_count) {
            struct error warning;
            error_set(&warning, "%s: the recording %s at tick %d", replay.name,
                      replay.is_truncated ? "is truncated" : "ends",
                      replay.tick_count);
            error_print(stderr, warning.message);
        }
    }
    replay_free(&replay);
    return ok ? STATUS_OK : STATUS_FAILED;
}

/* Prints a report for each level of the campaign in `request`. Returns false if
 * any cannot be won. */
static bool check_campaign(const struct load_request *request,
                           struct error *error)
{
    map_section_vector sections;
    bool ok = campaign_index_build(&sections, request->source, error);
    int failure_count = 0;
    for (int i = 0; ok && i < sections.count; i++) {
        struct level level;
        struct load_report report;
        ok = campaign_index_load_level(&sections, i, &level, &report, request,
                                       error);
        if (!ok)
            break;
        printf("level: %d of %d, at line %d\n", i + 1, sections.count,
               sections.items[i].first_line);
        bool is_winnable =
            check_print_report(stdout, request->source->name, &level, &report);
        if (i + 1 < sections.count && !world_has_goal(&level.world)) {
            puts("So the next level cannot be reached.");
            is_winnable = false;
        }
        putchar('\n');
        failure_count += !is_winnable;
        level_free(&level);
    }
    if (ok)
        printf("%d of %d levels failed the check.\n", failure_count,
               sections.count);
    free(sections.items);
    return ok && !failure_count;
}

enum exit_status batch_check_map(const struct run_context *run,
                                 struct error *error)
{
    struct game game;
    struct load_report report = {};
    enum exit_status status = run_load_game(run, &game, &report, error);
    const struct load_request request = {.source = run->source,
                                         .registry = &game.registry,
                                         .options = &run->config->settings,
                                         .default_seed = game.level.world.seed};
    if (status == STATUS_OK &&
        !(game.campaign.levels.count
              ? check_campaign(&request, error)
              : check_print_report(stdout, run->source->name, &game.level,
                                   &report)))
        status = STATUS_FAILED;
    game_free(&game);
    return status;
}
