/* What distinguishes one dungeon level from another, besides its theme. A quest
 * sets the layout and the way out. A modifier changes one rule. Their
 * parameters are in mapgen/dungeon_tuning.c. */
#ifndef LEVEL_QUESTS_H
#define LEVEL_QUESTS_H

#include <stdint.h>

enum quest : uint8_t {
    QUEST_GATES,
    QUEST_DUEL,
    QUEST_FLOOD,
    QUEST_RAID,
    QUEST_SIEGE,
    QUEST_COUNT
};

enum modifier : uint8_t {
    MODIFIER_NONE,
    MODIFIER_ARSENAL,
    MODIFIER_FEVER,
    MODIFIER_FRENZY,
    MODIFIER_HAUNT,
    MODIFIER_LEGION,
    MODIFIER_COUNT
};

struct level_trait {
    const char *name;
    const char *description; /* at most 64 characters, for the message line */
};

extern const struct level_trait quest_definitions[QUEST_COUNT];
extern const struct level_trait modifier_definitions[MODIFIER_COUNT];

#endif
