libbodyhop_a_SOURCES += \
	src/mapfile/builder.c src/mapfile/builder.h \
	src/mapfile/campaign.c src/mapfile/campaign.h \
	src/mapfile/campaign_index.c src/mapfile/campaign_index.h \
	src/mapfile/glyph_grid.c src/mapfile/glyph_grid.h \
	src/mapfile/import/blocks.c src/mapfile/import/blocks.h \
	src/mapfile/import/cells.c src/mapfile/import/cells.h \
	src/mapfile/import/claims.c src/mapfile/import/claims.h \
	src/mapfile/import/endpoints.c src/mapfile/import/endpoints.h \
	src/mapfile/import/evaluator.c src/mapfile/import/evaluator.h \
	src/mapfile/import/formats.c src/mapfile/import/formats.h \
	src/mapfile/import/gaps.c src/mapfile/import/gaps.h \
	src/mapfile/import/glyph_classes.h \
	src/mapfile/import/grid_parser.c src/mapfile/import/grid_parser.h \
	src/mapfile/import/grid_stats.c src/mapfile/import/grid_stats.h \
	src/mapfile/import/import.c src/mapfile/import/import.h \
	src/mapfile/import/interpretation.c src/mapfile/import/interpretation.h \
	src/mapfile/import/messages.c src/mapfile/import/messages.h \
	src/mapfile/import/native_glyphs.c src/mapfile/import/native_glyphs.h \
	src/mapfile/import/remarks.c src/mapfile/import/remarks.h \
	src/mapfile/import/reshape.c src/mapfile/import/reshape.h \
	src/mapfile/import/row_profile.c src/mapfile/import/row_profile.h \
	src/mapfile/import/row_reader.c src/mapfile/import/row_reader.h \
	src/mapfile/import/splitter.c src/mapfile/import/splitter.h \
	src/mapfile/import/styles.c src/mapfile/import/styles.h \
	src/mapfile/line_reader.c src/mapfile/line_reader.h \
	src/mapfile/load.c src/mapfile/load.h \
	src/mapfile/native/attribute_text.c src/mapfile/native/attribute_text.h \
	src/mapfile/native/definitions.c src/mapfile/native/definitions.h \
	src/mapfile/native/directives.c src/mapfile/native/directives.h \
	src/mapfile/native/goal_directives.c \
	src/mapfile/native/goal_directives.h \
	src/mapfile/native/kind_text.c src/mapfile/native/kind_text.h \
	src/mapfile/native/parser.c src/mapfile/native/parser.h \
	src/mapfile/native/rule_directive.c src/mapfile/native/rule_directive.h \
	src/mapfile/native/sections.c src/mapfile/native/sections.h \
	src/mapfile/native/state_directives.c \
	src/mapfile/native/state_directives.h \
	src/mapfile/native/tokenizer.c src/mapfile/native/tokenizer.h \
	src/mapfile/native/writer.c src/mapfile/native/writer.h \
	src/mapfile/placement.c src/mapfile/placement.h \
	src/mapfile/scenario.c src/mapfile/scenario.h \
	src/mapfile/source.c src/mapfile/source.h
