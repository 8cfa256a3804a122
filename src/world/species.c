#include "world/species.h"

#include "world/actions.h"

/* The windup of fire, bite and maul: 0.5 s. */
constexpr int HEAVY_WINDUP_TICKS = 15;

/* Predators other than the wraith have `move_ticks` of at least 7, because
 * human reaction time is about 6 ticks. */
/* clang-format off */
const struct species builtin_species[SPECIES_BUILTIN_COUNT] = {
    [HUMAN] = {
        .name = "human", .glyph = 'h', .color = {216, 3}, .default_mind = "flee",
        .description = "opens doors",
        .passable_tiles = TILES_PASSABLE_BY_ALL | BIT(TILE_DOOR),
        .move_ticks = 4, .max_health = 6, .melee_damage = 1, .sight_radius = 8, .size = SIZE_TALL,
        .act = {.name = "shove", .description = "shoves and dazes, or shuts a door",
                .perform = perform_shove, .range = 1, .max_daze_size = SIZE_TALL},
    },
    [RAT] = {
        .name = "rat", .glyph = 'r', .color = {180, 3}, .default_mind = "forage",
        .description = "fits through holes",
        .passable_tiles = TILES_PASSABLE_BY_ALL | BIT(TILE_HOLE),
        .move_ticks = 3, .max_health = 3, .melee_damage = 1, .sight_radius = 7, .size = SIZE_SMALL,
        .act = {.name = "dash", .description = "dashes three cells",
                .perform = perform_dash},
        .is_grazer = true,
        .diet = {.initial_energy = 300, .meal_energy = 60, .meal_ticks = 20, .breed_energy = 600},
    },
    [BIRD] = {
        .name = "bird", .glyph = 'b', .color = {111, 6}, .default_mind = "flock",
        .description = "flies over chasm and water",
        .passable_tiles = TILES_PASSABLE_BY_ALL | BIT(TILE_CHASM) | BIT(TILE_WATER),
        .move_ticks = 3, .max_health = 3, .sight_radius = 11, .size = SIZE_SMALL,
        .act = {.name = "scare", .description = "scares small creatures away",
                .perform = perform_scare, .range = 2, .max_daze_size = SIZE_SMALL},
    },
    [ROBOT] = {
        .name = "robot", .glyph = 'R', .color = {252, 7}, .default_mind = "patrol",
        .description = "walks live floor",
        .passable_tiles = TILES_PASSABLE_BY_ALL | BIT(TILE_LIVE),
        .prey_mask = BIT(HUMAN) | BIT(ZOMBIE) | BIT(MONSTER), .is_strong = true,
        .move_ticks = 7, .max_health = 8, .melee_damage = 2, .sight_radius = 8, .size = SIZE_TALL,
        .act = {.name = "fire", .description = "fires a bolt", .perform = perform_fire,
                .windup_ticks = HEAVY_WINDUP_TICKS, .range = 7, .damage = 3, .is_aimed = true},
    },
    [FROG] = {
        .name = "frog", .glyph = 'f', .color = {84, 2}, .default_mind = "bask",
        .description = "swims",
        .passable_tiles = TILES_PASSABLE_BY_ALL | BIT(TILE_WATER),
        .move_ticks = 5, .max_health = 4, .sight_radius = 8, .size = SIZE_SMALL,
        .act = {.name = "leap", .description = "leaps a cell, over anything but wall",
                .perform = perform_leap, .leapable_tiles = TILES_ALL & ~(BIT(TILE_WALL) | BIT(TILE_PORTCULLIS))},
        .is_grazer = true,
        .diet = {.initial_energy = 600, .meal_energy = 90, .meal_ticks = 30, .breed_energy = 1200},
    },
    [ZOMBIE] = {
        .name = "zombie", .glyph = 'Z', .color = {149, 2}, .default_mind = "hunt",
        .description = "walks through gas",
        .passable_tiles = TILES_PASSABLE_BY_ALL | BIT(TILE_GAS),
        .prey_mask = BIT(HUMAN) | BIT(RAT) | BIT(BIRD) | BIT(FROG), .is_strong = true,
        .move_ticks = 8, .max_health = 6, .melee_damage = 1, .sight_radius = 7, .size = SIZE_TALL,
        .act = {.name = "bite", .description = "bites, and a human turns",
                .perform = perform_bite, .windup_ticks = HEAVY_WINDUP_TICKS, .range = 1, .damage = 3,
                .infect_mask = BIT(HUMAN)},
    },
    [MONSTER] = {
        .name = "monster", .glyph = 'M', .color = {213, 5}, .default_mind = "lurk",
        .description = "smashes rubble, and shrugs off light blows",
        .passable_tiles = TILES_PASSABLE_BY_ALL | BIT(TILE_RUBBLE),
        .prey_mask = BIT(HUMAN) | BIT(RAT) | BIT(BIRD) | BIT(FROG) | BIT(ZOMBIE),
        .is_strong = true, .armor = 1,
        .move_ticks = 8, .max_health = 8, .melee_damage = 2, .sight_radius = 7, .size = SIZE_HUGE,
        .act = {.name = "maul", .description = "mauls all around",
                .perform = perform_maul, .windup_ticks = HEAVY_WINDUP_TICKS, .range = 1,
                .damage = 5},
        .diet = {.initial_energy = 1500, .meal_energy = 400, .meal_ticks = 45, .breed_energy = 3000},
    },
    [GOAT] = {
        .name = "goat", .glyph = 'g', .color = {230, 7}, .default_mind = "flock",
        .description = "butts through rubble",
        .passable_tiles = TILES_PASSABLE_BY_ALL | BIT(TILE_RUBBLE),
        .move_ticks = 4, .max_health = 5, .melee_damage = 1, .sight_radius = 8, .size = SIZE_TALL,
        .act = {.name = "shove", .description = "shoves and dazes, or shuts a door",
                .perform = perform_shove, .range = 1, .max_daze_size = SIZE_TALL},
    },
    [WASP] = {
        .name = "wasp", .glyph = 'w', .color = {214, 3}, .default_mind = "hunt",
        .description = "flies over chasm and live floor",
        .passable_tiles = TILES_PASSABLE_BY_ALL | BIT(TILE_CHASM) | BIT(TILE_LIVE),
        .prey_mask = BIT(HUMAN) | BIT(RAT) | BIT(BIRD) | BIT(FROG) | BIT(GOAT),
        .move_ticks = 7, .max_health = 2, .melee_damage = 1, .sight_radius = 9, .size = SIZE_SMALL,
        .act = {.name = "dash", .description = "dashes three cells",
                .perform = perform_dash},
    },
    [CROCODILE] = {
        .name = "crocodile", .glyph = 'C', .color = {72, 2}, .default_mind = "lurk",
        .description = "swims, and shrugs off light blows",
        .passable_tiles = TILES_PASSABLE_BY_ALL | BIT(TILE_WATER),
        .prey_mask = BIT(HUMAN) | BIT(RAT) | BIT(BIRD) | BIT(FROG) | BIT(GOAT) | BIT(ZOMBIE) | BIT(SLIME),
        .is_strong = true, .armor = 1,
        .move_ticks = 7, .max_health = 6, .melee_damage = 1, .sight_radius = 7, .size = SIZE_TALL,
        .act = {.name = "bite", .description = "bites",
                .perform = perform_bite, .windup_ticks = HEAVY_WINDUP_TICKS, .range = 1, .damage = 3},
    },
    [SLIME] = {
        .name = "slime", .glyph = 's', .color = {159, 6}, .default_mind = "bask",
        .description = "seeps through holes and gas",
        .passable_tiles = TILES_PASSABLE_BY_ALL | BIT(TILE_HOLE) | BIT(TILE_GAS),
        .move_ticks = 6, .max_health = 4, .sight_radius = 6, .size = SIZE_SMALL,
        .act = {.name = "maul", .description = "mauls all around",
                .perform = perform_maul, .windup_ticks = HEAVY_WINDUP_TICKS, .range = 1,
                .damage = 5},
    },
    [WRAITH] = {
        .name = "wraith", .glyph = 'W', .color = {147, 5}, .default_mind = "stalk",
        .description = "passes all but wall and portcullis",
        .passable_tiles = TILES_ALL & ~(BIT(TILE_WALL) | BIT(TILE_PORTCULLIS) | BIT(TILE_SEALED_EXIT)),
        .prey_mask = BIT(HUMAN) | BIT(RAT) | BIT(BIRD) | BIT(FROG) | BIT(GOAT) | BIT(SLIME),
        .is_strong = true,
        .move_ticks = 6, .max_health = 4, .melee_damage = 1, .sight_radius = 9, .size = SIZE_SMALL,
        .act = {.name = "bite", .description = "bites",
                .perform = perform_bite, .windup_ticks = HEAVY_WINDUP_TICKS, .range = 1, .damage = 3},
    },
};
/* clang-format on */
