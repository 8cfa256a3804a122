#include "recording/trace.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The columns of one actor. */
struct trace_row {
    uint32_t id;
    struct point position;
    uint8_t species, mind, player_number, health, flags;
};

typedef VECTOR(struct trace_row) row_list;

/* Names for the indexes in a row. They are copied because removal rows are
 * written after the level is freed. */
struct trace_names {
    char species[SPECIES_MAX][KIND_NAME_SIZE];
    char minds[MIND_INDEX_LIMIT][2 * KIND_NAME_SIZE];
    char players[PLAYER_MAX + 1][PLAYER_NAME_SIZE]; /* by number */
};

struct trace {
    const char *path;
    FILE *file;
    int write_errno; /* of the first failed write, or 0 */
    const struct level *level;
    const struct mind_registry *registry;
    row_list current;

    /* State at the previous call. */
    row_list previous; /* sorted by id */
    struct trace_names names;
    int64_t tick;
    int depth;
};

static bool set_write_error(const char *path, int error_number,
                            struct error *error)
{
    return error_set(error, "cannot write the trace %s: %s", path,
                     strerror(error_number));
}

struct trace *trace_start(const char *path, const struct level *level,
                          const struct mind_registry *registry,
                          struct error *error)
{
    FILE *file = strcmp(path, "-") == 0 ? stdout : fopen(path, "we");
    if (!file) {
        set_write_error(path, errno, error);
        return nullptr;
    }
    fputs(TRACE_HEADER, file);
    struct trace *trace = alloc_zeroed(1, sizeof *trace);
    *trace = (struct trace){
        .path = path, .file = file, .level = level, .registry = registry};
    return trace;
}

static int compare_row_ids(const void *first_item, const void *second_item)
{
    const struct trace_row *first = first_item, *second = second_item;
    return (first->id > second->id) - (first->id < second->id);
}

static void capture_rows(row_list *rows, const struct world *world)
{
    bool is_sorted = true;
    rows->count = 0;
    for (int i = 0; i < world->actors.count; i++) {
        const struct actor *actor = &world->actors.items[i];
        is_sorted &= !i || actor[-1].id < actor->id;
        VECTOR_PUSH(*rows) =
            (struct trace_row){actor->id,
                               actor->position,
                               actor->species,
                               actor->mind,
                               actor_get_player_number(world, actor),
                               actor->health,
                               actor->flags};
    }
    if (!is_sorted)
        VECTOR_SORT(*rows, compare_row_ids);
}

static void capture_names(struct trace *trace)
{
    const struct world *world = &trace->level->world;
    struct trace_names *names = &trace->names;
    for (int i = 0; i < world->rules.species_count; i++)
        memcpy(names->species[i], world->rules.species[i].name, KIND_NAME_SIZE);
    for (int i = 0; i < world->player_count; i++)
        memcpy(names->players[i + 1], world->players[i].name, PLAYER_NAME_SIZE);
    bool is_captured[MIND_INDEX_LIMIT] = {};
    for (int i = 0; i < trace->current.count; i++) {
        const int mind = trace->current.items[i].mind;
        if (!is_captured[mind])
            snprintf(names->minds[mind], sizeof *names->minds, "%s",
                     minds_get_name(trace->registry, &world->rules, mind));
        is_captured[mind] = true;
    }
}

static bool are_rows_equal(const struct trace_row *first,
                           const struct trace_row *second)
{
    return point_is_equal(first->position, second->position) &&
           first->species == second->species && first->mind == second->mind &&
           first->player_number == second->player_number &&
           first->health == second->health && first->flags == second->flags;
}

/* No name needs quoting: see text_get_name_length(). */
static void write_row(const struct trace *trace, const struct trace_row *row)
{
    char letters[sizeof FLAG_LETTERS];
    format_flag_letters(letters, row->flags);
    fprintf(trace->file, "%" PRId64 ",%d,%" PRIu32 ",%s,%s,%s,%d,%d,%d,%s\n",
            trace->tick, trace->depth, row->id,
            trace->names.species[row->species], trace->names.minds[row->mind],
            trace->names.players[row->player_number], row->position.x,
            row->position.y, row->health, letters);
}

/* Merges `trace->previous` with the first `current_count` rows of
 * `trace->current`, and writes the differences in order of id. */
static void write_differences(struct trace *trace, int current_count)
{
    for (int old_index = 0, new_index = 0;
         old_index < trace->previous.count || new_index < current_count;) {
        const int order =
            old_index == trace->previous.count ? 1
            : new_index == current_count
                ? -1
                : compare_row_ids(&trace->previous.items[old_index],
                                  &trace->current.items[new_index]);
        if (order < 0) {
            trace->previous.items[old_index].health = 0;
            write_row(trace, &trace->previous.items[old_index]);
        } else if (order > 0 ||
                   !are_rows_equal(&trace->previous.items[old_index],
                                   &trace->current.items[new_index])) {
            write_row(trace, &trace->current.items[new_index]);
        }
        old_index += order <= 0;
        new_index += order >= 0;
    }
}

static void write_changes(struct trace *trace)
{
    const struct level *level = trace->level;
    const int64_t tick = level_get_total_ticks(level);
    /* Ids are unique only within a level. */
    const bool is_new_level =
        level->progress.depth != trace->depth ||
        (tick != trace->tick && world_has_event(&level->world, EVENT_LEVEL));
    trace->tick = tick;
    if (is_new_level) {
        write_differences(trace, 0);
        trace->previous.count = 0;
    }
    trace->depth = level->progress.depth;
    capture_rows(&trace->current, &level->world);
    capture_names(trace);
    write_differences(trace, trace->current.count);
    const row_list written = trace->current;
    trace->current = trace->previous;
    trace->previous = written;
    if (ferror(trace->file) && !trace->write_errno)
        trace->write_errno = errno ? errno : EIO;
}

bool trace_write_changes(struct trace **handle, struct error *error)
{
    if (!*handle)
        return true;
    write_changes(*handle);
    return !(*handle)->write_errno || trace_finish(handle, error);
}

bool trace_finish(struct trace **handle, struct error *error)
{
    struct trace *trace = *handle;
    if (!trace)
        return true;
    write_changes(trace);
    if ((trace->file == stdout ? fflush(stdout) : fclose(trace->file)) != 0 &&
        !trace->write_errno)
        trace->write_errno = errno;
    const bool ok = !trace->write_errno ||
                    set_write_error(trace->path, trace->write_errno, error);
    free(trace->current.items);
    free(trace->previous.items);
    free(trace);
    *handle = nullptr;
    return ok;
}
