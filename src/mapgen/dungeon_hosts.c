#include "mapgen/dungeon_hosts.h"

constexpr int MAX_ATTEMPTS = 12;
constexpr int MAX_NESTS_PER_ROOM = 3;

static uint64_t get_predators(const struct ruleset *rules)
{
    uint64_t predators = 0;
    for (int species = 0; species < rules->species_count; species++)
        if (rules->species[species].prey_mask)
            predators |= BIT(species);
    return predators;
}

int dungeon_choose_host(struct dungeon_layout *layout, uint64_t allowed)
{
    int chosen = SPECIES_NONE;
    int match_count = 0;
    for (const char *glyph = layout->theme->host_species; *glyph; glyph++) {
        const int species =
            ruleset_find_species_by_glyph(layout->rules, *glyph);
        if (mask_has(allowed, species) &&
            random_get_below(&layout->random, ++match_count) == 0)
            chosen = species;
    }
    return chosen;
}

int dungeon_choose_predator(struct dungeon_layout *layout)
{
    return ruleset_find_species_by_glyph(
        layout->rules,
        layout_choose_glyph(layout, layout->theme->predator_species));
}

int dungeon_choose_predator_zone(struct dungeon_layout *layout)
{
    return random_get_between(&layout->random, 1,
                              layout->size.zone_count - 1 - layout->has_rival);
}

uint64_t dungeon_get_compatible_species(const struct dungeon_layout *layout,
                                        const struct room *room)
{
    const struct ruleset *rules = layout->rules;
    uint64_t compatible = rules->all_species;
    for (int species = 0; species < rules->species_count; species++)
        if (mask_has(room->nest_species, species))
            compatible &= ~rules->enemies[species];
    return room->role == ROLE_ENTRANCE || room->role == ROLE_SHRINE
               ? compatible & ~get_predators(rules)
               : compatible;
}

static bool try_add_nest(const struct dungeon_layout *layout, struct room *room,
                         int species)
{
    if (!room || room->role == ROLE_SET_PIECE ||
        __builtin_popcountll(room->nest_species) >= MAX_NESTS_PER_ROOM ||
        !mask_has(dungeon_get_compatible_species(layout, room), species))
        return false;
    room->nest_species |= BIT(species);
    return true;
}

/* Ensures a nest of species in a room of zone. */
static bool add_zone_nest(struct dungeon_layout *layout, int zone, int species)
{
    for (int i = 0; i < layout->room_count; i++)
        if (layout->rooms[i].zone == zone &&
            mask_has(layout->rooms[i].nest_species, species))
            return true;
    for (int i = 0; i < MAX_ATTEMPTS; i++)
        if (try_add_nest(layout, layout_choose_room(layout, zone, UINT64_MAX),
                         species))
            return true;
    return false;
}

/* Ensures that zone has hosts that can weaken species without a melee: one that
 * dazes it, or else a robot. */
static bool add_attacker_nests(struct dungeon_layout *layout, int zone,
                               int species)
{
    const struct species *table = layout->rules->species;
    if (!table[species].is_strong)
        return true;
    uint64_t attackers = 0;
    for (int i = 0; i < layout->rules->species_count; i++)
        if (table[i].act.max_daze_size >= table[species].size)
            attackers |= BIT(i);
    if (!attackers)
        return add_zone_nest(layout, zone, ROBOT) &&
               add_attacker_nests(layout, zone, ROBOT);
    return add_zone_nest(layout, zone,
                         random_choose_bit(&layout->random, attackers));
}

/* Adds a predator that passes the short gate link, as its guard. Returns false,
 * with the layout unchanged, if there is none or it does not fit. */
static bool try_add_predator_key(struct dungeon_layout *layout,
                                 const struct room_link *link)
{
    const uint64_t keys =
        ruleset_get_passing_species(layout->rules, link->tile) &
        get_predators(layout->rules) & ~SPECIES_PASSING_ALL_GATES;
    if (!keys)
        return false;
    const int species = random_choose_bit(&layout->random, keys);
    struct room *room = &layout->rooms[link->from];
    struct room saved_rooms[MAX_ROOMS];
    memcpy(saved_rooms, layout->rooms, sizeof saved_rooms);
    if ((mask_has(room->nest_species, species) ||
         try_add_nest(layout, room, species)) &&
        add_attacker_nests(layout, room->zone, species))
        return true;
    memcpy(layout->rooms, saved_rooms, sizeof saved_rooms);
    return false;
}

/* Adds a nest of a weak species that can pass `link`, preferring one without
 * prey. */
static bool add_weak_passing_species(struct dungeon_layout *layout,
                                     const struct room_link *link)
{
    const struct ruleset *rules = layout->rules;
    uint64_t keys = ruleset_get_passing_species(rules, link->tile);
    for (int species = 0; species < rules->species_count; species++)
        if (rules->species[species].is_strong)
            keys &= ~BIT(species);
    if (keys & ~get_predators(rules))
        keys &= ~get_predators(rules);
    /* An unguarded level uses only the hosts of its theme, to match its hint.
     */
    const int species = layout->depth->guard_count
                            ? random_choose_bit(&layout->random, keys)
                            : dungeon_choose_host(layout, keys);
    /* A nest in the gate's own room saves the player a walk back. */
    struct room *room = &layout->rooms[link->from];
    return try_add_nest(layout, room, species) ||
           add_zone_nest(layout, room->zone, species);
}

static bool add_short_gate_nests(struct dungeon_layout *layout,
                                 const struct room_link *link)
{
    const bool is_guarded = layout->depth->guard_count;
    if (is_guarded &&
        layout_roll_percent(layout, dungeon_tuning.predator_key_percent) &&
        try_add_predator_key(layout, link))
        return true;
    if (!add_weak_passing_species(layout, link))
        return false;
    for (int i = 0; is_guarded && i < MAX_ATTEMPTS; i++)
        if (try_add_nest(layout, &layout->rooms[link->from],
                         dungeon_choose_predator(layout)))
            break;
    return true;
}

/* Adds harmless hosts to room until it has count species of them. Returns
 * true if it then has any. */
static bool add_hosts(struct dungeon_layout *layout, struct room *room,
                      int count)
{
    const uint64_t harmless = ~get_predators(layout->rules);
    for (int i = __builtin_popcountll(room->nest_species & harmless); i < count;
         i++) {
        const int species = dungeon_choose_host(
            layout,
            dungeon_get_compatible_species(layout, room) & ~room->nest_species);
        if (species == SPECIES_NONE || !try_add_nest(layout, room, species))
            break;
    }
    return room->nest_species & harmless;
}

bool dungeon_assign_nests(struct dungeon_layout *layout)
{
    const int zone_count = layout->size.zone_count;
    for (int i = 0; i < layout->room_count; i++)
        if (layout->rooms[i].role == ROLE_SET_PIECE &&
            layout->rooms[i].set_piece->nest_species)
            for (const char *glyph = layout->rooms[i].set_piece->nest_species;
                 *glyph; glyph++)
                /* Only its predator nests are recorded, since the others may be
                 * unreachable. */
                layout->rooms[i].nest_species |=
                    BIT(ruleset_find_species_by_glyph(layout->rules, *glyph)) &
                    get_predators(layout->rules);
    for (int i = 0; i < layout->link_count; i++) {
        const struct room_link *link = &layout->links[i];
        if (link->kind == LINK_SHORT && !add_short_gate_nests(layout, link))
            return false;
        if (link->kind == LINK_LONG && !add_weak_passing_species(layout, link))
            return false;
    }
    if (layout->raiders && !add_attacker_nests(layout, 0, ROBOT))
        return false;
    if (layout->has_rival && !add_attacker_nests(layout, zone_count - 1, ROBOT))
        return false;
    const int guard_count =
        layout_scale_predator_count(layout, layout->depth->guard_count);
    for (int i = 0; i < guard_count; i++) {
        const int zone = dungeon_choose_predator_zone(layout);
        struct room *room = layout_choose_room(layout, zone, BIT(ROLE_PLAIN));
        /* Only a zone's first room gets a guard nest; the others are reserved
         * for hosts. */
        if (room && room[-1].zone != zone)
            try_add_nest(layout, room, dungeon_choose_predator(layout));
    }
    uint64_t zones_with_hosts = 0;
    for (int i = 0; i < layout->room_count; i++) {
        struct room *room = &layout->rooms[i];
        const int count =
            1 + layout_roll_percent(layout, dungeon_tuning.second_nest_percent);
        if (room->role != ROLE_VAULT && add_hosts(layout, room, count))
            zones_with_hosts |= BIT(room->zone);
    }
    return zones_with_hosts == BIT(zone_count) - 1;
}
