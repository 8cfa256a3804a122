libbodyhop_a_SOURCES += \
	src/world/action_queue.c src/world/action_queue.h \
	src/world/actions.c src/world/actions.h \
	src/world/actor.h \
	src/world/mechanics/allies.c src/world/mechanics/allies.h \
	src/world/bolts.c src/world/bolts.h \
	src/world/mechanics/burnout.c src/world/mechanics/burnout.h \
	src/world/combat.c src/world/combat.h \
	src/world/contact.c src/world/contact.h \
	src/world/definition.h \
	src/world/ecology.c src/world/ecology.h \
	src/world/event.h \
	src/world/feeding.h \
	src/world/mechanics/fixtures.c src/world/mechanics/fixtures.h \
	src/world/mechanics/flood.c src/world/mechanics/flood.h \
	src/world/fog.c src/world/fog.h \
	src/world/mechanics/goal_list.h \
	src/world/mechanics/goals.c src/world/mechanics/goals.h \
	src/world/locomotion.c src/world/locomotion.h \
	src/world/mark.c src/world/mark.h \
	src/world/mechanics/match.c src/world/mechanics/match.h \
	src/world/movement.c src/world/movement.h \
	src/world/nests.c src/world/nests.h \
	src/world/mechanics/perk_effects.c src/world/mechanics/perk_effects.h \
	src/world/mechanics/perks.c src/world/mechanics/perks.h \
	src/world/player.h \
	src/world/rule_table.h \
	src/world/ruleset.c src/world/ruleset.h \
	src/world/mechanics/seals.c src/world/mechanics/seals.h \
	src/world/spawn.c src/world/spawn.h \
	src/world/species.c src/world/species.h \
	src/world/spirit.c src/world/spirit.h \
	src/world/state.h \
	src/world/step.c src/world/step.h \
	src/world/tiles.c src/world/tiles.h \
	src/world/mechanics/triggers.c src/world/mechanics/triggers.h \
	src/world/mechanics/trip.h \
	src/world/mechanics/trips.c src/world/mechanics/trips.h \
	src/world/world.c src/world/world.h
