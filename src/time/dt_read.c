#include "time/dt_read.h"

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
    end_stretch(search, now.real);
    search->last = (struct dt_candidate){now.game, site};
    search->last_real = now.real;
    if (search->best.time.ns == 0)
        search->best = search->last;
    if (site == search->usual_site && search->usual_site_reads < 2) {
        search->usual_site_reads++;
        search->at_usual_site = now.game;
    }
}

struct game_time dt_read_end_frame(struct dt_read *search, struct real_time work_end)
{
    end_stretch(search, work_end);
    struct game_time time =
        search->usual_site_reads == 1 ? search->at_usual_site : search->best.time;
    int votes = search->votes + (search->best.site == search->usual_site ? 1 : -1);
    *search = (struct dt_read){
        .usual_site = votes > 0 ? search->usual_site : search->best.site,
        .votes = (int)clamp64(votes, 1, VOTES_MAX),
    };
    return time;
}
