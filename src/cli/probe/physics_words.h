/* Puts what a probe with an input script has found into plain words. The strings last until the
 * command ends. */
#pragma once

#include "analysis/probe/verdict.h"

/* Returns "the same", "differs" or "not known". */
const char *physics_words_title(const struct physics *physics);

/* Returns a paragraph with the finding, and with what it covers. */
const char *physics_words(const struct findings *findings);

/* Returns a few words about the rate with this index. */
const char *physics_words_at(const struct findings *findings, int index);
