libbodyhop_a_SOURCES += \
	src/game/campaign_play.c src/game/campaign_play.h \
	src/game/command.c src/game/command.h \
	src/game/crowd.c src/game/crowd.h \
	src/game/dungeon_progress.c src/game/dungeon_progress.h \
	src/game/edit.c src/game/edit.h \
	src/game/game.c src/game/game.h \
	src/game/initial_level.c src/game/initial_level.h \
	src/game/join.c src/game/join.h \
	src/game/population_history.c src/game/population_history.h \
	src/game/progression.c src/game/progression.h \
	src/game/respawn.c src/game/respawn.h \
	src/game/rewind.c src/game/rewind.h \
	src/game/setup.c src/game/setup.h
