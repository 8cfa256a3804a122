#include "game/campaign_play.h"

#include "base/file.h"
#include "game/progression.h"
#include "mapfile/native/writer.h"

#include <assert.h>

/* Stores the edited initial level, then loads the level at `index`. */
static bool load_level_at(struct game *game, int index, struct level *level,
                          struct error *error)
{
    if (game->initial.base) {
        struct level initial = initial_level_build(game);
        campaign_store_level(&game->campaign, game->level.progress.depth - 1,
                             &initial, &game->registry);
        world_free(&initial.world);
    }
    if (!campaign_load_level(&game->campaign, index, level, &game->level.world,
                             &game->registry, error))
        return false;
    /* The save may still be the only copy of another level's edits. */
    level->is_edited = game->level.is_edited;
    return true;
}

static void replace_level(struct game *game, const struct level *level)
{
    const bool is_exported = initial_level_is_exported(game);
    level_free(&game->level);
    game->level = *level;
    if (game->initial.base)
        initial_level_advance(game, is_exported);
    game_notify_changed(game);
}

bool campaign_enter_next_level(struct game *game, struct error *error)
{
    assert(level_has_successor(&game->level));
    struct level next;
    if (!load_level_at(game, game->level.progress.depth, &next, error))
        return false;
    progression_continue_campaign(&next, &game->level, &game->registry);
    replace_level(game, &next);
    return true;
}

bool campaign_restart(struct game *game, struct error *error)
{
    struct level first;
    if (!load_level_at(game, 0, &first, error))
        return false;
    replace_level(game, &first);
    return true;
}

size_t game_write(FILE *file, const struct game *game,
                  const struct level *level, bool has_checksum)
{
    return campaign_write(file, &game->campaign, game->level.progress.depth - 1,
                          level, &game->registry, has_checksum);
}

bool commit_world_file(struct atomic_file *file, size_t size,
                       struct error *error)
{
    if (write_check_size(size, file->path, error))
        return atomic_file_commit(file, error);
    atomic_file_abort(file);
    return false;
}

bool game_write_to_path(const char *path, const struct game *game,
                        const struct level *level, struct error *error)
{
    struct atomic_file file;
    return atomic_file_open(&file, path, error) &&
           commit_world_file(&file, game_write(file.stream, game, level, false),
                             error);
}
