libbodyhop_a_SOURCES += \
	src/mapgen/dungeon.c src/mapgen/dungeon.h \
	src/mapgen/dungeon_carve.c src/mapgen/dungeon_carve.h \
	src/mapgen/dungeon_fixtures.c src/mapgen/dungeon_fixtures.h \
	src/mapgen/dungeon_hosts.c src/mapgen/dungeon_hosts.h \
	src/mapgen/dungeon_layout.c src/mapgen/dungeon_layout.h \
	src/mapgen/dungeon_modifiers.c src/mapgen/dungeon_modifiers.h \
	src/mapgen/dungeon_populate.c src/mapgen/dungeon_populate.h \
	src/mapgen/dungeon_rival.c src/mapgen/dungeon_rival.h \
	src/mapgen/dungeon_rooms.c src/mapgen/dungeon_rooms.h \
	src/mapgen/dungeon_set_pieces.c src/mapgen/dungeon_set_pieces.h \
	src/mapgen/dungeon_team.c src/mapgen/dungeon_team.h \
	src/mapgen/dungeon_themes.c src/mapgen/dungeon_themes.h \
	src/mapgen/dungeon_tuning.c src/mapgen/dungeon_tuning.h \
	src/mapgen/maze.c src/mapgen/maze.h
