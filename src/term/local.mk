libterm_a_SOURCES += \
	src/term/canvas.c src/term/canvas.h \
	src/term/flow_control.c src/term/flow_control.h \
	src/term/key_decoder.c src/term/key_decoder.h \
	src/term/renderer.c src/term/renderer.h \
	src/term/signals.c src/term/signals.h \
	src/term/style.c src/term/style.h \
	src/term/terminal.c src/term/terminal.h \
	src/term/terminfo.c src/term/terminfo.h
