#include "view/ending.h"

#include "base/text.h"
#include "view/species_names.h"

[[gnu::format(printf, 2, 3)]]
static struct ending format_ending(struct text_style style, const char *format,
                                   ...)
{
    struct ending ending = {.style = style};
    ending.style.attributes |= ATTRIBUTE_BOLD;
    FORMAT_INTO(ending.text, format);
    return ending;
}

static bool is_score_tied(const struct level *level)
{
    return goals_has_kind(&level->world, GOAL_SCORE) &&
           level_count_contestants(level) > 1 &&
           level->progress.winner == NO_PLAYER;
}

struct ending ending_describe(const struct level *level,
                              const struct player *player)
{
    const struct progress *progress = &level->progress;

    if (progress->outcome == OUTCOME_STUCK)
        return format_ending(STYLE_ALERT, "The pilot is stuck.");
    if (progress->outcome == OUTCOME_ERROR)
        return format_ending(STYLE_ALERT, "A bot has failed.");
    char killer_name[SPECIES_LIST_SIZE];
    char result[GOAL_TEXT_SIZE];
    const bool is_won = progress->outcome == OUTCOME_WON;
    const bool has_result = goals_format_result(&level->world, !is_won, result);
    if (player->progress.has_forfeited)
        return format_ending(STYLE_ALERT, "Your bot failed, so you forfeit.");
    const struct player *winner = ending_get_winner(level);
    if (winner && winner != player)
        return format_ending(STYLE_ALERT, "The winner is %s.", winner->name);
    if (is_won && is_score_tied(level))
        return format_ending(STYLE_BOLD, "The best score is a tie. %s", result);
    if (is_won)
        return format_ending(STYLE_SUCCESS, "You won! %s", result);
    if (has_result && player->progress.lives > 0)
        return format_ending(STYLE_ALERT, "You lost. %s", result);
    if (player->progress.cause < level->world.rules.species_count)
        return format_ending(STYLE_ALERT, "You died, killed by %s.",
                             format_species_list(&level->world.rules,
                                                 BIT(player->progress.cause),
                                                 killer_name));
    return format_ending(
        STYLE_ALERT, "You died: you %s.",
        player->progress.cause == CAUSE_STARVED   ? "starved"
        : player->progress.cause == CAUSE_BURNOUT ? "burned out"
        : player->progress.cause == CAUSE_FLOOD   ? "were caught by the flood"
                                                  : "gave up");
}

const struct player *ending_get_winner(const struct level *level)
{
    const int winner = level->progress.winner;
    return level->progress.outcome == OUTCOME_WON && winner &&
                   winner <= level->world.player_count
               ? &level->world.players[winner - 1]
               : nullptr;
}
