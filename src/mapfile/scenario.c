#include "mapfile/scenario.h"

#include "base/file.h"
#include "base/text.h"
#include "world/mechanics/goals.h"
#include "world/mechanics/trips.h"

#include <string.h>

enum scenario_field {
    FIELD_BUCKET,
    FIELD_MAP,
    FIELD_WIDTH,
    FIELD_HEIGHT,
    FIELD_START_X,
    FIELD_START_Y,
    FIELD_GOAL_X,
    FIELD_GOAL_Y,
    FIELD_LENGTH,
    FIELD_COUNT
};

constexpr size_t MAX_LINE_LENGTH = 1024;

struct scenario_line {
    const struct line_reader *reader;
    struct line_slice slice;
    char text[MAX_LINE_LENGTH + 1];
    const char *fields[FIELD_COUNT]; /* within `text` */
};

#define SET_FIELD_ERROR(line, field, ...)                                      \
    error_set_at(                                                              \
        (line)->reader,                                                        \
        line_get_location((line)->slice,                                       \
                          (size_t)((line)->fields[field] - (line)->text)),     \
        __VA_ARGS__)

/* Splits line->slice at tabs or, if it has none, at spaces. */
static bool split_fields(struct scenario_line *line)
{
    const struct source_location start = line_get_location(line->slice, 0);
    if (line->slice.size > MAX_LINE_LENGTH)
        return error_set_at(line->reader, start,
                            "line length %zu exceeds the limit of %zu bytes",
                            line->slice.size, MAX_LINE_LENGTH);
    *stpncpy(line->text, line->slice.text, line->slice.size) = '\0';
    const char *delimiter = strchr(line->text, '\t') ? "\t" : " ";
    char *state;
    int count = 0;
    for (const char *field = strtok_r(line->text, delimiter, &state); field;
         field = strtok_r(nullptr, delimiter, &state), count++)
        if (count < FIELD_COUNT)
            line->fields[count] = field;
    return count == FIELD_COUNT ||
           error_set_at(line->reader, start,
                        "expected %d fields (bucket, map, width, height, start "
                        "x and y, goal x and y, length); found %d",
                        FIELD_COUNT, count);
}

/* Parses the fields at first_field and first_field + 1 as x and y. */
static bool parse_pair(const struct scenario_line *line, int first_field,
                       const char *name, struct point *pair)
{
    int64_t values[2];
    for (int i = 0; i < 2; i++)
        if (!parse_int64(line->fields[first_field + i], 0, INT16_MAX,
                         &values[i]))
            return SET_FIELD_ERROR(line, first_field + i,
                                   "%s: '%.60s' is not an integer from 0 to %d",
                                   name, line->fields[first_field + i],
                                   INT16_MAX);
    *pair = point_make((int)values[0], (int)values[1]);
    return true;
}

/* Checks the map name and size fields. The name is compared only if the source
 * ends in .map, since a pipe or a converted world has a different name. */
static bool check_map(const struct scenario_line *line,
                      const struct level_builder *builder)
{
    const struct grid *tiles = &builder->level->world.tiles;
    const char *expected = get_basename(line->fields[FIELD_MAP]);
    const char *actual = get_basename(builder->request->source->name);
    const char *suffix = strrchr(actual, '.');
    if (suffix && strcmp(suffix, ".map") == 0 && strcmp(expected, actual) != 0)
        return SET_FIELD_ERROR(
            line, FIELD_MAP,
            "scenario map name '%.100s' differs from the loaded map '%.100s'",
            expected, actual);
    struct point size = {};
    return parse_pair(line, FIELD_WIDTH, "map size", &size) &&
           ((size.x == tiles->width && size.y == tiles->height) ||
            SET_FIELD_ERROR(line, FIELD_WIDTH,
                            "scenario map size %dx%d differs from the size "
                            "%dx%d of '%.100s'",
                            size.x, size.y, tiles->width, tiles->height,
                            actual));
}

static bool parse_position(const struct scenario_line *line, int field,
                           const char *name, const struct world *world,
                           struct point *position)
{
    if (!parse_pair(line, field, name, position))
        return false;
    if (!grid_contains(&world->tiles, *position))
        return SET_FIELD_ERROR(
            line, field, "%s %d,%d is outside the %dx%d grid", name,
            position->x, position->y, world->tiles.width, world->tiles.height);
    const int kind = grid_get_kind(&world->tiles, *position);
    return mask_has(world->rules.species[HUMAN].passable_tiles, kind) ||
           SET_FIELD_ERROR(line, field, "%s %d,%d is on impassable tile '%s'",
                           name, position->x, position->y,
                           world->rules.tiles[kind].name);
}

static bool add_agent(struct level_builder *builder, struct scenario_line *line,
                      int mind)
{
    struct world *world = &builder->level->world;
    struct point start = {};
    struct point goal = {};
    if (!split_fields(line) || !check_map(line, builder) ||
        !parse_position(line, FIELD_START_X, "start", world, &start) ||
        !parse_position(line, FIELD_GOAL_X, "goal", world, &goal))
        return false;
    if (world_get_actor_at(world, start))
        return SET_FIELD_ERROR(line, FIELD_START_X,
                               "start %d,%d is occupied by another actor",
                               start.x, start.y);
    struct actor *actor = builder_add_actor(builder, HUMAN, start, NO_LOCATION);
    if (!actor)
        return false;
    actor_set_mind(actor, mind);
    actor_set_goal(world, actor, goal);
    return true;
}

static bool add_win_condition(struct level_builder *builder)
{
    struct world *world = &builder->level->world;
    if (goals_has_kind(world, GOAL_ARRIVALS))
        return true;
    if (world->goals.count == GOAL_MAX)
        return error_set_at(&builder->line_reader, NO_LOCATION,
                            "--scenario adds 'win goals', which exceeds the "
                            "limit of %d win and lose conditions",
                            GOAL_MAX);
    world->goals.items[world->goals.count++] =
        (struct goal){.kind = GOAL_ARRIVALS};
    return true;
}

bool scenario_add_agents(struct level_builder *builder)
{
    if (level_is_dungeon(builder->level))
        return error_set_at(&builder->line_reader, NO_LOCATION,
                            "--scenario cannot be combined with a dungeon");
    struct line_reader reader;
    if (!line_reader_open(&reader, builder->options.scenario,
                          builder->line_reader.error))
        return false;
    struct scenario_line line = {.reader = &reader};
    if (!line_reader_read_line(&reader, &line.slice) ||
        !line_starts_with_word(line.slice, "version"))
        return error_set_at(&reader, line_get_location(line.slice, 0),
                            "invalid scenario header: expected 'version 1'");
    if (!builder->settings.player_count)
        world_set_player_count(&builder->level->world, 0);

    const int mind = registry_find_mind(builder->request->registry, "seek");
    const int requested_count = builder->options.agent_count;
    int count = 0;
    for (; (!requested_count || count < requested_count) &&
           line_reader_read_line(&reader, &line.slice);
         count++)
        if (!add_agent(builder, &line, mind))
            return false;
    if (!count || count < requested_count)
        return error_set_at(&reader, line_get_location(line.slice, 0),
                            "scenario has %d agents; expected at least %d",
                            count, requested_count ? requested_count : 1);
    return add_win_condition(builder);
}
