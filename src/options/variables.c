#include "options/variables.h"

#include <stdio.h>
#include <string.h>

#include "options/strangle.h"

enum variable_result options_apply_variable(struct options *options, const char *entry, char *why,
                                            size_t size)
{
    const size_t prefix = strlen(OPTION_PREFIX);
    if (strncmp(entry, OPTION_PREFIX, prefix) != 0)
        return strangle_apply_variable(options, entry, why, size) ? VARIABLE_FINE : VARIABLE_BAD;
    size_t length = strcspn(entry, "=");
    if (!entry[length] || !entry[length + 1] || text_equals(entry, length, PAGE_VARIABLE))
        return VARIABLE_FINE;

    const char *value = entry + length + 1;
    for (const struct option_spec *spec = option_specs; spec->name; spec++) {
        if (!text_equals(entry, length, spec->variable))
            continue;
        if (option_parse(spec, options, value)) {
            options->has_variable = true;
            options->given.has[option_id(spec)] = true;
            return VARIABLE_FINE;
        }
        option_explain(spec, spec->variable, value, why, size);
        return VARIABLE_BAD;
    }
    snprintf(why, size, "unknown variable %.*s is ignored; did you mean %s?",
             (int)min64((int64_t)length, 80), entry,
             option_nearest(entry + prefix, length - prefix)->variable);
    return VARIABLE_UNKNOWN;
}
