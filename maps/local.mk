# The built-in maps, in the order of --list.
maps = \
	maps/tutorial.world \
	$(puzzles) \
	maps/arena.world \
	maps/yard.world \
	maps/chase.world \
	maps/cat.world \
	maps/minds.world \
	maps/meadow.world \
	maps/outbreak.world \
	maps/flock.world \
	maps/evacuation.world \
	maps/warehouse.world \
	maps/maze.world
