#include "level/attributes.h"

#include "grid/heading_name.h"
#include "world/ecology.h"
#include "world/mechanics/trips.h"
#include "world/nests.h"

#include <assert.h>

/* MAX_COUNT is the largest range that a JSON number represents exactly;
 * MAX_TIMER_TICKS keeps tick arithmetic from overflowing. */
constexpr int64_t MAX_COUNT = INT64_C(1) << 53;
constexpr int MAX_TIMER_TICKS = 2 * ECOLOGY_MAX_RATE;

static const char *get_boolean_name(const struct ruleset *, int value)
{
    return value ? "yes" : "no";
}

static const char *get_heading_name(const struct ruleset *, int heading)
{
    return heading_get_name(heading);
}

static const char *get_state_name(const struct ruleset *, int state)
{
    static const char *const names[STATE_COUNT] = {[STATE_NORMAL] = "normal",
                                                   [STATE_DAZED] = "dazed",
                                                   [STATE_WINDUP] = "winding"};
    return names[state];
}

static const char *get_species_name(const struct ruleset *rules, int species)
{
    if (species == SPECIES_NONE)
        return "none";
    return species < rules->species_count ? rules->species[species].name
                                          : nullptr;
}

const char *attributes_get_cause_name(const struct ruleset *rules, int cause)
{
    static const char *const names[] = {[CAUSE_STARVED] = "hunger",
                                        [CAUSE_GAVE_UP] = "restart",
                                        [CAUSE_NONE] = "none",
                                        [CAUSE_BURNOUT] = "burnout",
                                        [CAUSE_FLOOD] = "flood"};
    return cause < SPECIES_MAX ? get_species_name(rules, cause) : names[cause];
}

/* "no" and "yes" are the values that single-player 1.0 files use. */
static const char *get_player_number_name(const struct ruleset *, int number)
{
    static const char *const names[PLAYER_MAX + 1] = {
        "no", "yes", "2",  "3",  "4",  "5",  "6",  "7", "8",
        "9",  "10",  "11", "12", "13", "14", "15", "16"};
    return names[number];
}

static const char *get_perk_name(const struct ruleset *, int perk)
{
    return perk_definitions[perk].name;
}

static const char *get_theme_name(const struct ruleset *, int theme)
{
    return theme == THEME_NONE || theme_is_selectable(theme)
               ? theme_names[theme]
               : nullptr;
}

static const char *get_flood_name(const struct ruleset *rules, int kind)
{
    return kind == TILE_FLOOR             ? "none"
           : mask_has(TILES_DEADLY, kind) ? rules->tiles[kind].name
                                          : nullptr;
}

static const char *get_quest_name(const struct ruleset *, int quest)
{
    return quest_definitions[quest].name;
}

static const char *get_modifier_name(const struct ruleset *, int modifier)
{
    return modifier_definitions[modifier].name;
}

static const char *get_outcome_name(const struct ruleset *, int outcome)
{
    return outcome_names[outcome];
}

#define FIELD(type, member)                                                    \
    .offset = offsetof(struct type, member),                                   \
    .size = sizeof(((struct type *)0)->member)
#define PLAYER(member)                                                         \
    FIELD(level, world.players[0].member), .is_of_player = true
#define NUMBER(low, high) .kind = ATTRIBUTE_NUMBER, .min = (low), .max = (high)
#define NAMED(type, high, function)                                            \
    .kind = (type), .max = (high), .get_name = (function)
#define NAME(max, function) NAMED(ATTRIBUTE_ENUM, max, function)
#define BOOLEAN NAME(1, get_boolean_name)
#define KIND(type) .kind = (type)

/* clang-format off */
#define ACTOR(member) FIELD(actor_record, actor.member)
const struct attribute actor_attributes[] = {
    {"id",       ACTOR(id),                           NUMBER(1, UINT32_MAX)},
    {"mind",     ACTOR(mind),                         KIND(ATTRIBUTE_MIND)},
    {"facing",   ACTOR(facing),                       NAME(HEADING_COUNT - 1, get_heading_name)},
    {"health",   ACTOR(health),                       NUMBER(1, UINT8_MAX)},
    {"energy",   FIELD(actor_record, energy),         NUMBER(-WORLD_MAX_TICK, MAX_TIMER_TICKS)},
    {"home",     FIELD(actor_record, nest_position),  KIND(ATTRIBUTE_POINT)},
    {"state",    ACTOR(state),                        NAME(STATE_COUNT - 1, get_state_name)},
    {"rest",     FIELD(actor_record, cooldown_ticks), NUMBER(0, MAX_TIMER_TICKS)},
    {"carry",    ACTOR(cooldown_remainder),           NUMBER(0, LENGTH_STRAIGHT - 1)},
    {"flags",    ACTOR(flags),                        KIND(ATTRIBUTE_FLAGS)},
    {"bumped",   ACTOR(was_blocked),                  BOOLEAN},
    {"aim",      ACTOR(memory.aim),                   NUMBER(0, UINT8_MAX)},
    {"target",   ACTOR(memory.target),                KIND(ATTRIBUTE_POINT)},
    {"subject",  ACTOR(memory.subject),               NUMBER(0, UINT8_MAX)},
    {"obstacle", ACTOR(memory.obstacle),              NUMBER(0, UINT8_MAX)},
    {"count",    ACTOR(memory.count),                 NUMBER(0, UINT16_MAX)},
    {"mood",     ACTOR(memory.mood),                  NUMBER(0, UINT8_MAX)},
    {"player",   ACTOR(player_number),                NUMBER(0, PLAYER_MAX)},
    {"ally-seconds", ACTOR(ally_seconds),             NUMBER(0, UINT8_MAX)},
    {"goal",     FIELD(actor_record, trip.goal),      KIND(ATTRIBUTE_POINT)},
    {"from",     FIELD(actor_record, trip.origin),    KIND(ATTRIBUTE_POINT)},
    {"departed", FIELD(actor_record, trip.start_tick), NUMBER(0, WORLD_MAX_TICK + MAX_TIMER_TICKS)},
    {"arrived",  FIELD(actor_record, trip.arrival_tick), NUMBER(TRIP_NOT_ARRIVED, WORLD_MAX_TICK + MAX_TIMER_TICKS)},
    {}};

const struct attribute spirit_attributes[] = {
    {"leaves",    PLAYER(original_mind),  KIND(ATTRIBUTE_MIND)},
    {"charged",   PLAYER(hop_ready_tick), NUMBER(0, WORLD_MAX_TICK + MAX_TIMER_TICKS), .fact_code = 2},
    {"mark",      PLAYER(mark),           KIND(ATTRIBUTE_ACTOR), .fact_code = 1},
    {"mark-locked", PLAYER(is_mark_locked), BOOLEAN},
    {"last-mind", PLAYER(last_mind),      KIND(ATTRIBUTE_MIND), .fact_code = 10},
    {"team",      PLAYER(team),           NUMBER(0, PLAYER_MAX - 1)},
    {"rival",     PLAYER(is_rival),       BOOLEAN},
    {"forfeited", PLAYER(progress.has_forfeited), BOOLEAN},
    {"spare",     PLAYER(progress.spare_mind), KIND(ATTRIBUTE_MIND), .fact_code = 20},
    {"perks",     PLAYER(progress.perks), NAMED(ATTRIBUTE_SET, PERK_COUNT - 1, get_perk_name), .fact_code = 21},
    {"burnout",   PLAYER(burnout_tick),   NUMBER(0, WORLD_MAX_TICK + MAX_TIMER_TICKS), .fact_code = 22},
    {"haste",     PLAYER(haste_end_tick), NUMBER(0, WORLD_MAX_TICK + MAX_TIMER_TICKS)},
    {"immune",    PLAYER(immunity_end_tick), NUMBER(0, WORLD_MAX_TICK + MAX_TIMER_TICKS), .fact_code = 24},
    {"spared",    PLAYER(was_spared),     BOOLEAN},
    {"ward",      PLAYER(has_ward),       BOOLEAN},
    {"start",     PLAYER(start_position), KIND(ATTRIBUTE_POINT)},
    {"start-as",  PLAYER(start_species),  NAME(SPECIES_MAX - 1, get_species_name)},
    {"returns",   PLAYER(respawn_tick),   NUMBER(0, WORLD_MAX_TICK + MAX_TIMER_TICKS), .fact_code = 28},
    {"shockwave", PLAYER(shockwave_ready_tick), NUMBER(0, WORLD_MAX_TICK + MAX_TIMER_TICKS), .fact_code = 23},
    {}};

const struct attribute nest_attributes[] = {
    {"species", FIELD(nest, species),      NAME(SPECIES_NONE, get_species_name)},
    {"brood",   FIELD(nest, target_count), NUMBER(0, NEST_MAX_MEMBERS)},
    {"wait",    FIELD(nest, wait_seconds), NUMBER(0, UINT8_MAX)},
    {"mind",    FIELD(nest, mind),         KIND(ATTRIBUTE_MIND)},
    {}};

const struct attribute fixture_attributes[] = {
    {"group",      FIELD(fixture, group),      NUMBER(0, UINT8_MAX)},
    {"mind",       FIELD(fixture, mind),       KIND(ATTRIBUTE_MIND)},
    {"perk",       FIELD(fixture, perk),       NAME(PERK_COUNT - 1, get_perk_name)},
    {"theme",      FIELD(fixture, theme),      NUMBER(0, DUNGEON_DEPTHS)},
    {"modifier",   FIELD(fixture, modifier),   NAME(MODIFIER_COUNT - 1, get_modifier_name)},
    {"open-ticks", FIELD(fixture, open_ticks), NUMBER(0, UINT8_MAX)},
    {"quest",      FIELD(fixture, quest),      NAME(QUEST_COUNT - 1, get_quest_name)},
    {}};

const struct attribute mechanics_attributes[] = {
    {"burnout", FIELD(mechanics, burnout_seconds), NUMBER(0, 3600)},
    {"hazards", FIELD(mechanics, has_hazards),     BOOLEAN},
    {"selection", FIELD(mechanics, has_selection), BOOLEAN},
    {"mercy",   FIELD(mechanics, has_mercy),       BOOLEAN},
    {"fury",    FIELD(mechanics, fury),            NUMBER(0, UINT8_MAX)},
    {"recruit", FIELD(mechanics, recruit_mind),    KIND(ATTRIBUTE_MIND)},
    {"loyalty", FIELD(mechanics, has_loyalty),     BOOLEAN},
    {"seal-gems", FIELD(mechanics, seal_gem_count), NUMBER(0, UINT16_MAX)},
    {"gems",    FIELD(mechanics, gem_supply),      NUMBER(0, UINT16_MAX)},
    {"bounty",  FIELD(mechanics, bounty_percent),  NUMBER(0, 100)},
    {"respawn", FIELD(mechanics, respawn_seconds), NUMBER(0, 60)},
    {"seal-defeats", FIELD(mechanics, seal_defeat_count), NUMBER(0, UINT16_MAX)},
    {"map",     FIELD(mechanics, is_map_known),    BOOLEAN},
    {"flood",   FIELD(mechanics, flood_tile),      NAME(TILE_BUILTIN_COUNT - 1, get_flood_name)},
    {"flood-ticks", FIELD(mechanics, flood_ticks), NUMBER(0, UINT8_MAX)},
    {"flood-end", FIELD(mechanics, flood_end),     NUMBER(0, WORLD_MAX_SIDE)},
    {"flood-lead", FIELD(mechanics, flood_lead),   NUMBER(0, UINT8_MAX)},
    {"alarm",   FIELD(mechanics, alarm_mind),      KIND(ATTRIBUTE_MIND)},
    {}};

const struct attribute bolt_attributes[] = {
    {"heading",   FIELD(bolt, heading),         NAME(HEADING_COUNT - 1, get_heading_name)},
    {"fuel",      FIELD(bolt, remaining_ticks), NUMBER(0, UINT8_MAX)},
    {"species",   FIELD(bolt, species),         NAME(SPECIES_MAX - 1, get_species_name)},
    {"by-player", FIELD(bolt, player_number),   NAME(PLAYER_MAX, get_player_number_name)},
    {"by-ally",   FIELD(bolt, is_from_ally),    BOOLEAN},
    {}};

const struct attribute diet_attributes[] = {
    {"energy", FIELD(diet, initial_energy), NUMBER(0, ECOLOGY_MAX_RATE)},
    {"meal",   FIELD(diet, meal_energy),    NUMBER(0, ECOLOGY_MAX_RATE)},
    {"chew",   FIELD(diet, meal_ticks),     NUMBER(0, ECOLOGY_MAX_RATE)},
    {"breed",  FIELD(diet, breed_energy),   NUMBER(0, ECOLOGY_MAX_RATE)},
    {}};

const struct attribute ecology_attributes[] = {
    {"regrow", FIELD(level, world.ecology.regrow_ticks), NUMBER(0, ECOLOGY_MAX_RATE)},
    {}};

const struct attribute clock_attributes[] = {
    {"tick",    FIELD(level, world.tick),    NUMBER(0, WORLD_MAX_TICK)},
    {"last-id", FIELD(level, world.last_id), NUMBER(0, UINT32_MAX)},
    {}};

#define PROGRESS(member) FIELD(level, progress.member)
const struct attribute progress_attributes[] = {
    {"depth",      PROGRESS(depth),               NUMBER(1, CAMPAIGN_MAX_LEVELS)},
    {"last-depth", PROGRESS(last_depth),          NUMBER(0, DUNGEON_DEPTHS)},
    {"skipped",    PROGRESS(skipped_levels),      NUMBER(0, CAMPAIGN_MAX_LEVELS - 1)},
    {"entrance",   PROGRESS(entrance),            KIND(ATTRIBUTE_POINT)},
    {"lives",      PLAYER(progress.lives),        NUMBER(-1, INT16_MAX), .fact_code = 5},
    {"outcome",    PROGRESS(outcome),             NAME(OUTCOME_COUNT - 1, get_outcome_name), .fact_code = 6},
    {"cause",      PLAYER(progress.cause),        NAMED(ATTRIBUTE_SPECIES, CAUSE_MAX, attributes_get_cause_name), .fact_code = 7},
    {"worn",       PLAYER(progress.worn_species), NAMED(ATTRIBUTE_SET, SPECIES_MAX - 1, get_species_name), .fact_code = 8},
    {"assisted",   PROGRESS(is_assisted),         BOOLEAN},
    {"winner",     PROGRESS(winner),              NUMBER(0, PLAYER_MAX), .fact_code = 9},
    {"difficulty", PROGRESS(difficulty),          NUMBER(0, DIFFICULTY_MAX)},
    {"daily",      PROGRESS(is_daily),            BOOLEAN},
    {"modifier",   PROGRESS(modifier),            NAME(MODIFIER_COUNT - 1, get_modifier_name)},
    {"theme-2",    PROGRESS(themes[1]),           NAME(THEME_COUNT - 1, get_theme_name)},
    {"theme-3",    PROGRESS(themes[2]),           NAME(THEME_COUNT - 1, get_theme_name)},
    {"theme-4",    PROGRESS(themes[3]),           NAME(THEME_COUNT - 1, get_theme_name)},
    {"theme-5",    PROGRESS(themes[4]),           NAME(THEME_COUNT - 1, get_theme_name)},
    {"theme-6",    PROGRESS(themes[5]),           NAME(THEME_COUNT - 1, get_theme_name)},
    {"theme-7",    PROGRESS(themes[6]),           NAME(THEME_COUNT - 1, get_theme_name)},
    {"levels",     PROGRESS(level_count),         NUMBER(0, CAMPAIGN_MAX_LEVELS)},
    {"earlier",    PROGRESS(earlier_ticks),       NUMBER(0, MAX_COUNT)},
    {"quest",      PROGRESS(quest),               NAME(QUEST_COUNT - 1, get_quest_name)},
    {"defeats",     FIELD(level, world.defeat_count),   NUMBER(0, UINT16_MAX), .fact_code = 30},
    {"flooded",    FIELD(level, world.flood_column), NUMBER(0, WORLD_MAX_SIDE), .fact_code = 31},
    {}};

const struct attribute statistics_attributes[] = {
    {"actions",  FIELD(level, world.statistics.action_count), NUMBER(0, MAX_COUNT)},
    {"moves",    FIELD(level, world.statistics.move_count),   NUMBER(0, MAX_COUNT)},
    {"straight", PLAYER(progress.straight_steps),             NUMBER(0, MAX_COUNT)},
    {"diagonal", PLAYER(progress.diagonal_steps),             NUMBER(0, MAX_COUNT)},
    {"hops",     PLAYER(progress.hop_count),                  NUMBER(0, MAX_COUNT), .fact_code = 4},
    {"gems",     PLAYER(progress.gem_count),                  NUMBER(0, MAX_COUNT), .fact_code = 3},
    {"escaped",  FIELD(level, world.statistics.escape_count), NUMBER(0, MAX_COUNT), .fact_code = 27},
    {"deliveries", FIELD(level, world.statistics.delivery_count), NUMBER(0, MAX_COUNT), .fact_code = 29},
    {}};

const struct level_line level_lines[] = {
    {"clock", clock_attributes}, {"progress", progress_attributes},
    {"tally", statistics_attributes}, {"spirit", spirit_attributes}, {}};
/* clang-format on */

const struct nest attributes_nest_defaults = {.species = SPECIES_NONE,
                                              .target_count = 1};

struct actor_record attributes_get_actor_defaults(const struct world *world,
                                                  int species,
                                                  struct point position)
{
    return (struct actor_record){
        .actor = {.position = position,
                  .species = (uint8_t)species,
                  .mind = world->species_minds[species],
                  .facing = HEADING_NONE,
                  .health = world->rules.species[species].max_health},
        .nest_position = NO_POINT,
        .energy = INT32_MIN,
        .trip = NO_TRIP};
}

struct actor_record attributes_make_actor_record(const struct world *world,
                                                 const struct actor *actor)
{
    return (struct actor_record){
        .actor = *actor,
        .cooldown_ticks =
            world_is_ready(world, actor) ? 0 : actor->ready_tick - world->tick,
        .energy = ecology_applies_to(world, actor->species)
                      ? actor_get_cold_fields(world, actor)->starvation_tick -
                            world->tick
                      : INT32_MIN,
        .nest_position = actor_get_nest_position(world, actor),
        .trip = actor_get_trip(world, actor)};
}

static inline uint64_t hash_attribute(const struct attribute *attributes,
                                      uint64_t index, const void *record,
                                      const struct attribute_scope *scope)
{
    const int64_t value =
        attribute_get_value(&attributes[index], record, scope);
    return value ? random_mix((uint64_t)value *
                              (2 * index * RANDOM_INCREMENT + 1))
                 : 0;
}

uint64_t attributes_hash_record(const struct attribute *attributes,
                                const void *record,
                                const struct attribute_scope *scope)
{
    uint64_t sum = 0;
    for (uint64_t index = 0; attributes[index].name; index++)
        sum += hash_attribute(attributes, index, record, scope);
    return sum;
}

/* In this function and the next, unrolling over the constant table turns each
 * row into a direct load. */
[[gnu::flatten]] uint64_t attributes_hash_actor(const struct world *world,
                                                const struct actor *actor)
{
    const struct actor_record record =
        attributes_make_actor_record(world, actor);
    const struct attribute_scope scope = {.world = world};
    uint64_t sum = 0;
#pragma GCC unroll 32
    for (uint64_t index = 0; index < COUNT_OF(actor_attributes) - 1; index++)
        sum += hash_attribute(actor_attributes, index, &record, &scope);
    return sum;
}

[[gnu::flatten]] uint64_t
attributes_compare_actors(const struct actor_record *first,
                          const struct actor_record *second)
{
    uint64_t mask = 0;
#pragma GCC unroll 32
    for (int index = 0; index < COUNT_OF(actor_attributes) - 1; index++) {
        const struct attribute *row = &actor_attributes[index];
        mask |= (uint64_t)(memcmp((const char *)first + row->offset,
                                  (const char *)second + row->offset,
                                  row->size) != 0)
                << index;
    }
    return mask;
}

void attributes_list_for_player(struct attribute table[PLAYER_ATTRIBUTE_MAX])
{
    int count = 0;
    for (const struct level_line *line = level_lines; line->keyword; line++)
        for (const struct attribute *row = line->attributes; row->name; row++)
            if (row->is_of_player) {
                assert(count + 1 < PLAYER_ATTRIBUTE_MAX);
                table[count++] = *row;
            }
    table[count] = (struct attribute){};
}

static void store_integer(const struct attribute *attribute, void *field,
                          int64_t value)
{
    switch (attribute->size) {
    case sizeof(uint8_t):
        *(uint8_t *)field = (uint8_t)value;
        break;
    case sizeof(uint16_t):
        *(uint16_t *)field = (uint16_t)value;
        break;
    case sizeof(uint32_t):
        *(uint32_t *)field = (uint32_t)value;
        break;
    default:
        *(int64_t *)field = value;
    }
}

void attribute_set_value(const struct attribute *attribute, void *record,
                         int64_t value, const struct attribute_scope *scope)
{
    void *field = (char *)record + attribute_get_offset(attribute, scope);
    const struct grid *tiles = &scope->world->tiles;
    const struct point position = unpack_point(value);
    if (attribute->kind == ATTRIBUTE_POINT)
        *(struct point *)field = position;
    else if (attribute->kind == ATTRIBUTE_ACTOR)
        *(int *)field =
            grid_contains(tiles, position)
                ? scope->world->occupants[grid_get_cell(tiles, position)] - 1
                : NO_ACTOR;
    else
        store_integer(attribute, field, value);
}

bool attribute_is_in_range(const struct attribute *attribute,
                           const struct ruleset *rules, int64_t value)
{
    if (attribute->kind == ATTRIBUTE_SET) {
        for (int bit = 0; bit < 64; bit++)
            if (mask_has((uint64_t)value, bit) &&
                (bit > attribute->max || !attribute->get_name(rules, bit)))
                return false;
        return true;
    }
    return value >= attribute->min && value <= attribute->max &&
           (!attribute->get_name || attribute->get_name(rules, (int)value));
}
