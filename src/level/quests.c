#include "level/quests.h"

/* clang-format off */
const struct level_trait quest_definitions[QUEST_COUNT] = {
    [QUEST_GATES] = {"gates", "find the bodies that pass the gates on the way out"},
    [QUEST_DUEL]  = {"duel",  "your rival waits at the sealed exits, and must be beaten"},
    [QUEST_FLOOD] = {"flood", "deadly ground spreads from the west; outrun it, gates and all"},
    [QUEST_RAID]  = {"raid",  "steal gems to open the exits; each one sets its guards on you"},
    [QUEST_SIEGE] = {"siege", "predators come; kill or steal enough yourself to open the exits"},
};

const struct level_trait modifier_definitions[MODIFIER_COUNT] = {
    [MODIFIER_NONE]    = {"none",    "the usual rules"},
    [MODIFIER_ARSENAL] = {"arsenal", "every harmless body fires bolts, and so do the wild ones"},
    [MODIFIER_FEVER]   = {"fever",   "bodies burn out in seconds, but gems abound"},
    [MODIFIER_FRENZY]  = {"frenzy",  "predators are as quick as you, but you can hop into any"},
    [MODIFIER_HAUNT]   = {"haunt",   "wraiths track you through every gate; steal one to do the same"},
    [MODIFIER_LEGION]  = {"legion",  "more predators, but each body you leave serves all this level"},
};
/* clang-format on */
