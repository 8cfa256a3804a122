libbodyhop_a_SOURCES += \
	src/server/broadcast.c src/server/broadcast.h \
	src/server/channel.c src/server/channel.h \
	src/server/client.c src/server/client.h \
	src/server/connect.c src/server/connect.h \
	src/server/daemon.c src/server/daemon.h \
	src/server/hosted_game.c src/server/hosted_game.h \
	src/server/listing.c src/server/listing.h \
	src/server/requests.c src/server/requests.h \
	src/server/server.c src/server/server.h \
	src/server/share_directory.c src/server/share_directory.h \
	src/server/unix_socket.c src/server/unix_socket.h \
	src/server/protocol.h src/server/state.h

dist_man_MANS += man/bodyhop-server.7
