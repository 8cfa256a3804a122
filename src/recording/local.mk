libbodyhop_a_SOURCES += \
	src/recording/byte_reader.c src/recording/byte_reader.h \
	src/recording/byte_vector.c src/recording/byte_vector.h \
	src/recording/decoder.c src/recording/decoder.h \
	src/recording/encoder.c src/recording/encoder.h \
	src/recording/game_fields.c src/recording/game_fields.h \
	src/recording/format.h \
	src/recording/recorder.c src/recording/recorder.h \
	src/recording/trace.c src/recording/trace.h \
	src/recording/replay.c src/recording/replay.h
