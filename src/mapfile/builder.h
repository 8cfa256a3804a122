/* Builds a level from the glyph grid and settings that a parser supplies. The
 * functions are declared in calling order. */
#ifndef MAPFILE_BUILDER_H
#define MAPFILE_BUILDER_H

#include "mapfile/glyph_grid.h"
#include "mapfile/load.h"

/* Combined with the seed to give independent random streams. */
enum { RANDOM_STREAM_ENERGY = 101, RANDOM_STREAM_SPAWNS };

struct level_builder {
    const struct load_request *request;
    struct ruleset *rules;   /* copied into the level */
    struct settings options; /* request->options points here */
    struct level *level;
    struct load_report *report;
    struct line_reader line_reader;
    struct glyph_grid glyph_grid;
    /* from the file, then overridden by the options */
    struct settings settings;
    /* Source locations of those directives, for error messages. */
    struct source_location start_location, exit_location, spawn_location;
    struct goal_list goals;
    struct crowd_rules crowd_rules;
    int file_player_count; /* before the options replace the players */
    struct player_setting file_players[PLAYER_MAX];
    bool is_generated_dungeon;
    bool has_nest_species; /* the source assigns a species to every nest */
};

/* Sets the bit of mind_index in report->minds_used, unless it is UNSET or a
 * rule mind. */
void builder_record_used_mind(struct load_report *report, int mind_index);

/* Applies builder->options.deferred. Call it once builder->rules is final. */
[[nodiscard]] bool builder_resolve_options(struct level_builder *builder);

/* Overrides the file's settings with the request's options, and selects the
 * seed. */
void builder_merge_settings(struct level_builder *builder);

/* Reports an error at location if adding count actors would exceed
 * WORLD_MAX_ACTORS or exhaust the ids. */
[[nodiscard]] bool
builder_check_actor_limit(const struct level_builder *builder, int count,
                          struct source_location location);

/* Reports an error if the glyph grid has more starts than players, or too many
 * actors. */
[[nodiscard]] bool
builder_check_glyph_grid(const struct level_builder *builder);

/* Returns the tiles of the glyph grid, with floor under actors and unknown
 * glyphs. The caller owns the result. */
struct grid builder_create_terrain(const struct level_builder *builder);

/* Initialize builder->level, either by taking ownership of terrain or by
 * generating a dungeon level. */
void builder_init_level(struct level_builder *builder, struct grid terrain);
void builder_init_dungeon(struct level_builder *builder);

/* Assigns each mind that is set in settings->species_minds. */
void level_apply_species_minds(struct level *level,
                               const struct settings *settings);

/* Adds an actor. With ecology enabled, randomizes its initial energy by up to
 * 50% so that actors do not all starve on the same tick. */
struct actor *spawn_initial_actor(struct world *world, int species,
                                  struct point position);

/* Adds an actor of species at position, which must be able to hold it. At the
 * actor limit, reports an error at location and returns nullptr. */
[[nodiscard]] struct actor *builder_add_actor(struct level_builder *builder,
                                              int species,
                                              struct point position,
                                              struct source_location location);

/* Returns the player with this number or, for NO_PLAYER, the first that has no
 * body. Returns nullptr if that player is absent or has a body. */
struct player *builder_find_bodiless_player(const struct level_builder *builder,
                                            int number);

/* Adds the actors of the glyph grid, then frees the glyph grid. */
[[nodiscard]] bool builder_add_grid_actors(struct level_builder *builder);

/* Appends the formatted text to report->warning. */
[[gnu::format(printf, 2, 3)]]
void builder_append_warning(struct level_builder *builder, const char *format,
                            ...);

#endif
