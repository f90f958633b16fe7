#include "time/spin.h"

#include <limits.h>

bool spin_note_read(struct spin *spin, const struct spin_rule *rule, struct real_time now)
{
    int64_t gap_ns = now.ns - spin->last_read.ns;
    bool is_back_to_back = gap_ns <= rule->gap_ns;
    if (spin_is_broken(spin, rule, now)) {
        *spin = (struct spin){.first_read = now, .last_read = now};
        return false;
    }
    spin->last_read = now;
    spin->last_gap_ns = gap_ns;
    spin->busy_ns += is_back_to_back ? gap_ns : 0;
    spin->reads += spin->reads < INT_MAX;
    bool is_certain =
        (rule->certain_reads && spin->reads >= rule->certain_reads) ||
        (rule->certain_age_ns && now.ns - spin->first_read.ns >= rule->certain_age_ns);
    return spin->reads >= rule->reads && (spin->busy_ns >= rule->busy_ns || is_certain);
}
