#include "batch/list.h"

#include "mapfile/source.h"
#include "minds/registry.h"
#include "storage/saves.h"
#include "world/ruleset.h"

static void print_maps(FILE *output)
{
    fputs("Maps (bodyhop NAME):\n", output);
    for (int i = 0; i < source_built_in_count; i++) {
        char title[SOURCE_TITLE_SIZE];
        source_get_built_in_title(i, title);
        fprintf(output, "  %-14s %s\n", source_get_built_in_name(i), title);
    }
}

static void print_species(FILE *output, const struct ruleset *rules)
{
    fputs("\nBodies (--spawn SPECIES=N):\n", output);
    for (int i = 0; i < rules->species_count; i++) {
        const struct species *species = &rules->species[i];
        fprintf(output, "  %c %-12s %s\n%17sACT: %s; own mind: %s\n",
                species->glyph, species->name, species->description, "",
                species->act.name, species->default_mind);
    }
}

static void print_tiles(FILE *output, const struct ruleset *rules)
{
    fputs("\nTiles (--legend GLYPHS=THING):\n", output);
    for (int i = 0; i < rules->tile_count; i++)
        fprintf(output, "  %c %-12s %s\n", rules->tiles[i].glyph,
                rules->tiles[i].name, rules->tiles[i].description);
}

static void print_minds(FILE *output)
{
    struct mind_registry registry;
    registry_init(&registry);
    fputs("\nMinds (--mind WHO=MIND):\n", output);
    for (int mind_index = 0; mind_index < registry.count; mind_index++) {
        const struct mind *mind = &registry.minds[mind_index];
        fprintf(output, "  %-8s %-5s %s\n", mind->name,
                mind->alias ? mind->alias : "", mind->description);
    }
}

void batch_print_list(FILE *output)
{
    struct ruleset rules;
    ruleset_init(&rules);
    print_maps(output);
    print_species(output, &rules);
    print_tiles(output, &rules);
    print_minds(output);
    fputs("\nSaved games (bodyhop PATH):\n", output);
    saves_print_list(output);
}
