#include "bench/dungeon_metrics.h"

#include "base/text.h"
#include "minds/aim.h"
#include "world/spirit.h"

#include <stdio.h>

void dungeon_metrics_free(struct dungeon_metrics *metrics)
{
    for (int i = 0; i < DUNGEON_DEPTHS; i++)
        free(metrics->depths[i].orders.items);
}

static void append_body(struct dungeon_metrics *metrics,
                        const struct level *level, int species)
{
    struct depth_metrics *depth = &metrics->depths[level->progress.depth - 1];
    text_append(depth->orders.items[depth->orders.count - 1].glyphs,
                BODY_ORDER_SIZE, "%c",
                level->world.rules.species[species].glyph);
}

static void begin_depth(struct dungeon_metrics *metrics,
                        const struct level *level)
{
    VECTOR_PUSH(metrics->depths[level->progress.depth - 1].orders) =
        (struct body_order){};
}

void dungeon_metrics_begin_game(struct dungeon_metrics *metrics,
                                const struct level *level)
{
    begin_depth(metrics, level);
}

void dungeon_metrics_begin_tick(struct dungeon_metrics *metrics,
                                const struct level *level)
{
    const struct world *world = &level->world;
    const struct player *player = world->players;
    const struct actor *body = player_get_body(world, player);
    uint64_t species_in_range = 0;
    bool is_view_empty = true;
    for (int i = 0; i < world->actors.count; i++) {
        const struct actor *other = &world->actors.items[i];
        if (other == body || !fov_contains(&player->fov, other->position))
            continue;
        is_view_empty &= other->player_number == body->player_number;
        if (player_can_enter(world, player, other) &&
            point_is_within(body->position, other->position,
                            player_get_hop_range(player)))
            species_in_range |= BIT(other->species);
    }
    metrics->tick_count++;
    metrics->depths[level->progress.depth - 1].tick_count++;
    metrics->empty_view_tick_count += is_view_empty;
    metrics->before = (struct tick_sample){
        .depth = level->progress.depth,
        .lives = player->progress.lives,

        .has_full_health =
            body->health == actor_get_species(world, body)->max_health,
        .species_in_range_count = __builtin_popcountll(species_in_range)};
}

static void record_event(struct dungeon_metrics *metrics,
                         const struct level *level, const struct event *event)
{
    const struct tick_sample *before = &metrics->before;
    if (event->kind == EVENT_HOPPED && event->subject_player == 1) {
        metrics->hop_count++;
        /* The aim of a hop persists until the next decision. */
        const struct actor *body = world_get_first_body(&level->world);
        metrics->gate_hop_count += body && body->memory.aim == AIM_HOST;
        metrics->multi_species_hop_count += before->species_in_range_count >= 2;
        append_body(metrics, level, event->object);
    } else if (event->kind == EVENT_HOP_ON_DEATH &&
               event->subject_player == 1) {
        metrics->death_hop_count++;
    } else if (event->kind == EVENT_ACTED && event->subject_player == 1) {
        /* A modifier may have given the species the robot's act. */
        const bool is_fire =
            level->world.rules.species[event->subject].act.perform ==
            builtin_species[ROBOT].act.perform;
        metrics->act_counts[is_fire ? ROBOT : event->subject]++;
    } else if (event->kind == EVENT_BODY_LOST && event->object_player == 1) {
        metrics->death_count++;
        metrics->single_hit_death_count += before->has_full_health;
    }
}

void dungeon_metrics_end_tick(struct dungeon_metrics *metrics,
                              const struct level *level)
{
    const struct world *world = &level->world;
    if (level->progress.depth != metrics->before.depth)
        begin_depth(metrics, level);
    metrics->depths[metrics->before.depth - 1].lost_life_count +=
        world->players->progress.lives < metrics->before.lives;
    for (int i = 0; i < world->events.count; i++)
        record_event(metrics, level, &world->events.items[i]);
}

static double get_percent(int64_t part, int64_t total)
{
    return total ? 100.0 * (double)part / (double)total : 0;
}

static int compare_orders(const void *first, const void *second)
{
    return strcmp(((const struct body_order *)first)->glyphs,
                  ((const struct body_order *)second)->glyphs);
}

static void print_depth(struct depth_metrics *depth, int number)
{
    struct body_order *orders = depth->orders.items;
    const int count = depth->orders.count;
    if (!count)
        return;
    qsort(orders, (size_t)count, sizeof *orders, compare_orders);
    int mode_index = 0;
    int mode_count = 0;
    for (int start = 0, end = 0; start < count; start = end) {
        while (end < count && !compare_orders(&orders[start], &orders[end]))
            end++;
        if (end - start > mode_count) {
            mode_index = start;
            mode_count = end - start;
        }
    }
    printf("%5d %6d %8.0f %11.2f %9.1f%%  %s\n", number, count,
           (double)depth->tick_count / TICKS_PER_SECOND / count,
           (double)depth->lost_life_count / count,
           get_percent(mode_count, count), orders[mode_index].glyphs);
}

/* Prints each ACT once, with the sum over the species that share it. */
static void print_acts(const struct dungeon_metrics *metrics, int game_count)
{
    printf("ACTs per game:");
    for (int i = 0; i < SPECIES_BUILTIN_COUNT; i++) {
        int first_species = i;
        int count = 0;
        for (int j = 0; j < SPECIES_BUILTIN_COUNT; j++) {
            if (builtin_species[j].act.perform !=
                builtin_species[i].act.perform)
                continue;
            count += metrics->act_counts[j];
            first_species = j < first_species ? j : first_species;
        }
        if (first_species == i)
            printf(" %s %.1f", builtin_species[i].act.name,
                   (double)count / game_count);
    }
    printf("\n");
}

void dungeon_metrics_print(struct dungeon_metrics *metrics, int game_count)
{
    printf("hops per game: %.1f; for a gate: %.1f%%; with two or more species "
           "in range: %.1f%%\n",
           (double)metrics->hop_count / game_count,
           get_percent(metrics->gate_hop_count, metrics->hop_count),
           get_percent(metrics->multi_species_hop_count, metrics->hop_count));
    printf("time with nothing alive in sight: %.1f%%\n",
           get_percent(metrics->empty_view_tick_count, metrics->tick_count));
    printf("deaths: %d; from one blow at full health: %.1f%%; free jumps: %d\n",
           metrics->death_count,
           get_percent(metrics->single_hit_death_count, metrics->death_count),
           metrics->death_hop_count);
    print_acts(metrics, game_count);
    printf("depth  games  seconds  lives lost  commonest order of bodies\n");
    for (int i = 0; i < DUNGEON_DEPTHS; i++)
        print_depth(&metrics->depths[i], i + 1);
}
