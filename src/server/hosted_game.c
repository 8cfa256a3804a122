#include "server/hosted_game.h"

#include "base/file.h"
#include "game/campaign_play.h"
#include "game/join.h"
#include "storage/autosave.h"

#include <string.h>
#include <unistd.h>

static bool load_source(struct hosted_game *host, const struct source *source,
                        const struct settings *settings, struct error *error)
{
    struct game *game = &host->game;
    struct load_report report;
    if (!setup_load_level(game, &report, source, settings, error))
        return false;
    host->is_scored = game_is_over(game);
    return true;
}

static bool load_map(struct hosted_game *host, const char *map,
                     const struct settings *settings, struct error *error)
{
    struct source source = {};
    const bool ok = source_open(&source, map, error) &&
                    load_source(host, &source, settings, error);
    source_free(&source);
    return ok;
}

void hosted_game_capture_start(struct hosted_game *host)
{
    struct source *start = &host->start;
    if (level_is_dungeon(&host->game.level))
        return;
    source_free(start);
    FILE *stream = alloc_check(open_memstream(&start->buffer, &start->size));
    game_write(stream, &host->game, &host->game.level, false);
    start->text = alloc_check(fclose(stream) == 0 ? start->buffer : nullptr);
    host->is_start_saved = false;
}

static bool read_start(struct hosted_game *host)
{
    char *path = share_get_path(host->address, SHARE_START_SUFFIX);
    struct error ignored;
    host->is_start_saved = source_open(&host->start, path, &ignored);
    free(path);
    return host->is_start_saved;
}

bool hosted_game_open(struct hosted_game *host, struct game_address address,
                      const struct game_config *config, struct error *error)
{
    *host = (struct hosted_game){.address = address,
                                 .score_directory = config->score_directory};
    char *save_path = share_get_path(address, SHARE_SAVE_SUFFIX);
    struct settings no_settings;
    settings_init(&no_settings);
    const bool is_resumed = access(save_path, F_OK) == 0;
    const bool ok =
        setup_init_game(&host->game, config, error) &&
        (is_resumed ? load_map(host, save_path, &no_settings, error)
                    : load_map(host, config->map, &config->settings, error));
    if (ok && !(is_resumed && !level_is_dungeon(&host->game.level) &&
                read_start(host)))
        hosted_game_capture_start(host);
    host->start.name = address.name;
    free(save_path);
    return ok;
}

void hosted_game_free(struct hosted_game *host)
{
    game_free(&host->game);
    source_free(&host->start);
}

/* Refuses a symbolic link, through which another account could redirect the
 * write to a file of the server's account. */
static bool write_file(const struct hosted_game *host, const char *path,
                       bool is_start, struct error *error)
{
    const struct game *game = &host->game;
    struct atomic_file file;
    if (!atomic_file_open(&file, path, error))
        return false;
    if (!file.target_path || strcmp(file.target_path, path) != 0) {
        atomic_file_abort(&file);
        return error_set(error, "cannot write %s: not a regular file", path);
    }
    share_adopt_group(host->address.directory, file.temporary_path);
    const size_t size =
        is_start ? fwrite(host->start.text, 1, host->start.size, file.stream)
                 : game_write(file.stream, game, &game->level, true);
    return commit_world_file(&file, size, error);
}

/* Returns true if the game is over, with no level of a campaign left. */
static bool has_ended(const struct game *game)
{
    return game_is_over(game) && !autosave_outlives_game(game);
}

bool hosted_game_save(struct hosted_game *host, struct error *error)
{
    char *save_path = share_get_path(host->address, SHARE_SAVE_SUFFIX);
    char *start_path = share_get_path(host->address, SHARE_START_SUFFIX);
    bool ok = true;
    if (has_ended(&host->game)) {
        unlink(save_path);
        unlink(start_path);
        host->is_start_saved = false;
    } else {
        host->is_start_saved = host->is_start_saved || !host->start.size ||
                               write_file(host, start_path, true, error);
        ok = host->is_start_saved && write_file(host, save_path, false, error);
    }
    free(save_path);
    free(start_path);
    return ok;
}

bool hosted_game_record_scores(struct hosted_game *host, struct error *error)
{
    static const char *const file_names[] = {SCORES_FILE_NAME,
                                             SCORES_LOCK_NAME};
    const struct level *level = &host->game.level;
    if (host->is_scored || !game_is_over(&host->game) ||
        !level_is_dungeon(level) || level->progress.skipped_levels)
        return true;
    host->is_scored = true;
    const bool ok =
        scores_add_entry(host->score_directory, level, nullptr, error);
    for (int i = 0; host->score_directory && i < COUNT_OF(file_names); i++) {
        char *path =
            format_string("%s/%s", host->score_directory, file_names[i]);
        share_adopt_group(host->score_directory, path);
        free(path);
    }
    return ok;
}

bool hosted_game_assign_player(struct hosted_game *host, const char *name,
                               struct error *error)
{
    const struct world *world = &host->game.level.world;
    const int index = world_find_player(world, name);
    if (strcmp(name, PLAYER_DEFAULT_NAME) == 0 ||
        join_is_placeholder_name(name) ||
        (index >= 0 && world->players[index].is_rival))
        return error_set(
            error, "player name '%s' is reserved; choose another with --name",
            name);
    if (index >= 0)
        return true;

    /* The first client is assigned the player that the map defines. */
    const int vacant_index = world_find_player(world, PLAYER_DEFAULT_NAME);
    struct command command =
        vacant_index >= 0
            ? (struct command){.kind = COMMAND_RENAME_PLAYER,
                               .player_index = vacant_index}
            : (struct command){.kind = COMMAND_JOIN,
                               .player_index = join_get_player_index(world),
                               .mind = host->game.registry.keyboard_index};
    snprintf(command.name, sizeof command.name, "%s", name);
    return command_apply(&host->game, command, error);
}

bool hosted_game_restart(struct hosted_game *host, struct error *error)
{
    struct game *game = &host->game;
    const struct level *level = &game->level;
    const bool is_dungeon = level_is_dungeon(level);
    if (is_dungeon && !game_is_over(game))
        return command_apply(game, (struct command){.kind = COMMAND_RESTART},
                             error);
    if (game->campaign.levels.count && level->progress.outcome == OUTCOME_WON &&
        has_ended(game)) {
        if (!campaign_restart(game, error))
            return false;
        hosted_game_capture_start(host);
        return true;
    }
    struct settings settings;
    settings_init(&settings);
    if (!is_dungeon)
        return load_source(host, &host->start, &settings, error);
    settings.difficulty = level_get_difficulty(level);
    settings.has_seed = settings.is_daily = level->progress.is_daily;
    settings.seed = level->world.seed;
    return load_map(host, nullptr, &settings, error);
}
