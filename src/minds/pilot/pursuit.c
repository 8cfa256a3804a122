#include "minds/pilot/pursuit.h"

#include "minds/pilot/attack.h"
#include "minds/pilot/cell_iterator.h"
#include "world/fog.h"
#include "world/mechanics/goals.h"

/* Returns the species that win by extinction and that the body can damage. */
static uint64_t get_vulnerable_species(const struct pilot_context *context)
{
    const struct ruleset *rules = &context->world->rules;
    const struct species *own = &rules->species[context->self->species];
    uint64_t species_mask = goals_get_target_species(context->world);
    for (int species = 0; species_mask && species < rules->species_count;
         species++) {
        const int armor = rules->species[species].armor;
        if (own->act.damage <= armor &&
            (own->melee_damage <= armor ||
             !ruleset_are_enemies(rules, context->self->species, species)))
            species_mask &= ~BIT(species);
    }
    return species_mask;
}

/* Returns the actor at `position` if it is visible and not a player. */
static const struct actor *get_known_actor(const struct pilot_context *context,
                                           struct point position)
{
    const struct world *world = context->world;
    const struct actor *actor = world_get_actor_at(world, position);
    return actor && !world_is_player(world, actor) &&
                   fog_is_visible(world, context->player, position)
               ? actor
               : nullptr;
}

bool pursuit_select_target(const struct pilot_context *context)
{
    const uint64_t species_mask = get_vulnerable_species(context);
    if (!species_mask)
        return false;
    struct cell_iterator cells = iterate_reachable_cells(context, INT_MAX);
    while (cell_iterator_advance(&cells)) {
        const struct actor *actor = get_known_actor(context, cells.position);
        if (actor && mask_has(species_mask, actor->species)) {
            context->memory->subject = actor->species;
            pilot_set_aim(context, AIM_CHASE, actor->position);
            return true;
        }
    }
    return false;
}

bool pursuit_is_target_valid(const struct pilot_context *context)
{
    const struct actor *actor =
        get_known_actor(context, context->memory->target);
    return actor && actor->species == context->memory->subject;
}

unsigned pursuit_get_attack_flags(const struct pilot_context *context)
{
    const struct actor *victim =
        get_known_actor(context, context->memory->target);
    return victim ? get_damage_flags(context, context->self->position, victim)
                  : 0;
}
