/* The entry point for loading a level from any map, world file or save. */
#ifndef MAPFILE_LOAD_H
#define MAPFILE_LOAD_H

#include "level/level.h"
#include "level/settings.h"
#include "mapfile/source.h"

struct load_request {
    const struct source *source;
    const struct mind_registry *registry;
    const struct settings *options; /* override the file; may be nullptr */
    uint64_t default_seed;          /* if neither options nor file has a seed */
    /* For a campaign, whose levels define different names. Element i becomes
     * true once a level accepts options->deferred[i]. A level skips an option
     * that it rejects, unless it is the last and no level has accepted it. */
    bool *is_option_accepted;
    bool is_last_level;
    int level_index; /* in a campaign; varies the maze of each level */
};

constexpr int LOAD_REPORT_MAX_GLYPHS = 256;
constexpr int LOAD_WARNING_SIZE = 512;

/* Describes how a source was interpreted. Owns no memory. */
struct load_report {
    const char *style;
    bool is_saved_state;     /* the file is output of write_level() */
    bool has_invalid_option; /* the load failed because of a deferred option */
    bool has_spawn_option;   /* the options add actors at random positions */
    bool has_seed;           /* the options or the file set the seed */
    int player_minds[PLAYER_MAX]; /* named by a setting, or UNSET */
    uint64_t minds_used; /* bit N: the options or the file named mind N */
    char warning[LOAD_WARNING_SIZE]; /* one line, or empty */
    int glyph_count;
    struct glyph_usage {
        struct legend_entry entry;
        int count;
        bool is_unknown;
    } glyphs[LOAD_REPORT_MAX_GLYPHS];
};

/* Loads request->source into level; call game_notify_changed() afterwards. The
 * player's mind is the one named by `mind player=`, else the saved one, else
 * the keyboard. report may be nullptr. On failure, level needs no freeing. The
 * error, the warning, the title and the annotations contain untrusted text:
 * print them through base/text.h. */
[[nodiscard]] bool load_level(struct level *level, struct load_report *report,
                              const struct load_request *request,
                              struct error *error);

#endif
