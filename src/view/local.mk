libbodyhop_a_SOURCES += \
	src/view/actor_stance.c src/view/actor_stance.h \
	src/view/attack_area.c src/view/attack_area.h \
	src/view/ending.c src/view/ending.h \
	src/view/event_messages.c src/view/event_messages.h \
	src/view/hints.c src/view/hints.h \
	src/view/landmark_messages.c src/view/landmark_messages.h \
	src/view/mechanic_messages.c src/view/mechanic_messages.h \
	src/view/message_log.c src/view/message_log.h \
	src/view/offer.h \
	src/view/species_names.c src/view/species_names.h
