#include "mapfile/native/writer.h"

#include "base/text.h"
#include "mapfile/native/attribute_text.h"
#include "mapfile/native/kind_text.h"
#include "mapfile/native/parser.h"
#include "mapfile/source.h"
#include "minds/rules/syntax.h"
#include "world/mechanics/goals.h"

#include <inttypes.h>
#include <string.h>

struct writer {
    FILE *file; /* nullptr: only update the checksum */
    const struct level *level;
    const struct mind_registry *registry;
    int player_index; /* of the player whose attributes are being written */
    bool has_checksum;
    uint64_t checksum;
    size_t byte_count;
    char line[WORLD_MAX_SIDE + 1];
};

/* Writes the buffered line, from writer->line to end. */
static void emit_line(struct writer *writer, char *end)
{
    const size_t size = (size_t)(end - writer->line);
    if (writer->has_checksum)
        writer->checksum =
            attributes_update_checksum(writer->checksum, writer->line, size);
    *end = '\n';
    writer->byte_count += size + 1;
    if (writer->file)
        fwrite(writer->line, 1, size + 1, writer->file);
}

/* Buffers keyword, then name unless it is nullptr, then position unless it is
 * NO_POINT. Returns the end of the text. */
static char *begin_line(struct writer *writer, const char *keyword,
                        const char *name, struct point position)
{
    char *end = stpcpy(writer->line, keyword);
    if (name)
        end = stpcpy(stpcpy(end, " "), name);
    return point_is_valid(position)
               ? attributes_write_point(stpcpy(end, " "), position)
               : end;
}

static void emit_keyword(struct writer *writer, const char *keyword)
{
    emit_line(writer, begin_line(writer, keyword, nullptr, NO_POINT));
}

static char *append_attributes(const struct writer *writer, char *end,
                               const struct attribute *attributes,
                               const void *record, const void *defaults)
{
    const struct attribute_scope scope = {
        &writer->level->world, writer->registry, writer->player_index};
    return attributes_write(end, attributes, record, defaults, &scope);
}

static void emit_attributes(struct writer *writer, char *end,
                            const struct attribute *attributes,
                            const void *record, const void *defaults)
{
    emit_line(writer,
              append_attributes(writer, end, attributes, record, defaults));
}

static void emit_text(struct writer *writer, const char *keyword,
                      struct point position, const char *text)
{
    char sanitized[MAX_TEXT_LENGTH + 1];
    text_sanitize(sanitized, sizeof sanitized, text, true);
    const struct line_slice trimmed =
        line_trim((struct line_slice){sanitized, strlen(sanitized), 0});
    char *end = stpcpy(begin_line(writer, keyword, nullptr, position), " ");
    if (trimmed.size)
        emit_line(writer, stpncpy(end, trimmed.text, trimmed.size));
}

static void write_header(struct writer *writer)
{
    const struct level *level = writer->level;
    const struct world *world = &level->world;
    char *line = writer->line;
    emit_line(writer, line + sprintf(line, "bodyhop %d", WORLD_FORMAT_VERSION));
    emit_keyword(writer, "written");
    if (level->is_edited)
        emit_keyword(writer, "handmade");
    if (level->title)
        emit_text(writer, "title", NO_POINT, level->title);
    for (int i = 0; i < level->annotations.count; i++) {
        const struct annotation *annotation = &level->annotations.items[i];
        emit_text(writer,
                  annotation->kind == ANNOTATION_HINT ? "hint" : "label",
                  annotation->position, annotation->text);
    }
    emit_line(writer, line + sprintf(line, "seed %" PRIu64, world->seed));
    if (world->has_fog)
        emit_keyword(writer, "fog");
    for (int species = 0; species < world->rules.species_count; species++)
        if (world->species_minds[species] !=
            get_default_mind(writer->registry, &world->rules, species))
            emit_line(
                writer,
                line + sprintf(line, "mind %s=%s",
                               world->rules.species[species].name,
                               minds_get_name(writer->registry, &world->rules,
                                              world->species_minds[species])));
}

static void write_goals(struct writer *writer)
{
    const struct world *world = &writer->level->world;
    char *line = writer->line;
    for (int i = 0; i < world->goals.count; i++) {
        const struct goal goal = world->goals.items[i];
        const struct goal_type *type = &goal_types[goal.kind];
        char *end = begin_line(writer, type->is_loss ? "lose" : "win",
                               type->name, NO_POINT);
        if (type->argument == GOAL_ARGUMENT_SPECIES)
            end += sprintf(end, "=%s", world->rules.species[goal.value].name);
        else if (type->argument != GOAL_ARGUMENT_NONE)
            end += sprintf(end, "=%d", goal.value);
        emit_line(writer, end);
    }
    if (world->crowd_rules.has_open_exits)
        emit_keyword(writer, "exits all");
    if (world->crowd_rules.renews_goals)
        emit_keyword(writer, "goals renew");
    if (world->goals.initial_lives)
        emit_line(writer,
                  line + sprintf(line, "lives %d", world->goals.initial_lives));
}

static void write_rule_minds(struct writer *writer)
{
    const struct ruleset *rules = &writer->level->world.rules;
    const struct rule_table *table = &rules->rule_table;
    for (const struct rule_mind *mind = table->minds;
         mind < table->minds + table->mind_count; mind++)
        for (int i = 0; i < mind->rule_count; i++) {
            char *text =
                stpcpy(begin_line(writer, "rule", mind->name, NO_POINT), " ");
            rule_format(text, &table->rules[mind->rule_indexes[i]],
                        (struct rule_scope){writer->registry, rules});
            emit_line(writer, text + strlen(text));
        }
}

/* Index order gives each new kind the same index when the file is read. */
static void write_definitions(struct writer *writer)
{
    const struct ruleset *rules = &writer->level->world.rules;
    for (struct kind kind = {}; kind.category < CATEGORY_COUNT; kind.category++)
        for (kind.index = 0; kind.index < kind_get_count(rules, kind.category);
             kind.index++) {
            if (!rules->definitions[kind.category][kind.index]
                     .declared_attributes)
                continue;
            kind_format_directive(rules, kind, writer->line,
                                  sizeof writer->line);
            emit_line(writer, strchr(writer->line, '\0'));
        }
}

/* Writes every rate, so that a saved world is unaffected by changes to the
 * defaults. */
static void write_ecology(struct writer *writer)
{
    const struct ecology *ecology = &writer->level->world.ecology;
    static const struct diet zero_diet = {};
    if (!ecology->is_enabled)
        return;
    emit_attributes(writer, begin_line(writer, "ecology", nullptr, NO_POINT),
                    ecology_attributes, writer->level, nullptr);
    for (int species = 0; species < writer->level->world.rules.species_count;
         species++)
        if (writer->level->world.rules.species[species].diet.initial_energy ||
            memcmp(&ecology->diets[species], &zero_diet, sizeof zero_diet) != 0)
            emit_attributes(
                writer,
                begin_line(writer, "diet",
                           writer->level->world.rules.species[species].name,
                           NO_POINT),
                diet_attributes, &ecology->diets[species], nullptr);
}

static void write_mechanics(struct writer *writer)
{
    char *start = begin_line(writer, "mechanics", nullptr, NO_POINT);
    char *end = append_attributes(writer, start, mechanics_attributes,
                                  &writer->level->world.mechanics,
                                  &(struct mechanics){});
    if (end > start)
        emit_line(writer, end);
}

/* Writes the player directives, except for a single player with the default
 * name. */
static void write_player_names(struct writer *writer)
{
    const struct world *world = &writer->level->world;
    if (!world->player_count)
        emit_line(writer, begin_line(writer, "player", "none", NO_POINT));
    for (int i = 0; i < world->player_count; i++)
        if (world->player_count > 1 ||
            strcmp(world->players[i].name, PLAYER_DEFAULT_NAME) != 0)
            emit_line(writer, begin_line(writer, "player",
                                         world->players[i].name, NO_POINT));
}

static void write_game_state(struct writer *writer)
{
    const struct world *world = &writer->level->world;
    struct level *defaults = alloc_zeroed(1, sizeof *defaults);
    defaults->progress = INITIAL_PROGRESS;
    for (int i = 0; i < PLAYER_MAX; i++) {
        defaults->world.players[i] = make_player(i);
        defaults->world.players[i].original_mind = MIND_UNRESOLVED;
        defaults->world.players[i].progress.lives =
            world_get_initial_lives(world);
    }
    write_player_names(writer);
    for (const struct level_line *line = level_lines; line->keyword; line++) {
        char *start = begin_line(writer, line->keyword, nullptr, NO_POINT);
        char *end = append_attributes(writer, start, line->attributes,
                                      writer->level, defaults);
        if (end > start)
            emit_line(writer, end);
    }
    struct attribute attributes[PLAYER_ATTRIBUTE_MAX];
    attributes_list_for_player(attributes);
    while (++writer->player_index < world->player_count)
        emit_attributes(writer,
                        begin_line(writer, "spirit",
                                   world->players[writer->player_index].name,
                                   NO_POINT),
                        attributes, writer->level, defaults);
    writer->player_index = 0;
    free(defaults);
}

static void write_history(struct writer *writer)
{
    char *line = writer->line;
    for (int i = 0; i < DUNGEON_DEPTHS; i++) {
        const struct depth_history *history =
            &writer->level->progress.history[i];
        if (*history->bodies)
            emit_line(writer, line + sprintf(line, "history %d %s%s%s", i + 1,
                                             history->bodies,
                                             *history->choice ? " " : "",
                                             history->choice));
    }
}

static void write_last_seen(struct writer *writer, int player_index)
{
    const struct world *world = &writer->level->world;
    const struct player *player = &world->players[player_index];
    for (int species = 0; species < world->rules.species_count; species++) {
        if (!point_is_valid(player->last_seen[species]))
            continue;
        char *end =
            begin_line(writer, "seen", world->rules.species[species].name,
                       player->last_seen[species]);
        emit_line(writer,
                  player_index ? stpcpy(stpcpy(end, " "), player->name) : end);
    }
}

static void write_entities(struct writer *writer)
{
    const struct world *world = &writer->level->world;
    for (int i = 0; i < world->nests.count; i++)
        emit_attributes(
            writer,
            begin_line(writer, "nest", nullptr, world->nests.items[i].position),
            nest_attributes, &world->nests.items[i], &attributes_nest_defaults);
    for (int i = 0; i < world->fixtures.count; i++)
        emit_attributes(writer,
                        begin_line(writer, "fixture", nullptr,
                                   world->fixtures.items[i].position),
                        fixture_attributes, &world->fixtures.items[i],
                        &(struct fixture){});
    for (int i = 0; i < world->bolts.count; i++)
        emit_attributes(
            writer,
            begin_line(writer, "bolt", nullptr, world->bolts.items[i].position),
            bolt_attributes, &world->bolts.items[i], nullptr);
    for (int i = 0; world->has_fog && i < world->player_count; i++)
        write_last_seen(writer, i);
}

static void write_actor(struct writer *writer, const struct actor *actor)
{
    const struct world *world = &writer->level->world;
    struct actor_record defaults =
        attributes_get_actor_defaults(world, actor->species, actor->position);
    const struct actor_record record =
        attributes_make_actor_record(world, actor);
    if (world_is_player(world, actor)) {
        defaults.actor.mind = (uint8_t)writer->registry->keyboard_index;
        defaults.actor.player_number = world->player_count == 1;
    }
    const struct attribute_scope scope = {.world = world,
                                          .registry = writer->registry};
    char *end =
        begin_line(writer, "actor", actor_get_species(world, actor)->name,
                   actor->position);
    for (uint64_t rows = attributes_compare_actors(&record, &defaults); rows;
         rows &= rows - 1)
        end = attribute_write(end, &actor_attributes[__builtin_ctzll(rows)],
                              &record, &scope);
    emit_line(writer, end);
    const int kind = grid_get_kind(&world->tiles, actor->position);
    if (kind != TILE_FLOOR)
        emit_line(writer,
                  begin_line(writer, "under", world->rules.tiles[kind].name,
                             actor->position));
}

/* Row-major order makes the output independent of the actor array's order. */
static void write_actors(struct writer *writer)
{
    const struct world *world = &writer->level->world;
    for (size_t cell = 0; cell < grid_get_cell_count(&world->tiles); cell++)
        if (world->occupants[cell])
            write_actor(writer,
                        world_get_actor(world, world->occupants[cell] - 1));
}

static void write_rows(struct writer *writer, const struct world *world,
                       const struct grid *remembered_tiles)
{
    const struct grid *tiles =
        remembered_tiles ? remembered_tiles : &world->tiles;
    const int width = tiles->width;
    for (int y = 0; y < tiles->height; y++) {
        const int first_cell = grid_get_cell(tiles, point_make(0, y));
        const uint8_t *kinds = tiles->cells + first_cell;
        const int32_t *occupants = world->occupants + first_cell;
        for (int x = 0; x < width; x++)
            writer->line[x] = occupants[x] && !remembered_tiles
                                  ? world_get_glyph(world, point_make(x, y))
                                  : world->rules.tiles[kinds[x]].glyph;
        emit_line(writer, writer->line + width);
    }
}

static void write_grids(struct writer *writer)
{
    const struct world *world = &writer->level->world;
    for (int i = 0; world->has_fog && i < world->player_count; i++) {
        emit_keyword(writer, "remembered");
        write_rows(writer, world, &world->players[i].remembered);
    }
    emit_keyword(writer, "grid");
    write_rows(writer, world, nullptr);
    emit_keyword(writer, "end");
}

static void write_directives(struct writer *writer)
{
    write_header(writer);
    write_goals(writer);
    write_rule_minds(writer);
    write_definitions(writer);
    write_ecology(writer);
    write_mechanics(writer);
    write_game_state(writer);
    write_history(writer);
    write_entities(writer);
    write_actors(writer);
}

/* Returns the checksum of the lines written so far and of the grids, without
 * writing the grids. */
static uint64_t finish_checksum(struct writer writer)
{
    writer.file = nullptr;
    write_grids(&writer);
    return writer.checksum;
}

static size_t write_sections(struct writer *writer)
{
    write_directives(writer);
    if (writer->has_checksum) {
        const uint64_t checksum = finish_checksum(*writer);
        writer->has_checksum = false;
        emit_line(writer,
                  writer->line +
                      sprintf(writer->line, "checksum %" PRIu64, checksum));
    }
    write_grids(writer);
    return writer->byte_count;
}

size_t write_level(FILE *file, const struct level *level,
                   const struct mind_registry *registry)
{
    return write_sections(
        &(struct writer){.file = file, .level = level, .registry = registry});
}

size_t write_level_with_checksum(FILE *file, const struct level *level,
                                 const struct mind_registry *registry)
{
    return write_sections(&(struct writer){.file = file,
                                           .level = level,
                                           .registry = registry,
                                           .has_checksum = true});
}

bool write_check_size(size_t size, const char *path, struct error *error)
{
    return size <= (size_t)SOURCE_MAX_MIB << 20 ||
           error_set(
               error,
               "cannot write %s: size %zu bytes exceeds the file size limit of "
               "%d MiB",
               path, size, SOURCE_MAX_MIB);
}

uint64_t write_compute_checksum(const struct level *level,
                                const struct mind_registry *registry)
{
    struct writer writer = {
        .level = level, .registry = registry, .has_checksum = true};
    write_directives(&writer);
    return finish_checksum(writer);
}

void write_grid(FILE *file, const struct world *world)
{
    for (int y = 0; y < world->tiles.height; y++) {
        for (int x = 0; x < world->tiles.width; x++) {
            const struct actor *actor =
                world_get_actor_at(world, point_make(x, y));
            fputc(actor && actor != world_get_first_body(world)
                      ? actor_get_species(world, actor)->glyph
                      : world_get_glyph(world, point_make(x, y)),
                  file);
        }
        fputc('\n', file);
    }
}

char *write_level_to_memory(const struct level *level,
                            const struct mind_registry *registry, size_t *size)
{
    char *text = nullptr;
    FILE *stream = alloc_check(open_memstream(&text, size));
    write_level(stream, level, registry);
    const bool has_error = ferror(stream);
    const bool is_closed = fclose(stream) == 0;
    return alloc_check(is_closed && !has_error ? text : nullptr);
}
