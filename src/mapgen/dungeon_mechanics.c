#include "mapgen/dungeon_mechanics.h"

static void start_flood(struct world *world,
                        const struct dungeon_layout *layout)
{
    world->mechanics.flood_tile = layout->theme->flood_tile;
    world->mechanics.flood_ticks =
        (uint8_t)(layout->depth->flood_ticks -
                  layout->difficulty->flood_tick_reduction);
    world->mechanics.flood_lead = (uint8_t)layout->difficulty->flood_lead;
    world->mechanics.flood_end = (uint16_t)(world->tiles.width - SLOT_WIDTH);
}

/* The gems that every body can reach suffice; the others are alternatives. */
static void start_raid(struct populate_context *context)
{
    struct world *world = &context->level->world;
    const int reachable_count = populate_count_reachable_gems(context);
    world->mechanics.alarm_mind = populate_find_mind(context, "stalk");
    const int due_count =
        reachable_count * dungeon_tuning.raid_gem_percent / 100;
    world->mechanics.seal_gem_count =
        (uint16_t)(world->tile_counts[TILE_GEM] - due_count + 1);
}

void dungeon_set_mechanics(struct populate_context *context)
{
    const struct dungeon_layout *layout = context->layout;
    struct world *world = &context->level->world;

    world->mechanics = (struct mechanics){
        .burnout_seconds =
            (uint16_t)(layout->depth->burnout_seconds *
                       layout->difficulty->burnout_percent *
                       (100 - layout->modifier->burnout_cut_percent) /
                       (100 * 100)),
        .has_hazards = true,
        .has_selection = true,
        .has_loyalty = layout->modifier->has_loyalty,
        .has_mercy = true,
        .fury = (uint8_t)(layout->depth->fury + layout->difficulty->extra_fury),
        .recruit_mind = populate_find_mind(context, "follow"),
        .is_map_known = layout_is_open(layout)};
    const enum quest quest = context->level->progress.quest;
    if (quest == QUEST_FLOOD)
        start_flood(world, layout);
    else if (quest == QUEST_RAID)
        start_raid(context);
    else if (quest == QUEST_SIEGE)
        world->mechanics.seal_defeat_count =
            (uint16_t)layout->depth->defeat_count;
}
