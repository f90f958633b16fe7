#include "time/dt_read.h"

#include "time/habits.h"

#define VOTES_MAX 16

static void end_stretch(struct dt_read *search, struct real_time end)
{
    int64_t stretch_ns = end.ns - search->last_real.ns;
    if (search->last_real.ns && stretch_ns > search->longest_ns) {
        search->longest_ns = stretch_ns;
        search->best = search->last;
    }
}

void dt_read_note(struct dt_read *search, uint32_t site, struct moment now)
{
    search->repeats =
        site == search->last.site ? (int)min64(search->repeats + 1, HABITS_SPIN_READS) : 0;
    bool is_in_spin = search->repeats == HABITS_SPIN_READS;
    if (!is_in_spin)
        end_stretch(search, now.real);
    search->last = (struct dt_candidate){now.game, site, is_in_spin};
    search->last_real = now.real;
    if (search->best.time.ns == 0) {
        search->best = search->last;
        search->first = now.game;
    }
    if (site == search->usual_site && search->usual_site_reads < 2) {
        search->usual_site_reads++;
        search->at_usual_site = now.game;
    }
}

struct found_read dt_read_end_frame(struct dt_read *search, struct real_time work_end)
{
    end_stretch(search, work_end);
    struct found_read found = {search->best.time, search->best.time};
    if (search->usual_site_reads == 1)
        found.time = found.before_spin = search->at_usual_site;
    else if (search->best.is_in_spin)
        found.before_spin = search->first;
    int votes = search->votes + (search->best.site == search->usual_site ? 1 : -1);
    *search = (struct dt_read){
        .usual_site = votes > 0 ? search->usual_site : search->best.site,
        .votes = (int)clamp64(votes, 1, VOTES_MAX),
    };
    return found;
}
