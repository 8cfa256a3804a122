libbodyhop_a_SOURCES += \
	src/storage/autosave.c src/storage/autosave.h \
	src/storage/export.c src/storage/export.h \
	src/storage/config_checks.c src/storage/config_checks.h \
	src/storage/output_file.c src/storage/output_file.h \
	src/storage/preferences.c src/storage/preferences.h \
	src/storage/save_lock.c src/storage/save_lock.h \
	src/storage/saves.c src/storage/saves.h \
	src/storage/scores.c src/storage/scores.h \
	src/storage/state_directory.c src/storage/state_directory.h
