/* Multi-level files. Each level is loaded once, with options and seed
   applied, and stored serialized, so load errors are reported before play
   and saves are self-contained. */
#ifndef MAPFILE_CAMPAIGN_H
#define MAPFILE_CAMPAIGN_H

#include "mapfile/load.h"

#include <stdio.h>

/* A zeroed value is valid, and means that the game has one level. */
struct campaign {
    VECTOR(struct stored_level {
        char *text;
        size_t size;
    })
    levels;
    bool is_partial; /* only the level that --level selects was loaded */
};

/* Like load_level(), for a source with any number of levels. `level` is the
 * first that has progress.level_count set, else the first. On failure,
 * `campaign` needs no freeing. `report` and request->options are required. */
[[nodiscard]] bool campaign_load(struct campaign *campaign, struct level *level,
                                 struct load_report *report,
                                 const struct load_request *request,
                                 struct error *error);
void campaign_free(struct campaign *campaign);

/* Replaces the level at `index`. Calls level_clear_progress() on `level`. */
void campaign_store_level(struct campaign *campaign, int index,
                          struct level *level,
                          const struct mind_registry *registry);

/* Loads the level at `index`, and sets its depth and level_count. It gets the
 * players of `player_source` by name, if there are any. */
[[nodiscard]] bool campaign_load_level(const struct campaign *campaign,
                                       int index, struct level *level,
                                       const struct world *player_source,
                                       const struct mind_registry *registry,
                                       struct error *error);

/* Writes every level, with `level` in place of the one at `index`; for an empty
 * campaign, only `level`. Returns the size in bytes. */
size_t campaign_write(FILE *file, const struct campaign *campaign, int index,
                      const struct level *level,
                      const struct mind_registry *registry, bool has_checksum);

#endif
