libbodyhop_a_SOURCES += \
	src/base/alloc.c src/base/alloc.h \
	src/base/clock.h \
	src/base/compiler.h \
	src/base/color.h \
	src/base/error.c src/base/error.h \
	src/base/file.c src/base/file.h \
	src/base/json.c src/base/json.h \
	src/base/lock.c src/base/lock.h \
	src/base/login.c src/base/login.h \
	src/base/pipe.h \
	src/base/prefetch.h \
	src/base/random.h \
	src/base/stream.c src/base/stream.h \
	src/base/text_style.h \
	src/base/text.c src/base/text.h
