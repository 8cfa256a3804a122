#include "level/history.h"

#include <string.h>

const char *const theme_names[THEME_COUNT] = {
    [THEME_NONE] = "none",       [THEME_CELLARS] = "Cellars",
    [THEME_RIFT] = "Rift",       [THEME_WORKS] = "Works",
    [THEME_CISTERN] = "Cistern", [THEME_CATACOMBS] = "Catacombs",
    [THEME_LAIR] = "Lair",       [THEME_DEEPS] = "Deeps",
    [THEME_SANCTUM] = "Sanctum"};

void history_add_body(struct depth_history *history, char glyph)
{
    const bool is_letter =
        (glyph >= 'a' && glyph <= 'z') || (glyph >= 'A' && glyph <= 'Z');
    const size_t length = strlen(history->bodies);
    if (length == HISTORY_MAX_BODIES)
        return;
    history->bodies[length] = is_letter ? glyph : '_';
    history->bodies[length + 1] = '\0';
}
