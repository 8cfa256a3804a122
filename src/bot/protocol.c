#include "bot/protocol.h"

#include "base/text.h"
#include "bot/player_json.h"
#include "bot/rules_json.h"
#include "bot/sight_json.h"
#include "grid/heading_name.h"
#include "view/ending.h"

#include <inttypes.h>
#include <string.h>

#define WHITESPACE " \t\r"

constexpr int MAX_QUOTED_LENGTH = 40;

static void write_map(struct json_writer *json, const struct world *world)
{
    char row[WORLD_MAX_SIDE + 1] = "";
    json_begin_array(json, "map");
    for (int y = 0; y < world->tiles.height; y++) {
        for (int x = 0; x < world->tiles.width; x++)
            row[x] = world_get_glyph(world, point_make(x, y));
        json_write_string(json, nullptr, row);
    }
    json_end_array(json);
}

/* Also adds the visible cells to the sight of `observer`. Positions outside the
 * map are walls. */
static void write_view(struct json_writer *json, struct observer *observer,
                       const struct world *world,
                       const struct bot_request_entry *entry)
{
    const struct point origin = entry->actor.position;
    const int radius = actor_get_species(world, &entry->actor)->sight_radius;
    struct fov fov;
    fov_compute(&fov, &world->transparency, origin, radius);
    uint64_t visible_rows[FOV_ROW_COUNT];
    fov_get_rows(&fov, visible_rows);
    char row[2 * FOV_MAX_RADIUS + 2] = "";
    json_begin_array(json, "view");
    for (int y = origin.y - radius; y <= origin.y + radius; y++) {
        for (int column = 0; column <= 2 * radius; column++) {
            const struct point position =
                point_make(origin.x - radius + column, y);
            if (!mask_has(visible_rows[FOV_CENTER + y - origin.y],
                          FOV_CENTER - radius + column)) {
                row[column] = world->rules.tiles[TILE_UNSEEN].glyph;
            } else if (!grid_contains(&world->tiles, position)) {
                row[column] = world->rules.tiles[TILE_WALL].glyph;
            } else {
                row[column] = world_get_glyph(world, position);
                observer_add_sight(observer, world, position);
            }
        }
        /* The center cell is always the actor, even if it is dead. */
        if (y == origin.y && !entry->actor.health)
            row[radius] = entry->player_number
                              ? PLAYER_GLYPH
                              : actor_get_species(world, &entry->actor)->glyph;
        json_write_string(json, nullptr, row);
    }
    json_end_array(json);
}

static void write_mark(struct json_writer *json, const struct world *world,
                       const struct bot_request_entry *entry)
{
    const struct actor *mark =
        entry->player_number && entry->actor.health
            ? player_get_mark(world, actor_get_player(world, entry))
            : nullptr;
    if (!mark) {
        json_write_null(json, "mark");
        return;
    }
    json_begin_object(json, "mark");
    sight_json_write_identity(json, world, mark);
    json_end_object(json);
}

static void write_actor(struct json_writer *json, struct observer *observer,
                        const struct bot_scene *scene,
                        const struct bot_request_entry *entry)
{
    const struct world *world = &scene->level->world;
    const struct actor *actor = &entry->actor;
    json_begin_object(json, nullptr);
    sight_json_write_identity(json, world, actor);
    json_write_int(json, "health", actor->health);
    json_write_bool(json, "bumped", actor->was_blocked);
    write_mark(json, world, entry);
    write_view(json, observer, world, entry);
    json_write_string(json, "facing", heading_get_name(actor->facing));
    json_write_string(
        json, "under",
        world->rules.tiles[grid_get_kind(&world->tiles, actor->position)].name);
    sight_json_write_point(json, "goal", entry->goal);
    if (entry->player_number) {
        const int index = entry->player_number - 1;
        VECTOR_PUSH(observer->listed_players) = index;
        player_json_write_status(json, scene, &observer->players[index], index);
    } else {
        json_write_null(json, "player");
    }
    json_end_object(json);
}

static void write_level(struct json_writer *json, const struct level *level)
{
    const struct progress *progress = &level->progress;
    const bool is_dungeon = level_is_dungeon(level);
    if (!level->world.has_fog)
        write_map(json, &level->world);
    rules_json_write(json, &level->world);
    json_begin_object(json, "level");
    json_write_string(json, "title", level->title);
    json_write_string(json, "theme",
                      is_dungeon
                          ? theme_names[level_get_theme(level, progress->depth)]
                          : nullptr);
    json_write_int(json, "last_depth",
                   is_dungeon              ? progress->last_depth
                   : progress->level_count ? progress->level_count
                                           : progress->depth);
    json_write_int(json, "difficulty", level_get_difficulty(level));
    json_end_object(json);
}

static void write_messages(struct json_writer *json, struct observer *observer,
                           const struct bot_request *request)
{
    const struct level *level = request->scene->level;
    json_begin_array(json, "messages");
    for (int i = 0; i < observer->listed_players.count; i++) {
        const int player_index = observer->listed_players.items[i];
        struct player_observer *state = &observer->players[player_index];
        for (int j = 0; j < state->log.count; j++)
            if (state->log.messages[j].timestamp >= state->unsent_timestamp)
                json_write_string(json, nullptr, state->log.messages[j].text);
        state->unsent_timestamp = state->log.tick_count + 1;
        if (request->is_last && level->progress.outcome != OUTCOME_RUNNING)
            json_write_string(
                json, nullptr,
                ending_describe(level, &level->world.players[player_index])
                    .text);
    }
    json_end_array(json);
}

static void write_outcome(struct json_writer *json,
                          const struct bot_scene *scene)
{
    const struct player *winner = ending_get_winner(scene->level);
    json_write_string(json, "outcome",
                      outcome_names[scene->level->progress.outcome]);
    json_write_string(json, "cause", scene->loss_cause);
    json_write_string(json, "winner", winner ? winner->name : nullptr);
}

void protocol_write_request(FILE *output, struct observer *observer,
                            const struct bot_request *request)
{
    const struct level *level = request->scene->level;
    const struct world *world = &level->world;
    struct json_writer json = {.output = output};
    json_begin_object(&json, nullptr);
    json_write_int(&json, "protocol", BOT_PROTOCOL_VERSION);
    json_begin_value(&json, "seed");
    fprintf(output, "%" PRIu64, world->seed);
    json_write_int(&json, "tick", world->tick);
    json_write_int(&json, "depth", level->progress.depth);
    if (!observer->is_level_sent)
        write_level(&json, level);
    observer->is_level_sent = true;

    observer_clear_sight(observer, world);
    json_begin_array(&json, "actors");
    for (int i = 0; i < request->entry_count; i++)
        write_actor(&json, observer, request->scene, &request->entries[i]);
    json_end_array(&json);
    sight_json_write(&json, request->scene, observer);
    player_json_write_scoreboard(&json, request->scene);
    write_messages(&json, observer, request);
    if (request->is_last)
        write_outcome(&json, request->scene);
    json_end_object(&json);
    fputc('\n', output);
}

/* Copies the text after the first '#' in `line` to `note`, without leading and
 * trailing whitespace. */
static void parse_note(const char *line, char note[MIND_NOTE_SIZE])
{
    const char *start = strchr(line, '#');
    start = start ? start + 1 + strspn(start + 1, WHITESPACE) : "";
    size_t length = strlen(start);
    while (length && strchr(WHITESPACE, start[length - 1]))
        length--;
    text_sanitize_bytes(note, MIND_NOTE_SIZE, start, length);
}

/* Returns -1 if `word` is neither "-" nor made of flag letters. */
static int parse_flags(const char *word, size_t length)
{
    return length == 1 && *word == '-' ? 0 : parse_flag_letters(word, length);
}

bool protocol_parse_response(const char *line,
                             struct bot_request_entry *entries, int entry_count,
                             char note[MIND_NOTE_SIZE], struct error *error)
{
    parse_note(line, note);
    int word_count = 0;
    for (const char *word = line;
         *(word += strspn(word, WHITESPACE)) && *word != '#'; word_count++) {
        const size_t length = strcspn(word, WHITESPACE "#");
        const int flags = parse_flags(word, length);
        if (flags < 0)
            return error_set(error,
                             "invalid response word \"%.*s\": expected letters "
                             "from %s, or - for no flags",
                             length < MAX_QUOTED_LENGTH ? (int)length
                                                        : MAX_QUOTED_LENGTH,
                             word, FLAG_LETTERS);
        if (word_count < entry_count)
            entries[word_count].actor.flags = (uint8_t)flags;
        word += length;
    }
    return word_count == entry_count ||
           error_set(error,
                     "response word count is %d; expected %d, one per actor",
                     word_count, entry_count);
}
