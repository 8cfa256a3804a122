#include "world/mechanics/perks.h"

#include "base/text.h"

/* clang-format off */
const struct perk_definition perk_definitions[PERK_COUNT] = {
    [PERK_NONE]      = {"none",      "nothing"},
    [PERK_LONG_HOP]  = {"long-hop",  "you hop twice as far, and then run faster for ten seconds"},
    [PERK_SHOCKWAVE] = {"shockwave", "a hop dazes everything near both bodies, once in five seconds"},
    [PERK_AMBUSH]    = {"ambush",    "hop into wild strong bodies at full health; then charge slowly"},
    [PERK_MEND]      = {"mend",      "your body heals by itself, and fully when you enter it"},
    [PERK_RECALL]    = {"recall",    "bodies you leave serve twice as long; hop to them anywhere"},
    [PERK_SNAP]      = {"snap",      "slow bodies keep a human's pace, and wind up twice as fast"},
    [PERK_BACKLASH]  = {"backlash",  "whatever strikes you up close is hurt and dazed"},
    [PERK_FORCE]     = {"force",     "any body hurls an enemy by walking into it"},
    [PERK_CHARM]     = {"charm",     "what your ACT or hop dazes becomes your ally, three at a time"},
    [PERK_MAGNET]    = {"magnet",    "gems fly to you from eight cells, over all but walls and doors"},
    [PERK_FLIT]      = {"flit",      "your hop charges four times as fast"},
    [PERK_WARD]      = {"ward",      "after each hop, the first blow does not hurt you"},
};
/* clang-format on */

void perks_format_names(uint32_t mask, char text[PERK_LIST_SIZE])
{
    *text = '\0';
    for (int perk = PERK_NONE + 1; perk < PERK_COUNT; perk++)
        if (mask >> perk & 1)
            text_append(text, PERK_LIST_SIZE, "%s%s", *text ? ", " : "",
                        perk_definitions[perk].name);
}
