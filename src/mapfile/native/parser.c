#include "mapfile/native/parser.h"

#include "base/random.h"
#include "base/text.h"
#include "mapfile/native/directives.h"
#include "mapfile/native/sections.h"
#include "mapgen/maze.h"
#include "world/fog.h"

/* Sets each of `passes` to the lines of `directives` from the first to the last
 * that its pass parses. Most passes thereby skip the actor lines of a save. */
static void find_pass_ranges(struct section directives,
                             struct section passes[PASS_COUNT])
{
    struct line_reader reader = directives.reader;
    for (struct line_slice line; section_read_line(&directives, &line);
         reader = directives.reader) {
        uint64_t mask =
            line_is_directive(line) ? directives_get_passes(line) : 0;
        for (; mask; mask &= mask - 1) {
            struct section *range = &passes[__builtin_ctzll(mask)];
            if (!range->first_line)
                *range = (struct section){.reader = reader,
                                          .first_line = line.number};
            range->last_line = line.number;
        }
    }
}

static bool run_pass(struct tokenizer *tokenizer,
                     const struct section passes[PASS_COUNT],
                     enum parse_pass pass)
{
    struct section directives = passes[pass];
    for (struct line_slice line; section_read_line(&directives, &line);)
        if (line_is_directive(line) &&
            !directives_parse_line(tokenizer, line, pass))
            return false;
    return true;
}

/* Parses the rows of section, removing the indentation of its header. */
static bool parse_glyph_rows(struct level_builder *builder,
                             struct section section)
{
    struct glyph_grid *glyph_grid = &builder->glyph_grid;
    const struct line_reader *reader = &builder->line_reader;
    int indent = 0;
    for (const char *text = section.header.text;
         text < line_trim(section.header).text; text++)
        indent += *text == '\t' ? TAB_WIDTH - indent % TAB_WIDTH
                                : text_is_character_start(*text);
    if (!section.first_line)
        return error_set_at(reader, line_get_location(section.header, 0),
                            "section '%.*s' has no rows",
                            (int)line_trim(section.header).size,
                            line_trim(section.header).text);
    if (!glyph_grid_init(glyph_grid, builder->rules, reader, section.first_line,
                         section.last_line))
        return false;
    for (struct line_slice line; section_read_line(&section, &line);)
        if (!glyph_grid_add_line(glyph_grid, line))
            return false;
    return glyph_grid_crop(glyph_grid, indent, WORLD_MAX_SIDE);
}

static bool check_glyphs(const struct glyph_grid *glyph_grid)
{
    for (int glyph_index = 0; glyph_index < glyph_grid->glyph_count;
         glyph_index++) {
        const struct glyph *glyph = &glyph_grid->glyphs[glyph_index];
        char encoded[TEXT_CHARACTER_SIZE];
        if (glyph->legend_value != UNSET)
            continue;
        text_encode(glyph->codepoint, encoded);
        return error_set_at(glyph_grid->reader, glyph->locations[0],
                            "unknown glyph '%s'; define it with --legend or a "
                            "directive such as 'legend %s=floor'",
                            encoded, encoded);
    }
    return true;
}

static bool parse_grid(struct tokenizer *tokenizer, struct section section)
{
    struct level_builder *builder = tokenizer->builder;
    if (!parse_glyph_rows(builder, section))
        return false;
    glyph_grid_apply_legend(&builder->glyph_grid, &builder->settings);
    glyph_grid_assign_native_values(&builder->glyph_grid);
    if (!check_glyphs(&builder->glyph_grid) ||
        !builder_check_glyph_grid(builder))
        return false;
    tokenizer->terrain = builder_create_terrain(builder);
    return true;
}

static void generate_maze(struct tokenizer *tokenizer)
{
    struct settings *settings = &tokenizer->builder->settings;
    const int index = tokenizer->builder->request->level_index;
    const struct maze maze = maze_generate(
        tokenizer->maze_width, tokenizer->maze_height,
        index ? hash_combine(settings->seed, (uint64_t)index) : settings->seed);
    tokenizer->terrain = maze.tiles;
    if (!point_is_valid(settings->start))
        settings->start = maze.start;
}

static bool create_level(struct tokenizer *tokenizer,
                         const struct section_index *sections,
                         const struct section passes[PASS_COUNT])
{
    struct level_builder *builder = tokenizer->builder;
    const bool has_grid = sections->grid.header.number;
    const int terrain_source_count =
        has_grid + (tokenizer->maze_width > 0) + (builder->settings.depth > 0);
    if (terrain_source_count != 1)
        return error_set_at(
            &builder->line_reader, line_get_location(sections->end, 0),
            "expected exactly one of 'grid', 'maze' and 'level'; found %d",
            terrain_source_count);
    builder_merge_settings(builder);
    if (builder->settings.depth) {
        if (builder->goals.count || builder->goals.initial_lives ||
            builder->crowd_rules.has_open_exits ||
            builder->crowd_rules.renews_goals)
            return error_set_at(
                &builder->line_reader, line_get_location(sections->end, 0),
                "directives 'win', 'lose', 'lives', 'exits' and 'goals' cannot "
                "be combined with 'level'");
        builder_init_dungeon(builder);
        return run_pass(tokenizer, passes, PASS_TERRAIN);
    }
    if (!has_grid)
        generate_maze(tokenizer);
    else if (!parse_grid(tokenizer, sections->grid))
        return false;
    if (!run_pass(tokenizer, passes, PASS_TERRAIN))
        return false;
    builder_init_level(builder, tokenizer->terrain);
    tokenizer->terrain.cells = nullptr;
    return true;
}

/* Sorts `count` ids by LSD radix sort; qsort() would take a quarter of the time
 * to load a save. */
static void sort_ids(uint32_t *ids, size_t count)
{
    uint32_t *sorted = alloc_zeroed(count, sizeof *sorted);
    for (int shift = 0; shift < 32; shift += 8) {
        size_t starts[UINT8_MAX + 2] = {};
        for (size_t i = 0; i < count; i++)
            starts[(uint8_t)(ids[i] >> shift) + 1]++;
        for (int digit = 1; digit <= UINT8_MAX; digit++)
            starts[digit] += starts[digit - 1];
        for (size_t i = 0; i < count; i++)
            sorted[starts[(uint8_t)(ids[i] >> shift)]++] = ids[i];
        memcpy(ids, sorted, count * sizeof *ids);
    }
    free(sorted);
}

/* Tie-break priorities are derived from ids, so ids must be unique. */
static bool check_unique_ids(const struct level_builder *builder,
                             struct source_location location)
{
    const struct world *world = &builder->level->world;
    const size_t count = (size_t)world->actors.count;
    uint32_t *ids = alloc_zeroed(count, sizeof *ids);
    uint32_t duplicate_id = 0;
    for (size_t i = 0; i < count; i++)
        ids[i] = world->actors.items[i].id;
    sort_ids(ids, count);
    for (size_t i = 1; i < count; i++)
        if (ids[i] == ids[i - 1])
            duplicate_id = ids[i];
    free(ids);
    return !duplicate_id ||
           error_set_at(&builder->line_reader, location,
                        "duplicate actor id=%lu", (unsigned long)duplicate_id);
}

static bool parse_actors(struct tokenizer *tokenizer,
                         const struct section passes[PASS_COUNT])
{
    struct level_builder *builder = tokenizer->builder;
    const struct world *world = &builder->level->world;
    tokenizer->max_id = world->last_id;
    if (!run_pass(tokenizer, passes, PASS_ACTORS) ||
        !check_unique_ids(
            builder,
            (struct source_location){passes[PASS_ACTORS].first_line, 1}) ||
        !builder_add_grid_actors(builder) ||
        !run_pass(tokenizer, passes, PASS_SPIRIT))
        return false;
    builder->has_nest_species |= builder->report->is_saved_state &&
                                 tokenizer->nest_count >= world->nests.count;
    if (tokenizer->skipped_count)
        builder_append_warning(builder,
                               "the grid was edited: ignoring %d actor or nest "
                               "directives that have no matching glyph",
                               tokenizer->skipped_count);
    return true;
}

/* The grid may have been resized by an edit: rows and columns outside it are
 * ignored, and a glyph that is not a tile becomes TILE_UNSEEN. */
static bool parse_remembered_tiles(struct level_builder *builder,
                                   struct section section, int player_index)
{
    struct world *world = &builder->level->world;
    struct glyph_grid *glyph_grid = &builder->glyph_grid;
    struct player *player = &world->players[player_index];
    if (!section.first_line || player_index >= world->player_count)
        return true;
    glyph_grid_free(glyph_grid);
    if (!parse_glyph_rows(builder, section))
        return false;
    glyph_grid_assign_native_values(glyph_grid);
    fog_enable(world);
    for (int y = 0; y < glyph_grid->grid.height && y < world->tiles.height;
         y++) {
        for (int x = 0; x < glyph_grid->grid.width && x < world->tiles.width;
             x++) {
            const int legend_value =
                glyph_grid_get_glyph(glyph_grid, x, y)->legend_value;
            player->remembered
                .cells[grid_get_cell(&world->tiles, point_make(x, y))] =
                (uint8_t)(legend_value == UNSET || legend_value >= LEGEND_PLAYER
                              ? TILE_UNSEEN
                              : legend_value);
        }
    }
    return true;
}

bool parser_parse_world(struct level_builder *builder)
{
    struct section_index sections = {};
    struct tokenizer tokenizer = {.builder = builder};
    builder->report->style = "world file";
    if (!sections_build_index(builder, &sections))
        return false;
    struct section passes[PASS_COUNT] = {};
    find_pass_ranges(sections.directives, passes);
    bool ok = run_pass(&tokenizer, passes, PASS_DECLARATIONS) &&
              definitions_resolve(&tokenizer) &&
              run_pass(&tokenizer, passes, PASS_SETTINGS) &&
              (!builder->settings.depth ||
               definitions_check_dungeon(&tokenizer, false)) &&
              create_level(&tokenizer, &sections, passes) &&
              run_pass(&tokenizer, passes, PASS_WORLD) &&
              definitions_check_level(&tokenizer) &&
              parse_actors(&tokenizer, passes);
    for (int i = 0; ok && i < sections.remembered_count; i++)
        ok = parse_remembered_tiles(builder, sections.remembered[i], i);
    grid_free(&tokenizer.terrain);
    /* is_edited applies only to a save, which is identified by its checksum. */
    builder->level->is_edited &= sections.checksum.number != 0;
    return ok;
}
