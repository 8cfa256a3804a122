/* Species definitions. */
#ifndef WORLD_SPECIES_H
#define WORLD_SPECIES_H

#include "world/tiles.h"

struct actor;
struct world;

/* The built-in species. Recordings store these indexes: append only. */
enum {
    HUMAN,
    RAT,
    BIRD,
    ROBOT,
    FROG,
    ZOMBIE,
    MONSTER,
    GOAT,
    WASP,
    CROCODILE,
    SLIME,
    WRAITH,
    SPECIES_BUILTIN_COUNT,
    SPECIES_BARE_MAP_COUNT = GOAT /* bare maps use only the preceding species */
};

/* These are never placed, or recommended, as the answer to one gate. */
constexpr uint64_t SPECIES_PASSING_ALL_GATES = BIT(WRAITH);

constexpr int SPECIES_MAX = 32;
constexpr int SPECIES_NONE = SPECIES_MAX;

enum size_class : uint8_t { SIZE_NONE, SIZE_SMALL, SIZE_TALL, SIZE_HUGE };

/* A species' ACT action, with the parameters that minds need to use it. */
struct act {
    const char *name, *description;
    void (*perform)(struct world *world, struct actor *actor);
    uint8_t windup_ticks; /* delay before it takes effect */
    uint8_t range;        /* in steps; 0 if it affects no other actor */
    uint8_t damage;
    enum size_class max_daze_size; /* the largest size that it dazes */
    uint64_t leapable_tiles;       /* mask of the tiles that it can leap over */
    bool is_aimed;                 /* hits only along the actor's facing */
    uint64_t infect_mask; /* species that it converts to the actor's own */
};

/* Ecology parameters of one species. Energy is measured in ticks of life. */
struct diet {
    int32_t initial_energy; /* 0 exempts the species from the ecology */
    int32_t meal_energy;    /* gained from grass or a kill */
    int32_t meal_ticks;     /* cooldown after a meal */
    int32_t breed_energy;   /* threshold for splitting energy with a child */
};

struct species {
    uint64_t passable_tiles; /* mask of the tiles that it can enter */
    uint64_t prey_mask;      /* species that it attacks; enmity is symmetric */
    uint8_t move_ticks;      /* cooldown after a straight step or an act */
    uint8_t max_health, melee_damage, armor, sight_radius;
    enum size_class size;
    bool is_strong; /* can be entered only when hurt or dazed */
    bool is_grazer;
    struct act act;
    struct diet diet;
    char glyph;
    struct color color;
    char name[KIND_NAME_SIZE];
    char description[KIND_DESCRIPTION_SIZE];
    char default_mind[KIND_NAME_SIZE]; /* name of the default mind */
};

/* The defaults of every ruleset. Read a world's own ruleset instead. */
extern const struct species builtin_species[SPECIES_BUILTIN_COUNT];

static inline struct movement_mask
species_get_movement_mask(const struct species *species)
{
    return (struct movement_mask){.passable = species->passable_tiles,
                                  .leapable = species->act.leapable_tiles};
}

#endif
