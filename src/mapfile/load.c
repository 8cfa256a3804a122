#include "mapfile/load.h"

#include "mapfile/import/import.h"
#include "mapfile/native/parser.h"
#include "mapfile/native/sections.h"
#include "mapfile/placement.h"
#include "mapfile/scenario.h"

static bool parse_source(struct level_builder *builder, struct error *error)
{
    const struct source *source = builder->request->source;
    if (source->kind == SOURCE_DUNGEON) {
        builder->line_reader =
            (struct line_reader){.name = source->name, .error = error};
        if (!builder_resolve_options(builder))
            return false;
        builder_merge_settings(builder);
        builder_init_dungeon(builder);
        return true;
    }
    if (!line_reader_open(&builder->line_reader, source, error))
        return false;
    if (builder->request->options->depth)
        return error_set_at(&builder->line_reader, NO_LOCATION,
                            "--level %d selects a dungeon depth and cannot be "
                            "combined with a map",
                            builder->request->options->depth);
    return has_world_file_header(builder->line_reader)
               ? parser_parse_world(builder)
               : builder_resolve_options(builder) && import_map(builder);
}

bool load_level(struct level *level, struct load_report *report,
                const struct load_request *request, struct error *error)
{
    struct load_report unused_report;
    struct load_request effective_request = *request;
    struct ruleset rules;
    ruleset_init(&rules);
    struct level_builder builder = {.rules = &rules,
                                    .request = &effective_request,
                                    .level = level,
                                    .report = report ? report : &unused_report};
    settings_init(&builder.settings);
    settings_init(&builder.options);
    if (request->options)
        builder.options = *request->options;
    effective_request.options = &builder.options;
    *level = (struct level){};
    *builder.report = (struct load_report){};

    const bool is_loaded =
        parse_source(&builder, error) &&
        (!builder.options.scenario || scenario_add_agents(&builder)) &&
        placement_finish_level(&builder);
    glyph_grid_free(&builder.glyph_grid);
    if (!is_loaded)
        level_free(level);
    return is_loaded;
}
