check_PROGRAMS += \
	tests/server/join_test \
	tests/server/presence_test \
	tests/server/replica_test \
	tests/server/restart_test \
	tests/server/server_test \
	tests/server/shared_play_test
server_fixture = tests/server/fixture.c tests/server/fixture.h
tests_server_join_test_SOURCES = tests/server/join_test.c $(server_fixture)
tests_server_presence_test_SOURCES = tests/server/presence_test.c $(server_fixture)
tests_server_replica_test_SOURCES = tests/server/replica_test.c $(server_fixture)
tests_server_restart_test_SOURCES = tests/server/restart_test.c $(server_fixture)
tests_server_server_test_SOURCES = tests/server/server_test.c $(server_fixture)

server_fuzzers = tests/fuzz/requests tests/fuzz/responses

.PHONY: bench-shared
bench-shared: bodyhop$(EXEEXT)
	$(PYTHON) $(srcdir)/tests/bench/shared.py

dist_noinst_DATA = tests/bench/shared.py
