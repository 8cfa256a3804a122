check_PROGRAMS += \
	tests/compatibility/hashes_test \
	tests/compatibility/stored_formats_test
