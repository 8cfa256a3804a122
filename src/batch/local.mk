libbodyhop_a_SOURCES += \
	src/batch/batch.c src/batch/batch.h \
	src/batch/check.c src/batch/check.h \
	src/batch/interrupt.c src/batch/interrupt.h \
	src/batch/list.c src/batch/list.h \
	src/batch/progress_meter.c src/batch/progress_meter.h \
	src/batch/run.c src/batch/run.h \
	src/batch/standings.c src/batch/standings.h \
	src/batch/summary.c src/batch/summary.h \
	src/batch/worker.c src/batch/worker.h \
	src/batch/worker_pool.c src/batch/worker_pool.h
