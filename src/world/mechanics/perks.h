/* Perks: permanent changes to the rules for one player, taken at shrines. */
#ifndef WORLD_MECHANICS_PERKS_H
#define WORLD_MECHANICS_PERKS_H

#include <stdint.h>

/* Recordings store these indexes: append only. */
enum perk : uint8_t {
    PERK_NONE,
    PERK_LONG_HOP,
    PERK_SHOCKWAVE,
    PERK_AMBUSH,
    PERK_MEND,
    PERK_RECALL,

    PERK_SNAP,
    PERK_BACKLASH,
    PERK_FORCE,
    PERK_CHARM,
    PERK_MAGNET,
    PERK_FLIT,
    PERK_WARD,
    PERK_COUNT
};

static_assert(PERK_COUNT <= 16, "an event records a perk as a species code");

constexpr int MAGNET_RADIUS = 8;

extern const struct perk_definition {
    const char *name;
    const char *description; /* at most 60 characters, for the message line */
} perk_definitions[PERK_COUNT];

constexpr int PERK_LIST_SIZE = 12 * PERK_COUNT;

/* Writes the comma-separated names of the perks in `mask` to `text`. */
void perks_format_names(uint32_t mask, char text[PERK_LIST_SIZE]);

#endif
