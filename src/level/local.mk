libbodyhop_a_SOURCES += \
	src/level/attributes.c src/level/attributes.h \
	src/level/free_cells.c src/level/free_cells.h \
	src/level/hash.c src/level/hash.h \
	src/level/inheritance.c src/level/inheritance.h \
	src/level/kinds.c src/level/kinds.h \
	src/level/history.c src/level/history.h \
	src/level/level.c src/level/level.h \
	src/level/quests.c src/level/quests.h \
	src/level/settings.c src/level/settings.h \
	src/level/snapshot.c src/level/snapshot.h
