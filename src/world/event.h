/* Per-tick events, read by the renderer, the message log and the game. */
#ifndef WORLD_EVENT_H
#define WORLD_EVENT_H

#include "grid/point.h"

/* clang-format off */
enum event_kind : uint8_t {
                        /* subject       object */
    EVENT_TILE_CHANGED, /* the old tile  the new tile */
    EVENT_HIT,          /* attacker      victim */
    EVENT_NO_DAMAGE,    /* attacker      victim */
    EVENT_DAZED,        /* attacker      victim */
    EVENT_KILLED,       /* attacker      victim */
    EVENT_INFECTED,     /* attacker      victim, old species */
    EVENT_STARVED,      /* none          victim */
    EVENT_BORN,         /* the new actor none */
    EVENT_ACTED,        /* the actor     none */
    /* The following kinds apply only to a player's body. */
    EVENT_BLOCKED,      /* the body      the blocking tile */
    EVENT_HOPPED,       /* the old body  the new body */
    EVENT_HOP_FAILED,   /* the body      none: no mark, or in cooldown */
    EVENT_GEM,          /* the body      none */
    EVENT_EXIT,         /* the body      none */
    EVENT_BODY_LOST,    /* the cause     the body */
    /* The following kinds are emitted by the game, not by the step. */
    EVENT_LEVEL,        /* the body      none: a new level has started */
    EVENT_REVIVED,      /* the new body  none: a life was lost */
    EVENT_EXTRA_LIFE,   /* the body      none: awarded for gems */
    /* The following kinds are emitted by the step under optional rules. */
    EVENT_RECRUITED,    /* the body      the new ally */
    EVENT_ALLY_EXPIRED, /* the body      the former ally */
    EVENT_MIND_TAKEN,   /* the body      none: at a shrine */
    EVENT_PERK_TAKEN,   /* the body      the perk */
    EVENT_BURNOUT_NEAR, /* the body      none */
    EVENT_BURNED,       /* none          the body, which loses 1 health */
    EVENT_SPARED,       /* attacker      the body, left with 1 health */
    EVENT_HOP_ON_DEATH, /* the dead body the new body; follows EVENT_HOPPED */
    EVENT_FELL,         /* attacker      victim; at the deadly tile */
    EVENT_PORTCULLIS,   /* none          none; at the portcullis that opens */
    EVENT_UNSEALED,     /* none          none; at the exit */
    EVENT_WARDED,       /* attacker      the body, which takes no damage */
    EVENT_SWEPT,        /* none          the body, caught by the flood */
    EVENT_COUNT
};
/* clang-format on */

/* `subject` and `object` hold an actor's species, or SPECIES_NONE. */
struct event {
    enum event_kind kind;
    uint8_t subject, object;
    /* Player numbers; NO_PLAYER unless the actor is a body or the attacker is a
     * player's bolt. */
    uint8_t subject_player, object_player;
    struct point position; /* the object's position, else the subject's */
};

#endif
