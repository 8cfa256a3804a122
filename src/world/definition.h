/* Data declared by a world file's `species` and `tile` directives. */
#ifndef WORLD_DEFINITION_H
#define WORLD_DEFINITION_H

#include <stdint.h>

enum kind_category : int { CATEGORY_SPECIES, CATEGORY_TILE, CATEGORY_COUNT };

/* In serialization order. */
enum kind_attribute : int {
    KIND_LIKE,
    KIND_GLYPH,
    KIND_COLOR,
    KIND_HEALTH,
    KIND_MOVE_TICKS,
    KIND_DAMAGE,
    KIND_ARMOR,
    KIND_SIGHT,
    KIND_SIZE,
    KIND_STRONG,
    KIND_ACT,
    KIND_OPAQUE,
    KIND_PASSABLE,
    KIND_PREY,
    KIND_MIND,
    KIND_ABOUT,
    KIND_ATTRIBUTE_COUNT
};

/* The list value "all". */
constexpr uint64_t KINDS_ALL = UINT64_MAX;

/* The other declared values are in the kind's struct species or struct tile. */
struct kind_definition {
    uint32_t declared_attributes; /* bit N: enum kind_attribute N */
    uint8_t parent;               /* valid if KIND_LIKE is declared */
    uint64_t passable, prey;      /* as listed, before inheritance */
    uint64_t descendants;         /* derived by inheritance_resolve() */
};

static inline bool
definition_has_attribute(const struct kind_definition *definition,
                         enum kind_attribute attribute)
{
    return definition->declared_attributes >> attribute & 1;
}

#endif
