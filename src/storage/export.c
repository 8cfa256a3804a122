#include "storage/export.h"

#include "base/file.h"
#include "game/campaign_play.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool export_level(const struct game *game, enum export_state state,
                  const char *path, struct error *error)
{
    struct level initial = initial_level_build(game);
    const bool use_initial =
        state == EXPORT_INITIAL || game_is_over(game) ||
        (game->level.is_edited && world_has_goal(&initial.world));
    struct level exported = use_initial ? initial : game->level;
    exported.is_edited = true;
    /* Without progress, the written campaign starts at its first level. */
    if (use_initial && game->campaign.levels.count)
        level_clear_progress(&exported);
    const bool ok = game_write_to_path(path, game, &exported, error);
    world_free(&initial.world);
    return ok;
}

static char *export_to_unique_file(const struct game *game,
                                   const char *directory,
                                   const char *name_prefix, struct error *error)
{
    char *path = nullptr;
    int descriptor = -1;
    int number = 0;
    do {
        free(path);
        path = format_string("%s/bodyhop-%s-%d.world", directory, name_prefix,
                             ++number);
        descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    } while (descriptor < 0 && errno == EEXIST);
    if (descriptor < 0) {
        error_set(error, "cannot create a file in %s: %s", directory,
                  strerror(errno));
    } else {
        close(descriptor);
        if (export_level(game, EXPORT_INITIAL, path, error))
            return path;
        unlink(path);
    }
    free(path);
    return nullptr;
}

char *export_to_fallback_file(const struct game *game, const char *name_prefix,
                              struct error *error)
{
    const char *directories[] = {".", getenv("TMPDIR"), "/tmp"};
    char *path = nullptr;
    for (int i = 0; i < COUNT_OF(directories) && !path; i++)
        if (directories[i] && *directories[i])
            path =
                export_to_unique_file(game, directories[i], name_prefix, error);
    return path;
}
