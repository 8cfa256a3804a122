/* The option definitions, used for parsing, validation and --help. */
#ifndef CLI_OPTION_TABLE_H
#define CLI_OPTION_TABLE_H

#include "cli/options.h"

/* In --help order. */
enum option_id {
    OPT_NEW,
    OPT_RESUME,
    OPT_DAILY,
    OPT_DIFFICULTY,
    OPT_TURNS,
    OPT_JOIN,
    OPT_WATCH,
    OPT_LOBBY,
    OPT_NAME,
    OPT_SHARE_DIR,
    OPT_SEED,
    OPT_LEVEL,
    OPT_MIND,
    OPT_PLAYER,
    OPT_SPAWN,
    OPT_START,
    OPT_EXIT,
    OPT_LEGEND,
    OPT_SCENARIO,
    OPT_AGENTS,
    OPT_FOG,
    OPT_HEADLESS,
    OPT_TICKS,
    OPT_EVERY,
    OPT_SEEDS,
    OPT_JOBS,
    OPT_PRINT,
    OPT_CHECK,
    OPT_BOT,
    OPT_BOT_TIMEOUT,
    OPT_WRITE,
    OPT_RECORD,
    OPT_TRACE,
    OPT_FORCE,
    OPT_REPLAY,
    OPT_SCORES,
    OPT_LIST,
    OPT_HELP,
    OPT_VERSION,
    OPT_MAP, /* the operand, validated like an option */
    OPT_COUNT
};

struct option_definition {
    const char *heading; /* starts a group in --help, or nullptr */
    const char *name, *value_name, *description;
    uint64_t valid_commands;      /* mask of enum cli_command */
    uint64_t required_options;    /* mask; at least one must be given */
    uint64_t conflicting_options; /* mask; none may be given */
    bool is_world_setting;        /* parsed by settings_apply() */
};

extern const struct option_definition option_table[OPT_COUNT];

#endif
