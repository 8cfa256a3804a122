#include "mapgen/dungeon_modifiers.h"

#include <assert.h>

void dungeon_modify_species(struct ruleset *rules,
                            const struct dungeon_layout *layout)
{
    const struct modifier_tuning *modifier = layout->modifier;
    const int tick_reduction = layout->difficulty->predator_tick_reduction;
    for (int i = 0; i < rules->species_count; i++) {
        struct species *species = &rules->species[i];
        struct kind_definition *definition =
            &rules->definitions[CATEGORY_SPECIES][i];
        uint32_t *declared = &definition->declared_attributes;
        if (mask_has(layout->raiders, i)) {
            species->prey_mask = definition->prey =
                rules->all_species & ~BIT(i);
            *declared |= BIT(KIND_PREY);
        }
        if (species->prey_mask && tick_reduction) {
            species->move_ticks =
                (uint8_t)(species->move_ticks - tick_reduction);
            *declared |= BIT(KIND_MOVE_TICKS);
        }
        if (species->prey_mask && modifier->predator_move_ticks) {
            species->move_ticks = (uint8_t)modifier->predator_move_ticks;
            species->is_strong = false;
            *declared |= BIT(KIND_MOVE_TICKS) | BIT(KIND_STRONG);
        }
        if (!species->prey_mask && modifier->has_armed_hosts) {
            species->act = builtin_species[ROBOT].act;
            *declared |= BIT(KIND_ACT);
        }
    }
    struct error error;
    [[maybe_unused]] const bool is_valid = ruleset_finalize(rules, &error);
    assert(is_valid);
}
