#include "ui/render/ranking.h"

#include "base/text.h"
#include "game/progression.h"
#include "world/mechanics/goals.h"

#include <inttypes.h>
#include <sys/param.h>

constexpr int FIXED_COLUMNS = 13; /* row width, excluding the name */

bool ranking_is_shown(const struct level *level)
{
    return goals_has_kind(&level->world, GOAL_SCORE) &&
           level->world.player_count > 1;
}

int ranking_get_rank(const struct level *level, const struct player *player)
{
    const long score = progression_compute_score(level, player);
    int rank = 1;
    for (int i = 0; i < level->world.player_count; i++)
        rank +=
            progression_compute_score(level, &level->world.players[i]) > score;
    return rank;
}

static void draw_row(struct text_cursor *cursor, const struct player *player,
                     int rank, struct text_style style)
{
    const int name_width =
        MIN(cursor->right - cursor->left - FIXED_COLUMNS, TEXT_NAME_MAX_LENGTH);
    text_cursor_print(cursor, style, "%d.%s%-*.*s %3" PRId64 " gem%s", rank,
                      rank < 10 ? "  " : " ", name_width, name_width,
                      player->name, player->progress.gem_count,
                      player->progress.gem_count == 1 ? "" : "s");
    text_cursor_end_line(cursor);
}

void ranking_draw(struct text_cursor *cursor, const struct level *level,
                  const struct player *viewer, int max_rows)
{
    const struct world *world = &level->world;
    int ranks[PLAYER_MAX] = {};
    for (int i = 0; i < world->player_count; i++)
        ranks[i] = ranking_get_rank(level, &world->players[i]);
    int other_count = 0;
    for (int rank = 1; rank <= world->player_count; rank++)
        for (int i = 0; i < world->player_count; i++) {
            const struct player *player = &world->players[i];
            if (ranks[i] == rank &&
                (player == viewer || ++other_count < max_rows))
                draw_row(cursor, player, rank,
                         player == viewer
                             ? style_add_attributes(STYLE_HINT, ATTRIBUTE_BOLD)
                             : STYLE_PLAIN);
        }
}
