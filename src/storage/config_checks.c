#include "storage/config_checks.h"

#include "base/file.h"
#include "recording/format.h"
#include "recording/trace.h"
#include "storage/output_file.h"

static bool check_bots_used(const struct mind_registry *registry,
                            const struct load_report *report,
                            struct error *error)
{
    for (int mind_index = registry->built_in_count;
         mind_index < registry->count; mind_index++)
        if (!(report->minds_used >> mind_index & 1))
            return error_set(error,
                             "bot %s is not assigned to any actor or species; "
                             "add --mind player=%s",
                             registry->minds[mind_index].name,
                             registry->minds[mind_index].name);
    return true;
}

bool is_map_file(const char *path, const struct source *source)
{
    const char *map = source->kind == SOURCE_FILE    ? source->name
                      : source->kind == SOURCE_STDIN ? "/dev/stdin"
                                                     : nullptr;
    return is_file_path(path) && map && is_same_file(path, map);
}

/* Only a world file, which is replaced atomically, may overwrite the map. */
static bool check_not_map(const struct output_file *output, bool is_forced,
                          const struct source *source, const char *source_label,
                          struct error *error)
{
    return (is_forced && !output->is_streamed) ||
           !is_map_file(output->path, source) ||
           error_set(error,
                     "%s %s would overwrite the %s being played; choose "
                     "another path%s",
                     output->option, output->path, source_label,
                     output->is_streamed
                         ? ", even with --force"
                         : ", or add --force, which discards its comments");
}

static bool check_distinct(const struct output_file *first,
                           const struct output_file *second,
                           struct error *error)
{
    return !is_file_path(second->path) ||
           !is_same_target(first->path, second->path) ||
           error_set(error, "%s and %s refer to the same file, %s",
                     first->option, second->option, first->path);
}

static enum exit_status check_outputs(const struct game_config *config,
                                      const struct source *source,
                                      const char *source_label,
                                      struct error *error)
{
    const struct output_file outputs[] = {{.option = "--write",
                                           .path = config->write_path,
                                           .signature = "bodyhop 1\nwritten\n"},
                                          {.option = "--record",
                                           .path = config->record_path,
                                           .signature = RECORDING_MAGIC,
                                           .is_streamed = true},
                                          {.option = "--trace",
                                           .path = config->trace_path,
                                           .signature = TRACE_HEADER,
                                           .is_streamed = true}};
    const enum replace_policy policy = config->is_forced ? REPLACE_ANY
                                       : config->is_interactive
                                           ? REPLACE_NONE
                                           : REPLACE_OWN_OUTPUT;
    for (int i = 0; i < COUNT_OF(outputs); i++) {
        if (!is_file_path(outputs[i].path))
            continue;
        if (!check_not_map(&outputs[i], config->is_forced, source, source_label,
                           error))
            return STATUS_USAGE_ERROR;
        for (int j = i + 1; j < COUNT_OF(outputs); j++)
            if (!check_distinct(&outputs[i], &outputs[j], error))
                return STATUS_USAGE_ERROR;
        if (!output_file_check(&outputs[i], policy, error))
            return STATUS_FAILED;
    }
    return STATUS_OK;
}

enum exit_status validate_game_config(const struct game *game,
                                      const struct game_config *config,
                                      const struct source *source,
                                      const struct load_report *report,
                                      FILE *warning_output, struct error *error)
{
    if (warning_output && *report->warning)
        error_print(warning_output, report->warning);
    if (game->campaign.is_partial && is_map_file(config->write_path, source)) {
        error_set(error,
                  "--write %s would replace the campaign with only level %d; "
                  "choose another path, even with --force",
                  config->write_path, game->level.progress.depth);
        return STATUS_USAGE_ERROR;
    }
    return check_bots_used(&game->registry, report, error)
               ? check_outputs(config, source, "map", error)
               : STATUS_USAGE_ERROR;
}

enum exit_status validate_replay_config(const struct game_config *config,
                                        const char *replay_path,
                                        struct error *error)
{
    const struct source source = {
        .kind = is_file_path(replay_path) ? SOURCE_FILE : SOURCE_STDIN,
        .name = replay_path};
    return check_outputs(config, &source, "recording", error);
}
