/* Parameters for the dungeon's size, population and difficulty. */
#ifndef MAPGEN_DUNGEON_TUNING_H
#define MAPGEN_DUNGEON_TUNING_H

#include "level/level.h"

struct lattice_size {
    int column_count, row_count; /* in slots */
    int zone_count; /* under QUEST_GATES, one more than the gates on a route */
};

struct depth_tuning {
    struct lattice_size size; /* under QUEST_GATES */
    int gem_count;            /* outside vaults and set pieces */
    int guard_count;     /* predator nests besides those of gates; with 0, gates
                            have none */
    int roamer_count;    /* predators without a nest */
    int pack_size;       /* members of a predator nest */
    int burnout_seconds; /* of a weak host; 0 disables burnout */
    int fury; /* see struct mechanics; offsets the perks collected by then */
    int flood_ticks;                /* per column */
    int raider_count, defeat_count; /* of a siege: per nest, and required */
};

struct difficulty_tuning {
    int life_count;
    int predator_percent; /* scales guard_count and roamer_count */
    int extra_pack_size, extra_fury;

    int burnout_percent;         /* scales burnout_seconds */
    int predator_tick_reduction; /* of their move_ticks */
    int flood_tick_reduction;    /* of depth_tuning.flood_ticks */
    int flood_lead;              /* see struct mechanics */
    int score_percent;
    const char *guard_species; /* glyphs of the allies of the rival */
    int rival_perk_count;
    uint32_t fixed_rival_perks; /* further ones, at the last depth */
    uint32_t rival_perks;       /* mask of enum perk, to choose from */
};

/* The parameters of one enum quest. */
struct quest_tuning {
    /* An open lattice, in which each column is a zone; or 0 for gated zones. */
    struct lattice_size size;
    int min_depth, max_depth;
    uint32_t modifiers;   /* mask of the compatible enum modifier */
    int predator_percent; /* scales guard_count and roamer_count */
    int gem_percent;      /* scales gem_count */
    int min_gem_count;    /* that any body can reach, set pieces included */
    int set_piece_count;
    int gate_interval; /* zones from one required gate to the next; 0 for none
                        */
    bool has_exits_at_entrance;
    int loop_percent; /* a further passage between two columns has no gate */
    bool has_wide_passages;
    int pit_count; /* extra patches of chasm in each room */
};

/* The effects of one enum modifier. Zero leaves each rule unchanged. */
struct modifier_tuning {
    int extra_predator_percent, extra_gem_percent;
    int burnout_cut_percent;
    int predator_move_ticks; /* the predators are then not strong */
    bool has_armed_hosts;    /* harmless species have the robot's act */
    bool has_loyalty;        /* see struct mechanics */
    int wraith_count;        /* in the second zone, and again in the last */
};

/* Each `_percent` member is a probability. */
struct dungeon_tuning {
    struct depth_tuning depths[DUNGEON_DEPTHS];
    struct difficulty_tuning difficulties[DIFFICULTY_MAX];
    struct quest_tuning quests[QUEST_COUNT];
    struct modifier_tuning modifiers[MODIFIER_COUNT];
    int min_zone_size, max_zone_size; /* in rooms */
    int far_host_percent;             /* a gate also has a host beyond it */
    int predator_key_percent; /* a short gate's key species is its guard */
    int second_nest_percent;  /* a room has a second species of host */
    int small_nest_members;   /* per nest of a small, harmless species */
    int roaming_host_count;   /* per zone */
    int vault_count, vault_gem_count;
    int plate_vault_percent; /* otherwise the vault is behind terrain */
    int shortcut_percent;    /* where two non-consecutive zones touch */
    /* A raid requires this share of the gems that any body can reach. */
    int raid_gem_percent;
    int mind_offer_percent;     /* a shrine offers two minds, not one */
    const char *rival_species;  /* glyphs of its possible first bodies */
    const char *spare_minds[6]; /* names of the minds that shrines offer */
};

extern const struct dungeon_tuning dungeon_tuning;

#endif
