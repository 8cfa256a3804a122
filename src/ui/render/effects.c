#include "ui/render/effects.h"

#include "base/clock.h"
#include "world/fog.h"

constexpr int FADE_STEPS = 3;

/* clang-format off */
static const struct effect_definition {
    int duration_ms;
    int radius; /* final ring radius in cells; 0: a single cell */
    uint8_t fade_256[FADE_STEPS], color_8; /* background palette indexes */
    wchar_t glyph; /* replaces a texture glyph; 0: none */
} definitions[EFFECT_KIND_COUNT] = {
    [EFFECT_HIT]        = {180,  0,  {231, 209, 131}, 1, 0},
    [EFFECT_WOUND]      = {240,  1,  {196, 124, 52},  1, 0},
    [EFFECT_DEATH]      = {450,  0,  {231, 160, 52},  1, 'x'},
    [EFFECT_DAZE]       = {180,  0,  {231, 183, 140}, 5, 0},
    [EFFECT_DEFLECTION] = {150,  0,  {250, 245, 240}, 7, 0},
    [EFFECT_INFECTION]  = {360,  1,  {191, 106, 58},  2, 0},
    [EFFECT_PICKUP]     = {210,  1,  {219, 133, 53},  5, 0},
    [EFFECT_REWARD]     = {450,  4,  {229, 220, 136}, 3, 0},
    [EFFECT_HOP]        = {270,  0,  {231, 226, 136}, 3, 0},
    [EFFECT_ARRIVAL]    = {450,  9,  {230, 144, 59},  7, 0},
    [EFFECT_VICTORY]    = {1200, 40, {229, 220, 136}, 3, 0},
};

static const enum effect_kind event_effects[EVENT_COUNT] = {
    [EVENT_HIT] = EFFECT_HIT,
    [EVENT_KILLED] = EFFECT_DEATH,
    [EVENT_DAZED] = EFFECT_DAZE,
    [EVENT_NO_DAMAGE] = EFFECT_DEFLECTION,
    [EVENT_INFECTED] = EFFECT_INFECTION,
    [EVENT_GEM] = EFFECT_PICKUP,
    [EVENT_HOPPED] = EFFECT_HOP,
    [EVENT_LEVEL] = EFFECT_ARRIVAL,
    [EVENT_REVIVED] = EFFECT_ARRIVAL,
    [EVENT_RECRUITED] = EFFECT_DAZE,
    [EVENT_MIND_TAKEN] = EFFECT_REWARD,
    [EVENT_PERK_TAKEN] = EFFECT_REWARD,
    [EVENT_BURNED] = EFFECT_WOUND,
[EVENT_SWEPT] = EFFECT_WOUND,
    [EVENT_UNSEALED] = EFFECT_REWARD,
};
/* clang-format on */

static void record_level_state(struct effect_list *effects,
                               const struct level *level)
{
    for (int i = 0; i < PLAYER_MAX; i++) {
        const struct actor *body =
            player_get_body(&level->world, &level->world.players[i]);
        effects->body_positions[i] = body ? body->position : NO_POINT;
    }
    effects->was_won = level->progress.outcome == OUTCOME_WON;
}

void effects_reset(struct effect_list *effects, const struct level *level)
{
    effects->count = 0;
    record_level_state(effects, level);
}

static void add_effect(struct effect_list *effects, struct effect effect)
{
    if (effects->count < MAX_EFFECTS)
        effects->items[effects->count++] = effect;
}

void effects_add_events(struct effect_list *effects, const struct level *level,
                        const struct player *player,
                        const struct camera *camera, int64_t now)
{
    const struct world *world = &level->world;
    const struct actor *body = player_get_body(world, player);
    if (body && !effects->was_won && level->progress.outcome == OUTCOME_WON)
        add_effect(effects, (struct effect){EFFECT_VICTORY, body->position,
                                            body->position, now});
    for (int i = 0; i < world->events.count; i++) {
        const struct event *event = &world->events.items[i];
        struct effect effect = {event_effects[event->kind], event->position,
                                event->position, now};
        /* The camera position is not yet updated for an arrival event. */
        if (!effect.kind || !fog_is_visible(world, player, event->position) ||
            (effect.kind != EFFECT_ARRIVAL &&
             !camera_contains(camera, event->position)))
            continue;
        if (effect.kind == EFFECT_HIT &&
            event->object_player == player_get_number(world, player))
            effect.kind = EFFECT_WOUND;
        if (effect.kind == EFFECT_HOP && event->subject_player &&
            point_is_valid(effects->body_positions[event->subject_player - 1]))
            effect.origin = effects->body_positions[event->subject_player - 1];
        add_effect(effects, effect);
    }
    record_level_state(effects, level);
}

/* Skips blank cells, so that a ring does not reveal unexplored terrain. */
static void tint_cell(struct canvas *canvas, const struct camera *camera,
                      struct point position,
                      const struct effect_definition *definition, int fade_step)
{
    struct canvas_cell *cells = camera_get_cells(camera, canvas, position);
    if (!cells || (cells->glyph == ' ' && !cells->style.background.palette_256))
        return;
    if (definition->glyph && cells->style.attributes & ATTRIBUTE_TEXTURE)
        cells->glyph = definition->glyph;
    for (int i = 0; i < camera->cell_width; i++)
        cells[i].style = (struct text_style){
            .color = cells[i].style.color,
            .attributes = cells[i].style.attributes & ATTRIBUTE_REVERSE
                              ? ATTRIBUTE_BOLD
                              : ATTRIBUTE_HIGHLIGHT,
            .background = {definition->fade_256[fade_step],
                           definition->color_8}};
}

/* Equivalent of lround(), which would make the program load libm. */
static int round_to_int(double value)
{
    return (int)(value < 0 ? value - 0.5 : value + 0.5);
}

/* Returns true if the length of the offset (dx, dy) rounds to `radius`. */
static bool is_on_ring(int dx, int dy, int radius)
{
    const int squared_length = dx * dx + dy * dy;
    return squared_length <= radius * (radius + 1) &&
           (!radius || squared_length > radius * (radius - 1));
}

/* Draws a trail from effect->origin that reaches effect->position at a
 * `progress` of 0.5. Each cell fades over the following 0.5. */
static void draw_trail(struct canvas *canvas, const struct camera *camera,
                       const struct effect *effect, double progress)
{
    const int length = chebyshev_distance(effect->origin, effect->position);
    for (int i = 0; i <= length; i++) {
        const double fraction = length ? (double)i / length : 0;
        const double age = 2 * progress - fraction;
        const struct point offset = point_make(
            round_to_int(fraction * (effect->position.x - effect->origin.x)),
            round_to_int(fraction * (effect->position.y - effect->origin.y)));
        if (age >= 0 && age < 1)
            tint_cell(canvas, camera,
                      point_make(effect->origin.x + offset.x,
                                 effect->origin.y + offset.y),
                      &definitions[effect->kind], (int)(age * FADE_STEPS));
    }
}

static void draw_ring(struct canvas *canvas, const struct camera *camera,
                      const struct effect *effect, double progress)
{
    const struct effect_definition *definition = &definitions[effect->kind];
    const int radius = (int)(progress * (definition->radius + 1));
    for (int dy = -radius; dy <= radius; dy++)
        for (int dx = -radius; dx <= radius; dx++)
            if (is_on_ring(dx, dy, radius))
                tint_cell(canvas, camera,
                          point_make(effect->position.x + dx,
                                     effect->position.y + dy),
                          definition, (int)(progress * FADE_STEPS));
}

void effects_draw(struct effect_list *effects, struct canvas *canvas,
                  const struct camera *camera, int64_t now)
{
    int count = 0;
    for (int i = 0; i < effects->count; i++) {
        const struct effect effect = effects->items[i];
        const double progress =
            (double)(now - effect.start_time) /
            (double)(definitions[effect.kind].duration_ms * MILLISECOND_US);
        if (progress >= 1)
            continue;
        effects->items[count++] = effect;
        if (effect.kind == EFFECT_HOP)
            draw_trail(canvas, camera, &effect, progress);
        else
            draw_ring(canvas, camera, &effect, progress);
    }
    effects->count = count;
}
