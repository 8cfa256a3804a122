#include "mapfile/builder.h"

#include "base/text.h"
#include "mapgen/dungeon.h"
#include "world/mechanics/goals.h"

#include <string.h>
#include <sys/param.h>

void builder_record_used_mind(struct load_report *report, int mind_index)
{
    if (mind_index != UNSET && mind_index < FIRST_RULE_MIND)
        report->minds_used |= BIT(mind_index);
}

static void record_used_minds(struct load_report *report,
                              const struct settings *settings)
{
    builder_record_used_mind(report, settings->player_mind);
    for (int i = 0; i < settings->player_count; i++)
        builder_record_used_mind(report, settings->players[i].mind);
    for (int species = 0; species < SPECIES_MAX; species++)
        builder_record_used_mind(report, settings->species_minds[species]);
}

/* Returns true if this level of a campaign may ignore an option that it
 * rejects.
 * --player is never ignored until accepted, since it defines the players. */
static bool can_skip_option(const struct load_request *request,
                            const struct setting_text *option, int index)
{
    return request->is_option_accepted &&
           (request->is_option_accepted[index] ||
            (!request->is_last_level && strcmp(option->name, "player") != 0));
}

bool builder_resolve_options(struct level_builder *builder)
{
    struct settings *options = &builder->options;
    for (int i = 0; i < options->deferred_count; i++) {
        const struct setting_text *option = &options->deferred[i];
        struct error cause;
        if (settings_apply(options, option->name, option->value, builder->rules,
                           builder->request->registry, &cause)) {
            if (builder->request->is_option_accepted)
                builder->request->is_option_accepted[i] = true;
        } else if (!can_skip_option(builder->request, option, i)) {
            builder->report->has_invalid_option = true;
            return error_set(builder->line_reader.error, "--%s %.100s: %s",
                             option->name, option->value, cause.message);
        }
    }
    for (int species = 0; species < SPECIES_MAX; species++)
        builder->report->has_spawn_option |= options->spawn_counts[species] > 0;
    if (options->scenario && options->player_count == UNSET)
        options->player_count = 0;
    return true;
}

void builder_merge_settings(struct level_builder *builder)
{
    const struct settings *options = builder->request->options;
    struct settings *settings = &builder->settings;
    record_used_minds(builder->report, settings);
    record_used_minds(builder->report, options);
    builder->file_player_count =
        settings->player_count == UNSET ? 1 : settings->player_count;
    memcpy(builder->file_players, settings->players,
           sizeof builder->file_players);
    settings_merge(settings, options);
    if (point_is_valid(options->start))
        builder->start_location = NO_LOCATION;
    if (point_is_valid(options->exit))
        builder->exit_location = NO_LOCATION;
    if (!settings->has_seed)
        settings->seed = builder->request->default_seed;
    builder->report->has_seed = settings->has_seed;
    int *minds = builder->report->player_minds;
    for (int i = 0; i < PLAYER_MAX; i++)
        minds[i] =
            i < settings->player_count ? settings->players[i].mind : UNSET;
    if (settings->player_mind != UNSET)
        minds[0] = settings->player_mind;
}

/* Returns the maximum number of start glyphs: the larger of the file's and the
 * options' player counts, and at least 1. */
static int get_start_limit(const struct level_builder *builder)
{
    const int limit =
        MAX(builder->settings.player_count, builder->file_player_count);
    return MAX(limit, 1);
}

/* Creates the players under the file's names, which its directives refer to.
 * placement_finish_level() applies the names from the options. */
static void declare_players(struct level_builder *builder)
{
    struct world *world = &builder->level->world;
    world_set_player_count(world, get_start_limit(builder));
    for (int i = 0; i < builder->file_player_count; i++)
        if (*builder->file_players[i].name)
            memcpy(world->players[i].name, builder->file_players[i].name,
                   PLAYER_NAME_SIZE);
}

struct player *builder_find_bodiless_player(const struct level_builder *builder,
                                            int number)
{
    struct world *world = &builder->level->world;
    for (int i = 0; i < world->player_count; i++)
        if (world->players[i].body == NO_ACTOR &&
            (number == NO_PLAYER || number == i + 1))
            return &world->players[i];
    return nullptr;
}

bool builder_check_actor_limit(const struct level_builder *builder, int count,
                               struct source_location location)
{
    const struct world *world = &builder->level->world;
    if (count > WORLD_MAX_ACTORS - world->actors.count)
        return error_set_at(
            &builder->line_reader, location,
            "actor count %d exceeds the limit of %d actors, including players",
            world->actors.count + count, WORLD_MAX_ACTORS);
    return (uint32_t)count <= UINT32_MAX - world->last_id ||
           error_set_at(
               &builder->line_reader, location,
               "actor ids are exhausted: cannot add %d after last-id=%lu",
               count, (unsigned long)world->last_id);
}

bool builder_check_glyph_grid(const struct level_builder *builder)
{
    struct source_location first = NO_LOCATION;
    int actor_count = 0;
    const int start_limit = get_start_limit(builder);
    const int start_count =
        glyph_grid_count_value(&builder->glyph_grid, LEGEND_PLAYER);
    if (start_limit > 1 && start_count > start_limit)
        return error_set_at(&builder->line_reader, START_OF_FILE,
                            "start count %d exceeds the player count %d",
                            start_count, start_limit);
    for (int glyph_index = 0; glyph_index < builder->glyph_grid.glyph_count;
         glyph_index++) {
        const struct glyph *glyph = &builder->glyph_grid.glyphs[glyph_index];
        if (glyph->legend_value >= LEGEND_PLAYER)
            actor_count += glyph->cell_count;
        for (int i = 0;
             start_limit == 1 && glyph->legend_value == LEGEND_PLAYER &&
             i < glyph->cell_count;
             i++) {
            if (first.line || i)
                return error_set_at(
                    &builder->line_reader, glyph->locations[i],
                    "duplicate player start: the first is at line %d, column "
                    "%d; remove one, or remap its glyph with --legend",
                    first.line, first.column);
            first = glyph->locations[i];
        }
    }
    return builder_check_actor_limit(builder, actor_count, START_OF_FILE);
}

struct grid builder_create_terrain(const struct level_builder *builder)
{
    const struct glyph_grid *glyph_grid = &builder->glyph_grid;
    uint8_t kinds[COUNT_OF(glyph_grid->glyphs)] = {};
    for (int glyph_index = 0; glyph_index < glyph_grid->glyph_count;
         glyph_index++) {
        const int legend_value = glyph_grid->glyphs[glyph_index].legend_value;
        kinds[glyph_index] =
            (uint8_t)(legend_value == UNSET || legend_value >= LEGEND_PLAYER
                          ? TILE_FLOOR
                          : legend_value);
    }
    struct grid tiles;
    grid_init(&tiles, glyph_grid->grid.width, glyph_grid->grid.height,
              TILE_FLOOR, TILE_WALL);
    for (int y = 0; y < tiles.height; y++) {
        const int first = grid_get_cell(&tiles, point_make(0, y));
        for (int cell = first; cell < first + tiles.width; cell++)
            tiles.cells[cell] = kinds[glyph_grid->grid.cells[cell]];
    }
    return tiles;
}

void level_apply_species_minds(struct level *level,
                               const struct settings *settings)
{
    for (int species = 0; species < level->world.rules.species_count; species++)
        if (settings->species_minds[species] != UNSET)
            level_set_species_mind(level, species,
                                   settings->species_minds[species]);
}

void builder_init_level(struct level_builder *builder, struct grid terrain)
{
    level_init(builder->level, builder->rules, terrain, builder->settings.seed,
               builder->request->registry);
    struct world *world = &builder->level->world;
    world->goals = builder->goals;
    world->crowd_rules = builder->crowd_rules;
    world->crowd_rules.has_open_exits |= goals_has_kind(world, GOAL_ESCAPED);
    world->crowd_rules.renews_goals |= goals_has_kind(world, GOAL_DELIVERIES);
    world->players[0].progress.lives = world_get_initial_lives(world);
    declare_players(builder);
    level_apply_species_minds(builder->level, &builder->settings);
    for (int glyph_index = 0; glyph_index < builder->glyph_grid.glyph_count;
         glyph_index++) {
        const struct glyph *glyph = &builder->glyph_grid.glyphs[glyph_index];
        const bool is_unknown = glyph->legend_value == UNSET;
        if (glyph->cell_count)
            builder->report->glyphs[builder->report->glyph_count++] =
                (struct glyph_usage){
                    {glyph->codepoint,
                     is_unknown ? TILE_FLOOR : glyph->legend_value,
                     glyph->number},
                    glyph->cell_count,
                    is_unknown};
    }
}

void builder_init_dungeon(struct level_builder *builder)
{
    const int depth = builder->settings.depth;
    const int difficulty = builder->settings.difficulty;
    dungeon_generate(
        builder->level,
        &(struct dungeon_request){.seed = builder->settings.seed,
                                  .depth = depth ? depth : 1,
                                  .difficulty = difficulty ? difficulty : 1},
        builder->request->registry);
    builder->level->progress.is_daily = builder->settings.is_daily;
    builder->is_generated_dungeon = true;
    if (depth)
        builder->level->progress.last_depth = depth;
    declare_players(builder);
    level_apply_species_minds(builder->level, &builder->settings);
    builder->report->style = "dungeon";
    builder->has_nest_species = true;
}

struct actor *spawn_initial_actor(struct world *world, int species,
                                  struct point position)
{
    struct actor *actor = world_add_actor(world, species, position);
    const int energy = world->ecology.diets[species].initial_energy;
    if (world->ecology.is_enabled) {
        struct random random = {hash_combine(
            hash_combine(world->seed, RANDOM_STREAM_ENERGY), actor->id)};
        actor_get_cold_fields(world, actor)->starvation_tick +=
            random_get_between(&random, -energy / 2, energy / 2);
    }
    return actor;
}

struct actor *builder_add_actor(struct level_builder *builder, int species,
                                struct point position,
                                struct source_location location)
{
    return builder_check_actor_limit(builder, 1, location)
               ? spawn_initial_actor(&builder->level->world, species, position)
               : nullptr;
}

static bool add_grid_actor(struct level_builder *builder, struct point position)
{
    const struct glyph *glyph =
        glyph_grid_get_glyph(&builder->glyph_grid, position.x, position.y);
    const struct world *world = &builder->level->world;
    const bool is_player = glyph->legend_value == LEGEND_PLAYER;
    const int species =
        is_player ? HUMAN : glyph->legend_value - LEGEND_FIRST_SPECIES;
    if (world_get_actor_at(world, position))
        return true; /* already added by an actor directive */
    if (!world_can_place(world, species, position))
        return error_set_at(
            &builder->line_reader, glyph->locations[0],
            "species %s cannot occupy tile '%s' at %d,%d",
            world->rules.species[species].name,
            world->rules.tiles[grid_get_kind(&world->tiles, position)].name,
            position.x, position.y);
    struct actor *actor =
        builder_add_actor(builder, species, position, glyph->locations[0]);
    if (actor && is_player)
        level_enter_host(builder->level,
                         builder_find_bodiless_player(builder, NO_PLAYER),
                         actor, builder->request->registry->keyboard_index);
    return actor;
}

bool builder_add_grid_actors(struct level_builder *builder)
{
    struct glyph_grid *glyph_grid = &builder->glyph_grid;
    for (int y = 0; y < glyph_grid->grid.height; y++)
        for (int x = 0; x < glyph_grid->grid.width; x++)
            if (glyph_grid_get_glyph(glyph_grid, x, y)->legend_value >=
                    LEGEND_PLAYER &&
                !add_grid_actor(builder, point_make(x, y)))
                return false;
    glyph_grid_free(glyph_grid);
    return true;
}

void builder_append_warning(struct level_builder *builder, const char *format,
                            ...)
{
    char text[LOAD_WARNING_SIZE];
    FORMAT_INTO(text, format);
    char *warning = builder->report->warning;
    text_append(warning, LOAD_WARNING_SIZE, "%s%s", *warning ? "; " : "", text);
}
