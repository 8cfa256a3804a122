# The built-in minds, in the order of --list.
minds = \
	src/minds/builtin/keyboard.c \
	src/minds/builtin/wander.c \
	src/minds/builtin/sway.c \
	src/minds/builtin/march.c \
	src/minds/builtin/slide.c \
	src/minds/pilot/pilot.c \
	src/minds/builtin/flee.c \
	src/minds/builtin/forage.c \
	src/minds/builtin/flock.c \
	src/minds/builtin/patrol.c \
	src/minds/builtin/bask.c \
	src/minds/builtin/hunt.c \
	src/minds/builtin/lurk.c \
	src/minds/builtin/echo.c \
	src/minds/builtin/follow.c \
	src/minds/builtin/guard.c \
	src/minds/builtin/lure.c \
	src/minds/builtin/fetch.c \
	src/minds/builtin/scout.c \
	src/minds/builtin/dormant.c \
	src/minds/builtin/stampede.c \
	src/minds/seek/seek.c \
	src/minds/builtin/stalk.c

libbodyhop_a_SOURCES += \
	$(minds) \
	src/minds/aim.c src/minds/aim.h \
	src/minds/lookup.c src/minds/lookup.h \
	src/minds/escort.c src/minds/escort.h \
	src/minds/mind.h \
	src/minds/path_cache.c src/minds/path_cache.h \
	src/minds/perception.c src/minds/perception.h \
	src/minds/pilot/approach.c src/minds/pilot/approach.h \
	src/minds/pilot/attack.c src/minds/pilot/attack.h \
	src/minds/pilot/blocker.c src/minds/pilot/blocker.h \
	src/minds/pilot/cell_iterator.h \
	src/minds/pilot/contest.c src/minds/pilot/contest.h \
	src/minds/pilot/context.h \
	src/minds/pilot/dash.c src/minds/pilot/dash.h \
	src/minds/pilot/detour.c src/minds/pilot/detour.h \
	src/minds/pilot/duel.c src/minds/pilot/duel.h \
	src/minds/pilot/evasion.c src/minds/pilot/evasion.h \
	src/minds/pilot/goal.c src/minds/pilot/goal.h \
	src/minds/pilot/host.c src/minds/pilot/host.h \
	src/minds/pilot/knowledge.c src/minds/pilot/knowledge.h \
	src/minds/pilot/pilot.h \
	src/minds/pilot/plate.c src/minds/pilot/plate.h \
	src/minds/pilot/pursuit.c src/minds/pilot/pursuit.h \
	src/minds/pilot/replacement.c src/minds/pilot/replacement.h \
	src/minds/pilot/route.c src/minds/pilot/route.h \
	src/minds/pilot/shrine.c src/minds/pilot/shrine.h \
	src/minds/pilot/stall.c src/minds/pilot/stall.h \
	src/minds/pilot/stroll.c src/minds/pilot/stroll.h \
	src/minds/reachability.c src/minds/reachability.h \
	src/minds/registry.c src/minds/registry.h \
	src/minds/rules/interpreter.c src/minds/rules/interpreter.h \
	src/minds/rules/syntax.c src/minds/rules/syntax.h \
	src/minds/seek/corridor.c src/minds/seek/corridor.h \
	src/minds/seek/detour.c src/minds/seek/detour.h \
	src/minds/seek/distances.c src/minds/seek/distances.h \
	src/minds/seek/pibt.c src/minds/seek/pibt.h \
	src/minds/seek/plan.h src/minds/seek/seek.h \
	src/minds/solvability.c src/minds/solvability.h \
	src/minds/steering.c src/minds/steering.h
