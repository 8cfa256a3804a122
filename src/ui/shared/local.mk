libterm_a_SOURCES += \
	src/ui/shared/keys.c src/ui/shared/keys.h \
	src/ui/shared/menu.c src/ui/shared/menu.h \
	src/ui/shared/session.c src/ui/shared/session.h
