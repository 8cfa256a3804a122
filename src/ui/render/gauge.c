#include "ui/render/gauge.h"

#include "world/mechanics/burnout.h"
#include "world/spirit.h"

#include <sys/param.h>

constexpr struct color TRACK_COLOR = {237, 0};
constexpr struct color HEALTHY_COLOR = {23, 2};
constexpr struct color HURT_COLOR = {124, 1};
constexpr struct color BURNOUT_COLOR = {94, 5};
constexpr struct color BURNOUT_WARNING_COLOR = {208, 1};
constexpr struct color CHARGING_COLOR = {58, 4};
constexpr struct color READY_COLOR = {220, 7};

int gauge_draw(struct canvas *canvas, struct rect rect,
               const struct gauge *gauge)
{
    const int64_t max_value = MAX(gauge->max_value, 1);
    const int64_t fill_width =
        ((int64_t)gauge->value * rect.width + max_value - 1) / max_value;
    const bool is_light_fill =
        color_get_contrast(gauge->fill.palette_256,
                           STYLE_BOLD.color.palette_256) < MIN_TEXT_CONTRAST;
    rect.height = 1;
    canvas_clear_rect(canvas, rect);
    canvas_print_truncated(canvas,
                           (struct rect){rect.x + 1, rect.y, rect.width - 1, 1},
                           STYLE_PLAIN, gauge->text);
    for (int i = 0; i < rect.width; i++) {
        struct canvas_cell *cell = canvas_get_cell(canvas, rect.x + i, rect.y);
        if (cell && i >= fill_width)
            cell->style.background = TRACK_COLOR;
        else if (cell)
            cell->style = (struct text_style){
                is_light_fill ? (struct color){16, 0} : STYLE_BOLD.color,
                ATTRIBUTE_HIGHLIGHT, gauge->fill};
    }
    return rect.x + rect.width;
}

struct gauge gauge_make_health(const struct world *world,
                               const struct actor *actor, const char *prefix)
{
    struct gauge gauge = {
        .value = actor->health,
        .max_value = actor_get_species(world, actor)->max_health,
        .fill = actor_is_hurt(world, actor) ? HURT_COLOR : HEALTHY_COLOR};
    snprintf(gauge.text, sizeof gauge.text, "%s %d/%d", prefix, gauge.value,
             gauge.max_value);
    return gauge;
}

struct gauge gauge_make_burnout(const struct world *world,
                                const struct player *player, bool is_short)
{
    const int ticks = burnout_get_remaining_ticks(world, player);
    if (ticks == BURNOUT_NEVER)
        return (struct gauge){};
    const int species = player_get_body(world, player)->species;
    const int duration = burnout_get_duration(world, species);
    struct gauge gauge = {"burning!", ticks ? ticks : duration, duration,
                          ticks > burnout_get_warning_ticks(world, species)
                              ? BURNOUT_COLOR
                          : ticks ? BURNOUT_WARNING_COLOR
                                  : HURT_COLOR};
    if (ticks)
        snprintf(gauge.text, sizeof gauge.text,
                 is_short ? "burn %ds" : "burnout in %ds",
                 (ticks + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND);
    return gauge;
}

struct gauge gauge_make_hop(const struct world *world,
                            const struct player *player)
{
    const int remaining_ticks = player->hop_ready_tick - world->tick;
    const int cooldown_ticks = player_get_hop_cooldown(player);
    const struct actor *mark = player_get_mark(world, player);
    struct gauge gauge = {"hop charging",
                          MAX(0, cooldown_ticks - remaining_ticks),
                          cooldown_ticks, CHARGING_COLOR};
    if (remaining_ticks > 0)
        return gauge;
    gauge.value = gauge.max_value;
    gauge.fill = mark ? READY_COLOR : CHARGING_COLOR;
    snprintf(gauge.text, sizeof gauge.text, "hop ready%s%s", mark ? ": " : "",
             mark ? actor_get_species(world, mark)->name : "");
    return gauge;
}
