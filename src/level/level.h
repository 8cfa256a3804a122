/* A world together with its title, annotations and game progress. */
#ifndef LEVEL_LEVEL_H
#define LEVEL_LEVEL_H

#include "level/history.h"
#include "level/quests.h"
#include "minds/lookup.h"

enum outcome {
    OUTCOME_RUNNING,
    OUTCOME_WON,
    OUTCOME_DIED,
    OUTCOME_STUCK, /* not final: another mind can resume */
    OUTCOME_ERROR, /* a bot failed; not final */
    OUTCOME_COUNT
};

/* The names used in the JSON summary and in world files. */
extern const char *const outcome_names[OUTCOME_COUNT];

constexpr int CAMPAIGN_MAX_LEVELS = 100'000;

/* Game state that persists across levels. */
struct progress {
    int depth;             /* the number of the level, from 1 */
    int level_count;       /* campaign length; 0 outside a campaign */
    int last_depth;        /* final dungeon depth; 0 outside the dungeon */
    int skipped_levels;    /* depths before the starting depth */
    struct point entrance; /* start position at the current depth */
    int64_t earlier_ticks; /* total of a campaign's earlier levels */
    int outcome;
    uint8_t winner;     /* player number, or NO_PLAYER */
    bool is_assisted;   /* a mind other than the keyboard has played */
    uint8_t difficulty; /* 0 outside the dungeon and in saves of release 1.0 */
    bool is_daily;
    /* Of the current depth. */
    enum quest quest;
    enum modifier modifier;
    /* Both are indexed by depth - 1. Read themes through level_get_theme(). */
    uint8_t themes[DUNGEON_DEPTHS];
    struct depth_history history[DUNGEON_DEPTHS];
};

constexpr struct progress INITIAL_PROGRESS = {.depth = 1};

/* A hint is shown when a player is within HINT_RANGE of `position`, or at the
 * start if `position` is NO_POINT. A label is drawn on the map, starting at
 * `position`. */
struct annotation {
    enum { ANNOTATION_HINT, ANNOTATION_LABEL } kind;
    struct point position;
    char *text;
};

constexpr int HINT_RANGE = 2;

struct level {
    struct world world;
    struct progress progress;
    bool is_edited; /* edited in the sandbox: its save may be the only copy */
    int edit_count; /* see game/initial_level.h; not written to files */
    char *title;    /* nullptr if untitled */
    VECTOR(struct annotation) annotations;
};

/* Takes ownership of `tiles`. Assigns each species its default mind, and
 * creates one player without a body. */
void level_init(struct level *level, const struct ruleset *rules,
                struct grid tiles, uint64_t seed,
                const struct mind_registry *registry);
void level_free(struct level *level);

/* Appends `annotation`, with a copy of `annotation.text`. */
void level_add_annotation(struct level *level, struct annotation annotation);

/* Makes the new actor `host` the body of `player`, under `mind` and facing
 * EAST. */
void level_enter_host(struct level *level, struct player *player,
                      struct actor *host, int mind);

/* Adds an actor of `species` at `position` as the body of `player`. */
struct actor *level_add_player(struct level *level, struct player *player,
                               int species, struct point position, int mind);

/* Adds a body of `species` for `player`, which must have none, on the free cell
 * nearest to `origin`. Returns nullptr if there is no such cell, or if the
 * actor limit or the last id is reached. */
[[nodiscard]] struct actor *level_spawn_body(struct level *level,
                                             struct player *player, int species,
                                             struct point origin, int mind);

/* Assigns `mind` to the existing and future actors of `species`. A player's
 * actor keeps its current mind until the spirit leaves it. */
void level_set_species_mind(struct level *level, int species, int mind);

/* Returns the number of players, excluding rivals. */
int level_count_contestants(const struct level *level);

/* Resets the progress and totals of `level` and its players to those of a new
 * game. */
void level_clear_progress(struct level *level);

/* Returns the ticks since the start of the game. */
static inline int64_t level_get_total_ticks(const struct level *level)
{
    return level->progress.earlier_ticks + level->world.tick;
}

/* Returns true if winning `level` leads to another level of a campaign. */
static inline bool level_has_successor(const struct level *level)
{
    return level->progress.depth < level->progress.level_count;
}

static inline bool level_is_dungeon(const struct level *level)
{
    return level->progress.last_depth > 0;
}

/* Returns the theme of a dungeon `depth` that has been reached. */
static inline enum theme level_get_theme(const struct level *level, int depth)
{
    const int theme = level->progress.themes[depth - 1];
    return (enum theme)(theme == THEME_NONE ? depth : theme);
}

static inline int level_get_difficulty(const struct level *level)
{
    return level->progress.difficulty ? level->progress.difficulty : 1;
}

#endif
