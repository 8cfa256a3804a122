libterm_a_SOURCES += \
	src/ui/auto_aim.c src/ui/auto_aim.h \
	src/ui/auto_run.c src/ui/auto_run.h \
	src/ui/event_loop.c src/ui/event_loop.h \
	src/ui/front_end.c src/ui/front_end.h \
	src/ui/input_state.c src/ui/input_state.h \
	src/ui/mode.c src/ui/mode.h \
	src/ui/modes/common.c src/ui/modes/common.h \
	src/ui/modes/help.c src/ui/modes/help.h \
	src/ui/modes/look.c src/ui/modes/look.h \
	src/ui/play/game_over.c src/ui/play/game_over.h \
	src/ui/play/keys.c src/ui/play/keys.h \
	src/ui/play/options.h \
	src/ui/play/session.c src/ui/play/session.h \
	src/ui/play/threats.c src/ui/play/threats.h \
	src/ui/render/camera.c src/ui/render/camera.h \
	src/ui/render/hud.c src/ui/render/hud.h \
	src/ui/render/map_view.c src/ui/render/map_view.h \
	src/ui/render/effects.c src/ui/render/effects.h \
	src/ui/render/gauge.c src/ui/render/gauge.h \
	src/ui/render/palette.c src/ui/render/palette.h \
	src/ui/render/ranking.c src/ui/render/ranking.h \
	src/ui/render/sidebar.c src/ui/render/sidebar.h \
	src/ui/render/sightings.c src/ui/render/sightings.h \
	src/ui/render/stance.c src/ui/render/stance.h \
	src/ui/render/terrain_view.c src/ui/render/terrain_view.h \
	src/ui/render/status_bar.c src/ui/render/status_bar.h \
	src/ui/replay_viewer.c src/ui/replay_viewer.h \
	src/ui/sandbox/brush.c src/ui/sandbox/brush.h \
	src/ui/sandbox/editor.c src/ui/sandbox/editor.h \
	src/ui/sandbox/menu.c src/ui/sandbox/menu.h \
	src/ui/sandbox/menu_item.h \
	src/ui/sandbox/overlay.c src/ui/sandbox/overlay.h \
	src/ui/sandbox/overview.c src/ui/sandbox/overview.h \
	src/ui/sandbox/population_graph.c src/ui/sandbox/population_graph.h \
	src/ui/sandbox/sandbox.c src/ui/sandbox/sandbox.h \
	src/ui/tick_timer.c src/ui/tick_timer.h \
	src/ui/ui.c src/ui/ui.h
