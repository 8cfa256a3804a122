bodyhop_SOURCES += \
	src/cli/bot_client.c src/cli/bot_client.h \
	src/cli/launcher.c src/cli/launcher.h \
	src/cli/lobby.c src/cli/lobby.h \
	src/cli/option_table.c src/cli/option_table.h \
	src/cli/options.c src/cli/options.h \
	src/cli/shared_game.c src/cli/shared_game.h
