/* Statistics of the first player's play, gathered from each tick's events.
 * README defines each figure. */
#ifndef BENCH_DUNGEON_METRICS_H
#define BENCH_DUNGEON_METRICS_H

#include "level/level.h"

constexpr int BODY_ORDER_SIZE = 48;

/* The glyphs of the species possessed at one depth of one game. */
struct body_order {
    char glyphs[BODY_ORDER_SIZE];
};

/* A zeroed value is valid and empty. */
struct dungeon_metrics {
    struct depth_metrics {
        VECTOR(struct body_order) orders; /* one per game that reached it */
        int64_t tick_count;
        int lost_life_count;
    } depths[DUNGEON_DEPTHS];
    int hop_count, gate_hop_count, multi_species_hop_count;
    int64_t tick_count, empty_view_tick_count;
    int act_counts[SPECIES_MAX]; /* by the species that performed it */
    int death_hop_count, death_count, single_hit_death_count;

    struct tick_sample {
        int depth, lives;
        bool has_full_health;
        int species_in_range_count;
    } before; /* the state before the current tick */
};

void dungeon_metrics_free(struct dungeon_metrics *metrics);

/* Call once per game; call the next two before and after each tick. */
void dungeon_metrics_begin_game(struct dungeon_metrics *metrics,
                                const struct level *level);
void dungeon_metrics_begin_tick(struct dungeon_metrics *metrics,
                                const struct level *level);
void dungeon_metrics_end_tick(struct dungeon_metrics *metrics,
                              const struct level *level);

void dungeon_metrics_print(struct dungeon_metrics *metrics, int game_count);

#endif
