#include "mapgen/dungeon_tuning.h"

/* For the rival. PERK_SNAP is excluded, since it shortens the warning. */
constexpr uint32_t DEFENSIVE_PERKS =
    BIT(PERK_LONG_HOP) | BIT(PERK_AMBUSH) | BIT(PERK_MEND) | BIT(PERK_WARD);

constexpr uint32_t ALL_MODIFIERS = BIT(MODIFIER_COUNT) - BIT(MODIFIER_NONE + 1);

/* clang-format off */
const struct dungeon_tuning dungeon_tuning = {
    .depths = {
        /* columns rows zones gems guards roamers pack burnout fury flood raiders defeats */
        {{ 4,      2,   3},   5,   0,     3,     1,     0,    0,    0,    0,      0},
        {{ 5,      3,   4},   6,   2,     6,     2,    45,    0,   14,    1,      5},
        {{ 6,      3,   5},   6,   4,    10,     3,    40,    1,   13,    2,      7},
        {{ 6,      3,   6},   7,   6,    14,     4,    40,    1,   12,    2,     10},
        {{ 6,      3,   6},   7,   8,    18,     4,    35,    1,   12,    2,     11},
        {{ 6,      4,   6},   8,  10,    24,     5,    30,    2,   11,    2,     12},
        {{ 6,      4,   6},   8,  12,    28,     5,    30,    2,   10,    2,     14},
        {{ 6,      4,   6},   8,  10,    20,     5,    30,    2,    0,    0,      0},
    },
    .quests = {
        [QUEST_GATES] = {.min_depth = 3, .max_depth = 6, .modifiers = ALL_MODIFIERS,
                         .predator_percent = 100, .gem_percent = 100, .set_piece_count = 1,
                         .gate_interval = 1},
        [QUEST_DUEL]  = {.size = {4, 2, 4}, .min_depth = 4, .max_depth = 6, .modifiers = ALL_MODIFIERS,
                         .predator_percent = 50, .gem_percent = 100, .set_piece_count = 1,
                         .loop_percent = 100, .has_wide_passages = true, .pit_count = 1},
        [QUEST_FLOOD] = {.size = {12, 2, 12}, .min_depth = 2, .max_depth = 7,
                         .modifiers = ALL_MODIFIERS & ~BIT(MODIFIER_FEVER),
                         .predator_percent = 140, .gem_percent = 200, .set_piece_count = 1,
                         .gate_interval = 3, .loop_percent = 50},
        [QUEST_RAID]  = {.size = {6, 3, 6}, .min_depth = 2, .max_depth = 7,
                         .modifiers = ALL_MODIFIERS & ~BIT(MODIFIER_FEVER),
                         .predator_percent = 40, .min_gem_count = 26, .set_piece_count = 8,
                         .has_exits_at_entrance = true, .loop_percent = 70},
        [QUEST_SIEGE] = {.size = {3, 2, 3}, .min_depth = 2, .max_depth = 7,
                         .modifiers = BIT(MODIFIER_ARSENAL) | BIT(MODIFIER_FEVER) | BIT(MODIFIER_HAUNT),
                         .gem_percent = 100, .set_piece_count = 1,
                         .loop_percent = 100, .has_wide_passages = true, .pit_count = 2},
    },
    .difficulties = {
        /* lives predators pack fury burnout ticks flood lead score guards perks */
        {  3,    100,      0,   0,   100,    0,    0,    16,  100,  "ZRZ",   2, 0,                  DEFENSIVE_PERKS},
        {  2,    130,      0,   0,    85,    1,    0,    14,  125,  "ZRZR",  2, BIT(PERK_BACKLASH), DEFENSIVE_PERKS},
        {  2,    170,      1,   1,    70,    2,    1,    12,  150,  "ZRZR",  2, BIT(PERK_BACKLASH), DEFENSIVE_PERKS},
        {  2,    220,      1,   1,    60,    2,    1,    12,  200,  "ZRZR",  3, BIT(PERK_BACKLASH), DEFENSIVE_PERKS},
        {  1,    220,      1,   1,    50,    2,    1,    12,  300,  "ZRZR",  3, BIT(PERK_BACKLASH), DEFENSIVE_PERKS | BIT(PERK_SHOCKWAVE)},
    },
    .modifiers = {
        [MODIFIER_ARSENAL] = {.has_armed_hosts = true, .extra_predator_percent = -50},
        [MODIFIER_FEVER]   = {.burnout_cut_percent = 72, .extra_gem_percent = 150},
        [MODIFIER_FRENZY]  = {.predator_move_ticks = 3},
        [MODIFIER_HAUNT]   = {.wraith_count = 1},
        [MODIFIER_LEGION]  = {.has_loyalty = true, .extra_predator_percent = 100},
    },
    .min_zone_size = 2, .max_zone_size = 3,
    .far_host_percent = 40,
    .predator_key_percent = 90,
    .second_nest_percent = 50,
    .small_nest_members = 2,
    .roaming_host_count = 1,
    .vault_count = 2, .vault_gem_count = 4,
    .plate_vault_percent = 65,
    .shortcut_percent = 60,
    .raid_gem_percent = 75,
    .mind_offer_percent = 25,
    .rival_species = "RZRZCM",
    .spare_minds = {"echo", "follow", "guard", "lure", "fetch", "scout"},
};
/* clang-format on */
