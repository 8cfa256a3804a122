#include "view/species_names.h"

#include "base/text.h"

#include <string.h>

const char *get_species_name(const struct ruleset *rules, int species)
{
    return species < rules->species_count ? rules->species[species].name
                                          : "something";
}

const char *format_species_list(const struct ruleset *rules,
                                uint64_t species_mask,
                                char text[SPECIES_LIST_SIZE])
{
    text[0] = '\0';
    for (int species = 0; species < rules->species_count; species++) {
        if (!mask_has(species_mask, species))
            continue;
        const bool is_last = !(species_mask >> (species + 1));
        const char *name = rules->species[species].name;
        text_append(text, SPECIES_LIST_SIZE, "%s%s %s",
                    !*text    ? ""
                    : is_last ? " or "
                              : ", ",
                    strchr("aeiou", name[0]) ? "an" : "a", name);
    }
    return text;
}
