#include "game/rewind.h"

#include "level/snapshot.h"

#include <assert.h>
#include <string.h>
#include <sys/param.h>

/* Target history length: one minute, plus a margin for growth of the world. */
constexpr int TARGET_HISTORY_TICKS = 65 * TICKS_PER_SECOND;
constexpr int CHECKPOINT_INTERVAL_TICKS = TICKS_PER_SECOND / 2;
/* These bound the work of one seek to about a second of CPU time, at the cost
 * of a shorter history. */
constexpr int MAX_REPLAY_TICKS = 16 * TICKS_PER_SECOND;
constexpr int64_t MAX_REPLAY_ACTOR_TICKS = 50'000'000;

static size_t get_checkpoint_size(const struct game *game)
{
    return sizeof(struct checkpoint) + snapshot_get_size(&game->level);
}

/* With bots, a seek stops only at snapshots, so the interval is the shortest at
 * which TARGET_HISTORY_TICKS fit in REWIND_MAX_BYTES. */
static int get_checkpoint_interval(const struct game *game)
{
    const uint64_t required_ticks = (uint64_t)get_checkpoint_size(game) *
                                        TARGET_HISTORY_TICKS /
                                        REWIND_MAX_BYTES +
                                    1;
    return game->bots.count && required_ticks < CHECKPOINT_INTERVAL_TICKS
               ? (int)required_ticks
               : CHECKPOINT_INTERVAL_TICKS;
}

static void free_checkpoint(struct rewind *rewind,
                            const struct checkpoint *checkpoint)
{
    assert(rewind->used_bytes >= checkpoint->size);
    rewind->used_bytes -= checkpoint->size;
    free(checkpoint->snapshot);
    free(checkpoint->keys.items);
}

static void discard_redo_history(struct rewind *rewind)
{
    if (!rewind->checkpoints.count)
        return;
    while (rewind->checkpoints.count > rewind->position.checkpoint_index + 1)
        free_checkpoint(
            rewind, &rewind->checkpoints.items[--rewind->checkpoints.count]);
    rewind->checkpoints.items[rewind->position.checkpoint_index].keys.count =
        rewind->position.tick_offset;
}

static void remove_checkpoint(struct rewind *rewind, int index)
{
    free_checkpoint(rewind, &rewind->checkpoints.items[index]);
    VECTOR_REMOVE(rewind->checkpoints, index);
}

/* Appends the keys of checkpoint `index` to its predecessor, and removes it. */
static void merge_checkpoint(struct rewind *rewind, int index)
{
    const struct checkpoint *checkpoint = &rewind->checkpoints.items[index];
    struct checkpoint *previous = &rewind->checkpoints.items[index - 1];
    for (int i = 0; i < checkpoint->keys.count; i++)
        VECTOR_PUSH(previous->keys) = checkpoint->keys.items[i];
    remove_checkpoint(rewind, index);
}

/* Returns the index of the checkpoint whose merger leaves the shortest gap
 * between snapshots relative to its age, so that gaps grow geometrically with
 * age. Returns 0 if the oldest checkpoint should be evicted instead. */
static int select_checkpoint_to_merge(const struct rewind *rewind,
                                      const struct world *world)
{
    const struct checkpoint *items = rewind->checkpoints.items;
    int best_index = 0;
    int64_t best_gap = 1;
    int64_t best_age = 0;
    for (int i = 1; i < rewind->checkpoints.count; i++) {
        const int64_t gap = items[i - 1].keys.count + items[i].keys.count;
        const int64_t age = world->tick - items[i].tick - items[i].keys.count +
                            CHECKPOINT_INTERVAL_TICKS;
        if (!items[i].is_after_edit && gap <= MAX_REPLAY_TICKS &&
            gap * world->actors.count <= MAX_REPLAY_ACTOR_TICKS &&
            gap * best_age < best_gap * age) {
            best_index = i;
            best_gap = gap;
            best_age = age;
        }
    }
    const bool is_oldest_expendable =
        best_index && world->tick - items[1].tick >= TARGET_HISTORY_TICKS;
    return is_oldest_expendable && best_gap > best_age ? 0 : best_index;
}

/* Merges or evicts checkpoints until a checkpoint of `size` bytes fits. */
static void reclaim_memory(struct rewind *rewind, const struct world *world,
                           size_t size)
{
    while (rewind->checkpoints.count &&
           world->tick - rewind->checkpoints.items[0].tick > REWIND_MAX_TICKS)
        remove_checkpoint(rewind, 0);
    while (rewind->checkpoints.count &&
           rewind->used_bytes + size > REWIND_MAX_BYTES) {
        const int index = select_checkpoint_to_merge(rewind, world);
        if (index)
            merge_checkpoint(rewind, index);
        else
            remove_checkpoint(rewind, 0);
    }
}

static void add_checkpoint(struct rewind *rewind, const struct game *game)
{
    const size_t size = get_checkpoint_size(game);
    const int32_t tick = game->level.world.tick;
    discard_redo_history(rewind);
    reclaim_memory(rewind, &game->level.world, size);
    rewind->position = (struct history_position){.checkpoint_index =
                                                     rewind->checkpoints.count};
    if (size <= REWIND_MAX_BYTES) {
        VECTOR_PUSH(rewind->checkpoints) = (struct checkpoint){
            .snapshot = snapshot_create(&game->level),
            .size = size,
            .tick = tick,
            .is_after_edit = rewind->edit_revision != game->edit_revision};
        rewind->used_bytes += size;
    }
    rewind->edit_revision = game->edit_revision;
}

void rewind_init(struct rewind *rewind, const struct game *game)
{
    *rewind = (struct rewind){};
    add_checkpoint(rewind, game);
}

void rewind_free(struct rewind *rewind)
{
    for (int i = 0; i < rewind->checkpoints.count; i++)
        free_checkpoint(rewind, &rewind->checkpoints.items[i]);
    free(rewind->checkpoints.items);
    *rewind = (struct rewind){};
}

static bool is_checkpoint_due(const struct rewind *rewind,
                              const struct game *game)
{
    return !rewind->checkpoints.count ||
           rewind->edit_revision != game->edit_revision ||
           rewind->position.tick_offset >= get_checkpoint_interval(game);
}

enum tick_status rewind_run_tick(struct rewind *rewind, struct game *game,
                                 struct player_keys keys)
{
    if (is_checkpoint_due(rewind, game))
        add_checkpoint(rewind, game);
    const int32_t previous_tick = game->level.world.tick;
    const int previous_depth = game->level.progress.depth;
    const enum tick_status status = game_tick(game, keys);
    if (game->level.progress.depth != previous_depth) {
        /* A snapshot is valid only with the ruleset of its own level. */
        while (rewind->checkpoints.count)
            remove_checkpoint(rewind, rewind->checkpoints.count - 1);
        add_checkpoint(rewind, game);
        return status;
    }
    if (rewind->checkpoints.count && game->level.world.tick != previous_tick) {
        struct checkpoint *checkpoint =
            &rewind->checkpoints.items[rewind->position.checkpoint_index];
        VECTOR_RESERVE(checkpoint->keys, rewind->position.tick_offset + 1);
        checkpoint->keys.items[rewind->position.tick_offset++] = keys;
        discard_redo_history(rewind);
    }
    return status;
}

/* Returns the last position at or before `tick`, or the oldest position if
 * there is none. */
static struct history_position
find_position_at_tick(const struct rewind *rewind, int32_t tick)
{
    int index = rewind->checkpoints.count - 1;
    while (index > 0 && rewind->checkpoints.items[index].tick > tick)
        index--;
    const struct checkpoint *checkpoint = &rewind->checkpoints.items[index];
    const int offset = MAX(tick - checkpoint->tick, 0);
    return (struct history_position){index,
                                     MIN(offset, checkpoint->keys.count)};
}

static struct history_position
find_relative_position(const struct rewind *rewind, int ticks)
{
    const struct history_position current = rewind->position;
    const struct checkpoint *checkpoint =
        &rewind->checkpoints.items[current.checkpoint_index];
    if (ticks == -1 && current.tick_offset == 0 &&
        current.checkpoint_index > 0 && checkpoint->is_after_edit)
        return (struct history_position){current.checkpoint_index - 1,
                                         checkpoint[-1].keys.count};
    return find_position_at_tick(rewind, checkpoint->tick +
                                             current.tick_offset + ticks);
}

/* Runs the first `tick_count` ticks of `checkpoint`. Returns the number run,
 * which is smaller only after an interruption. */
static int replay_ticks(const struct rewind *rewind, struct game *game,
                        const struct checkpoint *checkpoint, int tick_count)
{
    assert(tick_count <= checkpoint->keys.count);
    int completed_count = 0;
    while (completed_count < tick_count &&
           !(rewind->is_interrupted && rewind->is_interrupted())) {
        const enum tick_status status =
            game_tick(game, checkpoint->keys.items[completed_count]);
        assert(status != TICK_FAILED); /* `game` has no bot and no recorder */
        completed_count += status == TICK_DONE;
    }
    return completed_count;
}

/* Re-simulates in a scratch game, so that a recording contains only the
 * resulting state. */
static void restore_position(struct rewind *rewind, struct game *game,
                             struct history_position target)
{
    const struct checkpoint *checkpoint =
        &rewind->checkpoints.items[target.checkpoint_index];
    struct game scratch_game = {.level = game->level,
                                .registry = game->registry};
    snapshot_restore(checkpoint->snapshot, &scratch_game.level);
    game_notify_changed(&scratch_game);
    target.tick_offset =
        replay_ticks(rewind, &scratch_game, checkpoint, target.tick_offset);
    mind_cache_free(&scratch_game.mind_cache);
    game->level = scratch_game.level;
    game->level.world.events.count = 0;
    game_notify_changed(game);
    rewind->position = target;
    rewind->edit_revision = game->edit_revision;
}

bool rewind_seek(struct rewind *rewind, struct game *game, int ticks)
{
    /* Checkpoint the current state first, so that a forward seek can return to
     * it. */
    if (rewind->edit_revision != game->edit_revision ||
        (game->bots.count && rewind->position.tick_offset))
        add_checkpoint(rewind, game);
    if (!rewind->checkpoints.count)
        return false;
    struct history_position target = find_relative_position(rewind, ticks);
    if (game->bots.count && target.tick_offset)
        target = (struct history_position){
            .checkpoint_index = target.checkpoint_index + (ticks > 0)};
    if (target.checkpoint_index == rewind->position.checkpoint_index &&
        target.tick_offset == rewind->position.tick_offset)
        return false;
    restore_position(rewind, game, target);
    return true;
}

int rewind_get_redo_ticks(const struct rewind *rewind, const struct game *game)
{
    const int last_index = rewind->checkpoints.count - 1;
    if (last_index < 0 || rewind->edit_revision != game->edit_revision)
        return -1;
    const struct checkpoint *checkpoint =
        &rewind->checkpoints.items[last_index];
    const int ticks =
        checkpoint->tick + checkpoint->keys.count - game->level.world.tick;
    return ticks || (rewind->position.checkpoint_index < last_index &&
                     checkpoint->is_after_edit)
               ? ticks
               : -1;
}
