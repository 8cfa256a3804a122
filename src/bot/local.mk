libbodyhop_a_SOURCES += \
	src/bot/bot.c src/bot/bot.h \
	src/bot/entries.c src/bot/entries.h \
	src/bot/exchange.c src/bot/exchange.h \
	src/bot/observer.c src/bot/observer.h \
	src/bot/player_json.c src/bot/player_json.h \
	src/bot/protocol.c src/bot/protocol.h \
	src/bot/rules_json.c src/bot/rules_json.h \
	src/bot/sight_json.c src/bot/sight_json.h \
	src/bot/subprocess.c src/bot/subprocess.h \
	src/bot/supervisor.c src/bot/supervisor.h
