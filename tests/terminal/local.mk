check_PROGRAMS += \
	tests/terminal/campaign_play_test \
	tests/terminal/edit_persistence_test \
	tests/terminal/flow_control_test \
	tests/terminal/keyboard_test \
	tests/terminal/launch_test \
	tests/terminal/lobby_test \
	tests/terminal/messages_test \
	tests/terminal/play_test \
	tests/terminal/sandbox_test \
	tests/terminal/saves_test \
	tests/terminal/screen_test \
	tests/terminal/ssh_test \
	tests/terminal/terminals_test \
	tests/terminal/threats_test
