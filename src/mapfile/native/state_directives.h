/* Handlers for the directives that hold saved state. They validate every value
 * that the simulation step relies on. */
#ifndef MAPFILE_NATIVE_STATE_DIRECTIVES_H
#define MAPFILE_NATIVE_STATE_DIRECTIVES_H

#include "mapfile/native/tokenizer.h"

[[nodiscard]] bool directive_parse_actor(struct tokenizer *tokenizer);
[[nodiscard]] bool directive_parse_under(struct tokenizer *tokenizer);
[[nodiscard]] bool directive_parse_nest(struct tokenizer *tokenizer);
[[nodiscard]] bool directive_parse_fixture(struct tokenizer *tokenizer);
[[nodiscard]] bool directive_parse_mechanics(struct tokenizer *tokenizer);
[[nodiscard]] bool directive_parse_bolt(struct tokenizer *tokenizer);
[[nodiscard]] bool directive_parse_seen(struct tokenizer *tokenizer);
[[nodiscard]] bool directive_parse_spirit(struct tokenizer *tokenizer);
[[nodiscard]] bool directive_parse_history(struct tokenizer *tokenizer);
[[nodiscard]] bool directive_parse_progress(struct tokenizer *tokenizer);

#endif
