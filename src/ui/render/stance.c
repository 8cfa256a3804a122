#include "ui/render/stance.h"

/* Red, yellow and blue blocks of distinct luminance: no stance depends on
 * red-green discrimination. */
/* clang-format off */
const struct stance_appearance stance_appearances[STANCE_COUNT] = {
    [STANCE_SELF]     = {"you",         0,   {{},       ATTRIBUTE_REVERSE, {}},       {247, 7}, {23, 2}},
    [STANCE_RIVAL]    = {"rival",       '!', {{231, 7}, ATTRIBUTE_BOLD,    {127, 5}}, {213, 5}, {90, 5}},
    [STANCE_TEAMMATE] = {"teammate",    ')', {{231, 7}, 0,                 {27, 4}},  {117, 6}, {25, 4}},
    [STANCE_STRIKING] = {"strikes!",    '!', {{231, 7}, ATTRIBUTE_BOLD,    {160, 1}}, {203, 1}, {160, 1}},
    [STANCE_MARKED]   = {"hop with e" , '<', {{226, 7}, ATTRIBUTE_REVERSE, {}},       {226, 7}, {58, 4}},
    [STANCE_ALLY]     = {"ally",        ')', {{16, 6},  0,                 {117, 6}}, {117, 6}, {25, 4}},
    [STANCE_DAZED]    = {"dazed",       '?', {{231, 7}, 0,                 {97, 5}},  {183, 5}, {60, 5}},
    [STANCE_HUNTER]   = {"hunts you",   '!', {{231, 7}, ATTRIBUTE_BOLD,    {124, 1}}, {210, 1}, {88, 1}},
    [STANCE_WEAKENED] = {"weakened",    ';', {{226, 3}, 0,                 {58, 4}},  {186, 3}, {58, 4}},
    [STANCE_NEUTRAL]  = {"",            0,   {},                                      {247, 7}, {239, 2}},
};
/* clang-format on */

struct canvas_cell stance_get_cell(const struct ruleset *rules, int species,
                                   enum stance stance)
{
    struct canvas_cell cell = {.glyph = stance <= STANCE_TEAMMATE
                                            ? PLAYER_GLYPH
                                            : rules->species[species].glyph,
                               .style = stance_appearances[stance].style};
    if (!cell.style.color.palette_256)
        cell.style.color = rules->species[species].color;
    return cell;
}
