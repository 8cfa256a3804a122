#include "ui/render/status_bar.h"

#include "base/text.h"
#include "ui/render/gauge.h"
#include "ui/render/ranking.h"
#include "world/fog.h"
#include "world/mechanics/flood.h"
#include "world/mechanics/goals.h"
#include "world/mechanics/seals.h"
#include "world/spirit.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>

constexpr int WIDE_LAYOUT_COLUMNS = 72;
constexpr int STATUS_TEXT_SIZE = 160;

/* Uses one style to minimize output, since flags change on every move. Returns
 * the column after the text. */
static int draw_input_flags(struct canvas *canvas, int x, int row,
                            unsigned flags)
{
    char letters[] = FLAG_LETTERS;
    for (int i = 0; letters[i]; i++)
        if (!mask_has(flags, i))
            letters[i] = '.';
    return canvas_print(canvas, x, row, STYLE_PLAIN, "[%s]", letters);
}

static int draw_actor_status(const struct ui *ui, struct canvas *canvas,
                             int row)
{
    const struct actor *actor = ui_get_followed_actor(ui);
    const int gap = canvas->width < WIDE_LAYOUT_COLUMNS ? 1 : 2;
    const int respawn_ticks =
        ui_get_player(ui)->respawn_tick - ui->level->world.tick;
    if (!actor && respawn_ticks > 0)
        return canvas_print(canvas, 0, row, STYLE_ALERT, "back in %d",
                            1 + (respawn_ticks - 1) / TICKS_PER_SECOND);
    if (!actor)
        return canvas_print(canvas, 0, row, STYLE_DIM, "no body");
    const struct gauge health =
        gauge_make_health(&ui->level->world, actor,
                          actor_get_species(&ui->level->world, actor)->name);
    int x = gauge_draw(
        canvas,
        (struct rect){0, row, canvas_measure_text(health.text) + gap, 1},
        &health);
    const struct gauge burnout =
        gauge_make_burnout(&ui->level->world, ui_get_player(ui), true);
    if (burnout.max_value && !ui->followed_id)
        x = gauge_draw(canvas,
                       (struct rect){x + gap - 1, row,
                                     canvas_measure_text(burnout.text) + gap,
                                     1},
                       &burnout);
    if (burnout.max_value && canvas->width < WIDE_LAYOUT_COLUMNS)
        return x;
    x = canvas_print(canvas, x + 1, row,
                     actor->mind == ui->registry->keyboard_index ? STYLE_PLAIN
                                                                 : STYLE_ACCENT,
                     "%.16s", ui_get_mind_name(ui, actor->mind));
    x = draw_input_flags(canvas, x + 1, row, ui->displayed_flags);
    const int spare_mind = ui_get_player(ui)->progress.spare_mind;
    if (spare_mind && canvas->width >= WIDE_LAYOUT_COLUMNS)
        x = canvas_print(canvas, x + 1, row, STYLE_ACCENT, "+%.16s",
                         ui_get_mind_name(ui, spare_mind));
    return x;
}

/* Appends a counter, with `label` or in the abbreviated form with `letter`. */
static void append_counter(char text[STATUS_TEXT_SIZE], bool is_abbreviated,
                           const char *label, char letter, int64_t value)
{
    if (is_abbreviated)
        text_append(text, STATUS_TEXT_SIZE, "%s%c%" PRId64, *text ? " " : "",
                    letter, value);
    else
        text_append(text, STATUS_TEXT_SIZE, "%s%s %" PRId64, *text ? "  " : "",
                    label, value);
}

/* Returns the body of a rival of `player` that is in view, or nullptr. */
static const struct actor *find_visible_rival(const struct world *world,
                                              const struct player *player)
{
    for (int i = 0; i < world->player_count && !player->is_rival; i++) {
        const struct actor *body = player_get_body(world, &world->players[i]);
        if (body && world->players[i].is_rival &&
            fog_is_visible(world, player, body->position))
            return body;
    }
    return nullptr;
}

/* An `abbreviation_level` of 1 abbreviates the counters; 2 also abbreviates the
 * goals. */
static void format_progress(const struct level *level,
                            const struct player *player, int abbreviation_level,
                            char text[STATUS_TEXT_SIZE])
{
    const struct world *world = &level->world;
    const bool is_abbreviated = abbreviation_level >= 1;
    const bool is_dungeon = level_is_dungeon(level);
    const int64_t collected_gems = player->progress.gem_count;
    const int64_t total_gems = collected_gems + world->tile_counts[TILE_GEM];
    text[0] = '\0';
    const struct actor *rival = find_visible_rival(world, player);
    if (rival) {
        const struct species *species = actor_get_species(world, rival);
        const struct actor *next = find_death_hop_host(
            world, actor_get_player(world, rival), rival->position);
        text_append(text, STATUS_TEXT_SIZE, "rival: %s %d/%d", species->name,
                    rival->health, species->max_health);
        if (abbreviation_level < 2)
            text_append(text, STATUS_TEXT_SIZE, ", %s%s",
                        next ? "then " : "last body",
                        next ? actor_get_species(world, next)->name : "");
        if (!is_abbreviated)
            append_counter(text, false, "lives", 'L', player->progress.lives);
        return;
    }
    if (is_dungeon)
        append_counter(text, is_abbreviated, "depth", 'D',
                       level->progress.depth);
    if (level->progress.level_count)
        text_append(text, STATUS_TEXT_SIZE, "%s%d/%d",
                    is_abbreviated ? "#" : "level ", level->progress.depth,
                    level->progress.level_count);
    if (is_dungeon || world->goals.initial_lives)
        append_counter(text, is_abbreviated, "lives", 'L',
                       player->progress.lives);
    if (ranking_is_shown(level))
        append_counter(text, is_abbreviated, "rank", '#',
                       ranking_get_rank(level, player));
    const struct actor *body = player_get_body(world, player);
    const int lead = body ? flood_get_lead(world, body->position) : -1;
    if (lead >= 0 && lead < WORLD_MAX_SIDE)
        append_counter(text, false, "lead", 0, lead);
    else if (get_due_defeat_count(world))
        append_counter(text, false, "foes left", 0,
                       get_due_defeat_count(world));
    else if (get_due_gem_count(world))
        append_counter(text, false, "gems due", 0, get_due_gem_count(world));
    else if (is_dungeon || total_gems)
        append_counter(text, is_abbreviated, "gems", '*', collected_gems);
    if (!is_dungeon && total_gems && !world->mechanics.gem_supply &&
        !get_due_gem_count(world))
        text_append(text, STATUS_TEXT_SIZE, "/%" PRId64, total_gems);
    char goals[GOAL_TEXT_SIZE];
    goals_format_status(world, abbreviation_level >= 2, goals);
    text_append(text, STATUS_TEXT_SIZE, "%s%s", *text && *goals ? "  " : "",
                goals);
}

static void format_time_status(const struct ui *ui, char text[STATUS_TEXT_SIZE])
{
    const struct tick_timer *timer = &ui->timer;
    char rate_text[KEY_HINT_SIZE] = "";
    if (timer->lagging_rate)
        snprintf(rate_text, sizeof rate_text, "slow: %d/s",
                 timer->lagging_rate);
    else if (timer->speed_exponent)
        snprintf(rate_text, sizeof rate_text, "x%s%d",
                 timer->speed_exponent < 0 ? "1/" : "",
                 1 << abs(timer->speed_exponent));
    snprintf(text, STATUS_TEXT_SIZE, "%s%s%s", ui->status_text,
             *ui->status_text && *rate_text ? " " : "", rate_text);
}

void status_bar_draw(const struct ui *ui, struct canvas *canvas, int row)
{
    const int left = draw_actor_status(ui, canvas, row) + 1;
    char text[STATUS_TEXT_SIZE];
    format_time_status(ui, text);
    /* If "/total" does not fit, it is removed instead of truncated. */
    const char *total = strchr(ui->status_text, '/');
    if (total && left + canvas_measure_text(text) > canvas->width)
        text[total - ui->status_text] = '\0';
    int right = canvas->width - canvas_measure_text(text);
    canvas_print(canvas, MAX(left, right), row, STYLE_HINT, "%s", text);
    right -= *text ? 2 : 0;

    for (int abbreviation_level = 0; abbreviation_level <= 2;
         abbreviation_level++) {
        format_progress(ui->level, ui_get_player(ui), abbreviation_level, text);
        if (left + canvas_measure_text(text) <= right) {
            canvas_print(canvas, right - canvas_measure_text(text), row,
                         STYLE_PLAIN, "%s", text);
            return;
        }
    }
}

static int draw_pause_label(const struct ui *ui, struct canvas *canvas, int row)
{
    const char *label = ui_get_mode(ui)->pauses_game            ? nullptr
                        : ui_is_paused(ui, PAUSE_EXPLICIT)      ? "Paused"
                        : !ui_is_paused(ui, PAUSE_AWAITING_KEY) ? nullptr
                        : ui->mode_count > 1                    ? "Paused"
                        : canvas->width < WIDE_LAYOUT_COLUMNS   ? "Any key"
                                                                : "Press a key";
    return label
               ? canvas_print(canvas, 0, row, STYLE_REVERSE, " %s ", label) + 1
               : 0;
}

struct key_hint {
    const char *label;
    char text[KEY_HINT_SIZE];
    int width;
};

static int collect_key_hints(const struct ui *ui,
                             struct key_hint hints[MODE_MAX_BINDINGS])
{
    const struct key_binding *bindings[MODE_MAX_BINDINGS];
    const int total = mode_list_bindings(ui, ui_get_mode(ui), bindings);
    int count = 0;
    for (int i = 0; i < total; i++) {
        struct key_hint *hint = &hints[count];
        hint->label = bindings[i]->label;
        snprintf(hint->text, sizeof hint->text, "%s",
                 bindings[i]->hint ? bindings[i]->hint : "");
        if (bindings[i]->format_hint)
            bindings[i]->format_hint(ui, hint->text);
        if (hint->label && *hint->text) {
            hint->width = (int)(strlen(hint->label) + 1 + strlen(hint->text));
            count++;
        }
    }
    return count;
}

/* Space is reserved for the last hints (quit and help). The last column is left
 * empty, because some terminals cannot draw the bottom right cell. */
void status_bar_draw_key_hints(const struct ui *ui, struct canvas *canvas,
                               int row)
{
    struct key_hint hints[MODE_MAX_BINDINGS];
    const int count = collect_key_hints(ui, hints);
    const int first_reserved_index =
        count - (canvas->width < WIDE_LAYOUT_COLUMNS ? 1 : 2);
    int x = draw_pause_label(ui, canvas, row);
    for (int i = 0; i < count; i++) {
        int end_column = x + hints[i].width;
        for (int other_index = i + 1; other_index < count; other_index++)
            end_column += other_index >= first_reserved_index
                              ? hints[other_index].width + 2
                              : 0;
        if (end_column >= canvas->width)
            continue;
        x = canvas_print(canvas, x, row, STYLE_BOLD, "%s", hints[i].label);
        x = canvas_print(canvas, x, row, STYLE_DIM, " %s", hints[i].text);
        x += 2;
    }
}
