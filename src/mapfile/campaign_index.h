/* Locates the levels of a source: several world files or several bare maps. */
#ifndef MAPFILE_CAMPAIGN_INDEX_H
#define MAPFILE_CAMPAIGN_INDEX_H

#include "mapfile/import/splitter.h"
#include "mapfile/load.h"

/* The sections point into the source; the dungeon has none. The caller frees
 * the items. */
[[nodiscard]] bool campaign_index_build(map_section_vector *sections,
                                        const struct source *source,
                                        struct error *error);

/* Like load_level(), for the section at `index` of request->source. An error
 * has the line number in the whole source, and names the level. */
[[nodiscard]] bool campaign_index_load_level(const map_section_vector *sections,
                                             int index, struct level *level,
                                             struct load_report *report,
                                             const struct load_request *request,
                                             struct error *error);

#endif
