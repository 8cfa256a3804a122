/* Settings with the same syntax as a world-file directive and as a command-line
 * option: seed, level, difficulty, mind, legend, spawn, start, exit, player and
 * fog. */
#ifndef LEVEL_SETTINGS_H
#define LEVEL_SETTINGS_H

#include <wchar.h>

#include "base/error.h"
#include "minds/lookup.h"

constexpr int UNSET = -1;
constexpr int LEGEND_MAX_ENTRIES = 256;

/* A legend value is a tile kind or one of these. */
enum {
    LEGEND_PLAYER = TILE_MAX,
    LEGEND_FIRST_SPECIES /* plus the species index */
};

struct source;

struct legend_entry {
    wchar_t codepoint;
    int value;
    int64_t number; /* GLYPHS as an integer, if outside 0 to 9; otherwise 0 */
};

/* The arguments of settings_apply(). */
struct setting_text {
    const char *name, *value;
};

/* Owns no memory, so it can be copied by assignment. */
struct settings {
    /* Options that may name a kind or a mind that only the map defines.
     * load_level() applies them once it has read the definitions. */
    const struct setting_text *deferred;
    int deferred_count;
    const struct source *scenario; /* see mapfile/scenario.h; or nullptr */
    int agent_count;
    bool has_seed, has_fog;
    uint64_t seed;
    int depth;      /* dungeon depth, or 0 */
    int difficulty; /* dungeon difficulty, or 0 */
    bool is_daily;
    struct point start, exit;       /* NO_POINT if unset */
    int player_mind;                /* mind index, or UNSET */
    int species_minds[SPECIES_MAX]; /* mind index, or UNSET */
    int spawn_counts[SPECIES_MAX];  /* actor count, or UNSET */
    int player_count; /* UNSET: one player, with the default name */
    struct player_setting {
        char name[PLAYER_NAME_SIZE];
        int mind; /* mind index, or UNSET */
    } players[PLAYER_MAX];
    int legend_count;
    /* Sized for the merge of two legends. A later entry overrides an earlier
     * one. */
    struct legend_entry legend[2 * LEGEND_MAX_ENTRIES];
};

void settings_init(struct settings *settings);

/* Parses `value` into the setting called `name`. For "fog", `value` is nullptr
 * or empty. Bots must already be in `registry`. The error message omits `name`,
 * which the caller prefixes. */
[[nodiscard]] bool settings_apply(struct settings *settings, const char *name,
                                  const char *value,
                                  const struct ruleset *rules,
                                  const struct mind_registry *registry,
                                  struct error *error);

/* Copies into `settings` each value that is set in `overrides`. */
void settings_merge(struct settings *settings,
                    const struct settings *overrides);

/* Sets `error` to report the unknown species `name` and to list the valid
 * names. Returns false. */
bool set_unknown_species_error(const struct ruleset *rules, struct error *error,
                               const char *name);

/* Returns the tile name, "player" or the species name of `legend_value`. */
const char *legend_get_value_name(const struct ruleset *rules,
                                  int legend_value);

#endif
