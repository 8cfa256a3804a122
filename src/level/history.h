/* The dungeon's themes, and the first player's history at each depth. */
#ifndef LEVEL_HISTORY_H
#define LEVEL_HISTORY_H

#include "base/text.h"

constexpr int DUNGEON_DEPTHS = 8;
constexpr int DIFFICULTY_MAX = 5;

/* Exits store these values. Release 1.0 used theme N at depth N. */
enum theme : uint8_t {
    THEME_NONE,
    THEME_CELLARS, /* always first */
    THEME_RIFT,
    THEME_WORKS,
    THEME_CISTERN,
    THEME_CATACOMBS,
    THEME_LAIR,
    THEME_DEEPS,
    THEME_SANCTUM, /* always last */
    THEME_COUNT
};

extern const char *const theme_names[THEME_COUNT];

/* The mask of the themes for which theme_is_selectable() holds. */
constexpr uint64_t THEMES_SELECTABLE =
    (1U << THEME_SANCTUM) - (1U << THEME_RIFT);

/* Returns true if `theme` can occur between the first and the last depth. */
static inline bool theme_is_selectable(int theme)
{
    return theme > THEME_CELLARS && theme < THEME_SANCTUM;
}

constexpr int HISTORY_MAX_BODIES = 200; /* per depth; later ones are omitted */

/* Both strings use only the characters that text_get_name_length() accepts, so
 * they need no escaping. The rules never read them. */
struct depth_history {
    char bodies[HISTORY_MAX_BODIES + 1];   /* glyphs, in order of hops */
    char choice[TEXT_NAME_MAX_LENGTH + 1]; /* the shrine offer taken, or "" */
};

/* Appends `glyph` to history->bodies, as '_' unless it is an ASCII letter. */
void history_add_body(struct depth_history *history, char glyph);

#endif
