#include "storage/autosave.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/login.h"
#include "base/text.h"
#include "game/campaign_play.h"
#include "mapfile/native/writer.h"
#include "storage/preferences.h"
#include "storage/saves.h"
#include "storage/scores.h"
#include "storage/state_directory.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

constexpr int MIN_SAVE_INTERVAL_MS = 10000;
/* The interval is at least this multiple of the last save's duration. */
constexpr int INTERVAL_TO_DURATION_RATIO = 50;
constexpr int MAX_PREFIX_LENGTH = 40;
constexpr uint64_t UNKNOWN_CHECKSUM = 0;

char *autosave_get_initial_path(const char *save_path)
{
    const char *name = get_basename(save_path);
    return format_string(
        "%.*sstarts/%.*s.world",
        (int)((size_t)(name - save_path) - strlen(SAVES_DIRECTORY)), save_path,
        (int)(strlen(name) - strlen(SAVES_SUFFIX)), name);
}

void autosave_acquire(struct autosave *autosave, const char *path)
{
    autosave->path = saves_resolve_path(path);
    autosave->is_resumed = autosave->path != nullptr;
    if (!autosave->path)
        return;
    /* Without the lock, save_changes() writes to a new path. */
    (void)lock_force_acquire(&autosave->lock, autosave->path);
    char *initial_path = autosave_get_initial_path(autosave->path);
    remove_temporary_files(initial_path);
    free(initial_path);
}

/* Returns a prefix that needs no shell quoting, such as "map-yard" for
 * maps/yard.map. */
static char *make_prefix_from_map(const char *map)
{
    const char *name = get_basename(map);
    char *name_prefix = format_string("map-%.*s", MAX_PREFIX_LENGTH,
                                      name[0] == '-' ? "" : name);
    size_t length = text_get_name_length(name_prefix);
    while (name_prefix[length - 1] == '-')
        length--;
    name_prefix[length] = '\0';
    return name_prefix;
}

/* Returns the basename of `path` without its number and extension. */
static char *make_prefix_from_save(const char *path)
{
    const char *name = get_basename(path);
    const char *dash = strrchr(name, '-');
    return format_string(
        "%.*s", (int)((dash ? dash : strrchr(name, '.')) - name), name);
}

bool autosave_matches_map(const struct autosave *autosave, const char *map)
{
    char *name_prefix = make_prefix_from_map(map);
    const bool is_same = strcmp(name_prefix, autosave->name_prefix) == 0;
    free(name_prefix);
    return is_same;
}

static void mark_clean(struct autosave *autosave, const struct game *game,
                       uint64_t checksum)
{
    autosave->checksum = checksum;
    autosave->clean_tick = game->level.world.tick;
    autosave->clean_revision = game->edit_revision;
}

static uint64_t compute_checksum(const struct game *game)
{
    return write_compute_checksum(&game->level, &game->registry);
}

void autosave_start(struct autosave *autosave, const struct game *game,
                    const char *map)
{
    autosave->name_prefix =
        autosave->path ? make_prefix_from_save(autosave->path)
        : map          ? make_prefix_from_map(map)
        : game->level.progress.is_daily
            ? saves_make_daily_prefix(game->level.world.seed)
            : alloc_string(SAVES_DUNGEON_PREFIX);
    mark_clean(autosave, game, compute_checksum(game));
    autosave->is_finalized = game_is_over(game);
    /* Update the mtime, so that this is the latest save even if it is never
     * rewritten. */
    if (autosave->path)
        utimensat(AT_FDCWD, autosave->path, nullptr, 0);
    if (saves_is_dungeon(autosave->name_prefix) && !scores_exist() &&
        !preferences_get_flag(PREFERENCE_TUTORIAL_WON)) {
        char *latest_path = saves_find_latest(SAVES_DUNGEON_PREFIX);
        autosave->is_first_game = !latest_path;
        free(latest_path);
    }
}

int autosave_get_poll_fd(const struct autosave *autosave)
{
    return autosave->lock.path ? autosave->lock.watch_descriptor : -1;
}

bool autosave_needs_polling(const struct autosave *autosave)
{
    return autosave->lock.path && autosave->lock.watch_descriptor < 0;
}

static void release_save(struct autosave *autosave)
{
    lock_release(&autosave->lock);
    free(autosave->path);
    autosave->path = nullptr;
}

/* Locks and returns the lowest-numbered path that has neither a save nor a
 * lock. */
static char *lock_unused_path(struct autosave *autosave, struct error *error)
{
    char *directory = state_directory_prepare_path(SAVES_DIRECTORY, error);
    for (int number = 1; directory; number++) {
        char *path = format_string("%s%s-%d" SAVES_SUFFIX, directory,
                                   autosave->name_prefix, number);
        const bool is_in_use = access(path, F_OK) == 0;
        if (!is_in_use && lock_try_acquire(&autosave->lock, path)) {
            free(directory);
            return path;
        }
        const int cause = is_in_use ? EEXIST : errno;
        free(path);
        if (cause != EEXIST) {
            error_set(error, "cannot create a lock file in %s: %s", directory,
                      strerror(cause));
            break;
        }
    }
    free(directory);
    return nullptr;
}

/* With `is_complete`, also writes the other levels of a campaign. */
static bool write_checksummed_file(const struct autosave *autosave,
                                   const struct game *game,
                                   const struct level *level, bool is_complete,
                                   const char *path, struct error *error)
{
    struct atomic_file file;
    if (!atomic_file_open(&file, path, error))
        return false;
    const size_t size =
        is_complete
            ? game_write(file.stream, game, level, true)
            : write_level_with_checksum(file.stream, level, &game->registry);
    if (lock_is_held(&autosave->lock))
        return commit_world_file(&file, size, error);
    atomic_file_abort(&file);
    return error_set(error, "another process holds the lock on %s", path);
}

bool autosave_has_unsaved_edits(const struct autosave *autosave,
                                const struct game *game)
{
    return initial_level_get_revision(game) != autosave->edit_revision;
}

/* Writes the initial level if it has changed or `path` is a new save, and then
 * the save. A game that is over is saved as its initial level, so that it
 * remains playable.
 */
static bool write_save(const struct autosave *autosave, const struct game *game,
                       const char *path, struct error *error)
{
    const bool is_over = game_is_over(game);
    if (!game->initial.base || (path == autosave->path && !is_over &&
                                !autosave_has_unsaved_edits(autosave, game)))
        return write_checksummed_file(autosave, game, &game->level, true, path,
                                      error);
    struct level initial = initial_level_build(game);
    char *initial_path = autosave_get_initial_path(path);
    const bool ok = create_parent_directories(initial_path, error) &&
                    write_checksummed_file(autosave, game, &initial, false,
                                           initial_path, error) &&
                    write_checksummed_file(autosave, game,
                                           is_over ? &initial : &game->level,
                                           true, path, error);
    free(initial_path);
    world_free(&initial.world);
    return ok;
}

/* Used when no lock is held, for example after the directory was deleted. A new
 * path cannot overwrite another game's save. */
static bool write_new_save(struct autosave *autosave, const struct game *game,
                           struct error *error)
{
    lock_release(&autosave->lock);
    char *path = lock_unused_path(autosave, error);
    if (!path || !write_save(autosave, game, path, error)) {
        lock_release(&autosave->lock);
        free(path);
        return false;
    }
    free(autosave->path);
    autosave->path = path;
    return true;
}

static bool save_changes(struct autosave *autosave, const struct game *game,
                         struct error *error)
{
    const int64_t start_ms = clock_get_ms();
    /* A different tick implies a different checksum, so it is not computed. */
    const uint64_t checksum = game->level.world.tick == autosave->clean_tick
                                  ? compute_checksum(game)
                                  : UNKNOWN_CHECKSUM;
    if (checksum != UNKNOWN_CHECKSUM && checksum == autosave->checksum &&
        !autosave_has_unsaved_edits(autosave, game)) {
        mark_clean(autosave, game, checksum);
        return true;
    }
    const bool is_saved =
        lock_is_held(&autosave->lock) ||
                lock_is_release_requested(&autosave->lock)
            ? write_save(autosave, game, autosave->path, error)
            : write_new_save(autosave, game, error);
    if (is_saved) {
        mark_clean(autosave, game, checksum);
        autosave->edit_revision = initial_level_get_revision(game);
    }
    const int64_t end_ms = clock_get_ms();
    autosave->next_save_ms =
        end_ms + autosave_compute_interval_ms(end_ms - start_ms);
    return is_saved || error_set(error, "Not saved: %s", error->message);
}

int64_t autosave_compute_interval_ms(int64_t duration_ms)
{
    return MAX(duration_ms * INTERVAL_TO_DURATION_RATIO, MIN_SAVE_INTERVAL_MS);
}

static void remove_save(const char *path)
{
    char *initial_path = autosave_get_initial_path(path);
    unlink(initial_path); /* first: deleting the save frees the name */
    unlink(path);
    free(initial_path);
}

bool autosave_outlives_game(const struct game *game)
{
    const struct level *level = &game->level;
    const bool is_unfinished =
        level->progress.outcome == OUTCOME_WON
            ? level_has_successor(level)
            : level->progress.level_count && level->progress.depth > 1;
    return level->is_edited || is_unfinished;
}

/* Returns nullptr for an invalid login name, which leaves the score unnamed. */
static const char *get_user_name(const struct autosave *autosave)
{
    struct error ignored;
    return autosave->user_name ? autosave->user_name : login_get_name(&ignored);
}

static bool finalize_game(struct autosave *autosave, const struct game *game,
                          struct error *error)
{
    autosave->is_finalized = true;
    if (autosave_outlives_game(game) ||
        (lock_is_release_requested(&autosave->lock) &&
         !lock_is_held(&autosave->lock)))
        return true;
    const bool is_scored = !saves_is_dungeon(autosave->name_prefix) ||
                           (scores_add_entry(nullptr, &game->level,
                                             get_user_name(autosave), error) &&
                            scores_read_excerpt(&autosave->scores, error));
    if (lock_is_held(&autosave->lock))
        remove_save(autosave->path);
    release_save(autosave);
    mark_clean(autosave, game, compute_checksum(game));
    autosave->next_save_ms = 0;
    return is_scored || error_set(error, "Not scored: %s", error->message);
}

static enum autosave_status handle_release_request(struct autosave *autosave,
                                                   bool is_saved,
                                                   struct error *error)
{

    error_set(error, "This game was resumed elsewhere, and goes on there. %s",
              !lock_is_held(&autosave->lock) ? "Its save is left alone."
              : is_saved                     ? "Saved."
                                             : error->message);
    autosave->is_lock_lost = true;
    release_save(autosave);
    return AUTOSAVE_LOCK_LOST;
}

enum autosave_status autosave_flush(struct autosave *autosave,
                                    const struct game *game,
                                    struct error *error)
{
    if (autosave->is_lock_lost)
        return AUTOSAVE_OK;
    bool ok = true;
    if (!game_is_over(game)) {
        /* a rewind may have reopened the game */
        autosave->is_finalized = false;
        ok = save_changes(autosave, game, error);
    } else {
        if (autosave_has_unsaved_edits(autosave, game) ||
            (!autosave->is_finalized && game->campaign.levels.count &&
             autosave_outlives_game(game)))
            ok = save_changes(autosave, game, error);
        if (!autosave->is_finalized)
            ok &= finalize_game(autosave, game, error);
    }
    if (lock_is_release_requested(&autosave->lock))
        return handle_release_request(autosave, ok, error);
    return ok ? AUTOSAVE_OK : AUTOSAVE_FAILED;
}

enum autosave_status autosave_update(struct autosave *autosave,
                                     const struct game *game,
                                     struct error *error)
{
    /* Skip the checksum while neither a tick nor an edit has occurred. */
    const bool is_idle = game->level.world.tick == autosave->clean_tick &&
                         game->edit_revision == autosave->clean_revision;
    if ((!is_idle && clock_get_ms() >= autosave->next_save_ms) ||
        game_is_over(game) != autosave->is_finalized ||
        lock_is_release_requested(&autosave->lock))
        return autosave_flush(autosave, game, error);
    return AUTOSAVE_OK;
}

void autosave_free(struct autosave *autosave)
{
    release_save(autosave);
    free(autosave->name_prefix);
    *autosave = (struct autosave){};
}
