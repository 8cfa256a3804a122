libbodyhop_a_SOURCES += \
	src/grid/distance_field.c src/grid/distance_field.h \
	src/grid/flood_fill.c src/grid/flood_fill.h \
	src/grid/fov.c src/grid/fov.h \
	src/grid/grid.c src/grid/grid.h \
	src/grid/heading_name.h \
	src/grid/local_search.h \
	src/grid/point.h \
	src/grid/sparse_field.c src/grid/sparse_field.h \
	src/grid/spatial_index.c src/grid/spatial_index.h
