check_PROGRAMS += \
	tests/cli/bots_test \
	tests/cli/campaign_test \
	tests/cli/crowds_test \
	tests/cli/contest_test \
	tests/cli/equal_information_test \
	tests/cli/examples_test \
	tests/cli/goals_test \
	tests/cli/limits_test \
	tests/cli/map_files_test \
	tests/cli/options_test \
	tests/cli/output_files_test \
	tests/cli/players_test \
	tests/cli/rule_options_test \
	tests/cli/seeds_test
