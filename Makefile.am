AM_CPPFLAGS = -I$(srcdir)/src -I$(srcdir)/tests -DNCURSES_WIDECHAR=1 \
	$(CURSES_CFLAGS)
AM_CFLAGS = -std=c23 -fno-math-errno $(WARNINGS)
ARFLAGS = cr

# The levels of the built-in campaign.
puzzles = \
	maps/pantry.world \
	maps/ferry.world \
	maps/foundry.world \
	maps/crypt.world \
	maps/keep.world

bin_PROGRAMS = bodyhop
bodyhop_SOURCES = src/main.c
bodyhop_LDADD = libterm.a libbodyhop.a $(CURSES_LIBS)

noinst_LIBRARIES = libbodyhop.a libterm.a

# All but the terminal: it links without curses.
libbodyhop_a_SOURCES =

libterm_a_SOURCES =

BUILT_SOURCES = mind_list.h map_list.h
# Automake generates BUILT_SOURCES only for all, check and install.
src/minds/registry.$(OBJEXT): mind_list.h
src/mapfile/source.$(OBJEXT): map_list.h

mind_list.h: Makefile
	$(AM_V_GEN)for file in $(minds); do \
		echo "EACH_MIND($$(basename "$$file" .c))"; done >$@

# The checksum is for compiler caches, which do not follow #embed.
map_list.h: Makefile $(maps)
	$(AM_V_GEN)embed() { \
		printf '{"%s", (const unsigned char[]){\n' "$$1"; title=$$2; shift 2; \
		for level; do printf '#embed "%s" suffix(,)\n' "$(srcdir)/$$level"; done; \
		echo "0}, $$title},"; }; \
	{ echo "/* $$(cd $(srcdir) && cat $(maps) | cksum) */"; \
	for file in $(maps); do \
		embed "$$(basename "$$file" .world)" nullptr "$$file"; done; \
	embed puzzles '"The five puzzles, as one campaign"' $(puzzles); } >$@

# Dependency tracking does not see the version, which is a compiler option.
$(bodyhop_OBJECTS) $(libbodyhop_a_OBJECTS) $(tests_cli_options_test_OBJECTS) \
	$(tests_server_join_test_OBJECTS): $(srcdir)/configure.ac

dist_man_MANS = man/bodyhop.5 man/bodyhop.6 man/bodyhop-bots.7

examplesdir = $(docdir)/examples
dist_examples_DATA = \
	man/examples/adventurer.py \
	man/examples/bounce.py \
	man/examples/census.sh \
	man/examples/east.c \
	man/examples/explorer.py \
	man/examples/hall.map \
	man/examples/heatmap.sh

completiondir = $(datadir)/bash-completion/completions
dist_completion_DATA = man/bodyhop.bash

# Each NAME_test.c is one cmocka program.
unit_tests =
check_PROGRAMS = $(unit_tests)
check_LIBRARIES = libtests.a
libtests_a_SOURCES = \
	tests/support/command_fixture.h \
	tests/support/dungeon_fixture.c tests/support/dungeon_fixture.h \
	tests/support/limited_pilot.c tests/support/limited_pilot.h \
	tests/support/map_fixture.c tests/support/map_fixture.h \
	tests/support/mechanics_fixture.c tests/support/mechanics_fixture.h \
	tests/support/mechanics_test_case.h \
	tests/support/pty.c tests/support/pty.h \
	tests/support/run.c tests/support/run.h \
	tests/support/sshd.c tests/support/sshd.h \
	tests/support/state_checks.c tests/support/state_checks.h \
	tests/support/test.h \
	tests/support/world_fixture.c tests/support/world_fixture.h
LDADD = libtests.a libterm.a libbodyhop.a -lcmocka -lvterm
tests_unit_ui_manual_test_LDADD = $(LDADD) $(CURSES_LIBS)
TESTS = $(check_PROGRAMS)
AM_TESTS_ENVIRONMENT = BODYHOP='$(abs_builddir)/bodyhop' \
	BODYHOP_SOURCE='$(abs_srcdir)'; export BODYHOP BODYHOP_SOURCE;

# A rule for the literal name "check" would replace Automake's own.
check_target = check
$(check_target): require-test-libraries

.PHONY: check-unit require-test-libraries
require-test-libraries:
	@status=0; for name in cmocka vterm; do \
		echo "#include <$$name.h>" | $(COMPILE) -E - >/dev/null 2>&1 || { \
		echo "make check needs $$name.h (on Debian: lib$$name-dev)" >&2; \
		status=1; }; done; exit $$status

check-unit:
	$(MAKE) $(AM_MAKEFLAGS) check TESTS='$(unit_tests)'

# Each directory lists its own files.
include maps/local.mk
include src/base/local.mk
include src/grid/local.mk
include src/world/local.mk
include src/minds/local.mk
include src/level/local.mk
include src/mapgen/local.mk
include src/mapfile/local.mk
include src/view/local.mk
include src/bot/local.mk
include src/recording/local.mk
include src/game/local.mk
include src/storage/local.mk
include src/server/local.mk
include src/batch/local.mk
include src/term/local.mk
include src/ui/local.mk
include src/ui/shared/local.mk
include src/cli/local.mk
include tests/unit/local.mk
include tests/cli/local.mk
include tests/compatibility/local.mk
include tests/terminal/local.mk
include tests/server/local.mk

# Longer trials, run by hand. tests/README says how.
.PHONY: bench fuzz soak
PYTHON = python3
SOAK_SECONDS = 60
fuzzers = tests/fuzz/keys tests/fuzz/map tests/fuzz/replay tests/fuzz/world \
	$(server_fuzzers)
EXTRA_PROGRAMS = $(fuzzers) tests/bench/dungeon tests/bench/paths
tests_fuzz_map_SOURCES = tests/fuzz/map.c tests/fuzz/level.c tests/fuzz/fuzz.h
tests_fuzz_world_SOURCES = tests/fuzz/world.c tests/fuzz/level.c
tests_bench_dungeon_SOURCES = tests/bench/dungeon.c \
	tests/bench/dungeon_metrics.c tests/bench/dungeon_metrics.h \
	tests/bench/dungeon_trial.c tests/bench/dungeon_trial.h
tests_bench_dungeon_LDADD = libtests.a libbodyhop.a
tests_bench_paths_LDADD = libbodyhop.a -ltcod

bench: bodyhop$(EXEEXT) tests/bench/paths$(EXEEXT)
	CC='$(CC)' $(PYTHON) $(srcdir)/tests/bench/bench.py
	$(PYTHON) $(srcdir)/tests/bench/scaling.py

fuzz: $(BUILT_SOURCES)
	$(MAKE) $(AM_MAKEFLAGS) LDFLAGS=-fsanitize=fuzzer $(fuzzers)

soak: bodyhop$(EXEEXT)
	$(PYTHON) $(srcdir)/tests/soak.py ./bodyhop$(EXEEXT) $(SOAK_SECONDS)

EXTRA_DIST = NEWS bootstrap $(maps) src/README tests/README \
	tests/bench/README tests/bench/baseline.c tests/bench/bench.py \
	tests/bench/crowds.py \
	tests/bench/measure.py tests/bench/pty_probe.py \
	tests/bench/bots.py \
	tests/bench/scaling.py tests/fixtures tests/fuzz/seeds \
	tests/fuzz/world.dict tests/soak.py
CLEANFILES = $(BUILT_SOURCES) $(EXTRA_PROGRAMS)
