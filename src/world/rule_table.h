/* The rule minds that a world file defines. The step never reads them: see
 * minds/rules/. */
#ifndef WORLD_RULE_TABLE_H
#define WORLD_RULE_TABLE_H

#include "world/tiles.h"

constexpr int RULE_MAX_MINDS = 32;
constexpr int RULE_MAX_COUNT = 128; /* total for all rule minds */
constexpr int RULE_MAX_PER_MIND = 31;
constexpr int RULE_MAX_TERMS = 8; /* conditions and actions of one rule */
constexpr int RULE_MAX_STATE = 7;

enum rule_opcode : uint8_t {
    CONDITION_CHANCE,
    CONDITION_BUMPED,
    CONDITION_HURT,
    CONDITION_SEES,
    CONDITION_NEAR,
    CONDITION_AHEAD,
    CONDITION_STATE,
    CONDITION_PHASE,
    ACTION_PRESS,
    ACTION_STATE,
    /* The steering actions. A rule has at most one. */
    ACTION_FORWARD,
    ACTION_TURN,
    ACTION_CHASE,
    ACTION_FLEE,
    ACTION_AS,
    RULE_OPCODE_COUNT
};

/* The target operand of a term: a tile kind, or one of these constants. */
enum {
    TARGET_PLAYER = TILE_MAX,
    TARGET_ENEMY,
    TARGET_PREY,
    TARGET_FIRST_SPECIES /* plus the species index */
};

enum turn_direction { TURN_LEFT, TURN_RIGHT, TURN_RANDOM };

/* One condition or action. */
struct rule_term {
    enum rule_opcode opcode;
    bool is_negated;
    /* A percentage, target, state, flag mask, turn direction, mind index, or
     * the first tick of a phase. */
    uint16_t operand;
    uint16_t last_tick, period_ticks; /* only for CONDITION_PHASE */
};

struct rule {
    uint8_t condition_count, term_count;
    struct rule_term terms[RULE_MAX_TERMS]; /* conditions, then actions */
};

struct rule_mind {
    char name[KIND_NAME_SIZE];
    uint8_t rule_count;
    uint8_t rule_indexes[RULE_MAX_PER_MIND]; /* in order of priority */
};

/* Plain data; a zeroed value is empty. ACTION_AS terms form no cycle. */
struct rule_table {
    int mind_count, rule_count;
    struct rule_mind minds[RULE_MAX_MINDS];
    struct rule rules[RULE_MAX_COUNT];
};

#endif
