#include "cli/control/followed_options.h"

void followed_options_begin(struct followed_options *followed, struct page *page,
                            const struct options *launched)
{
    *followed = (struct followed_options){.now = *launched, .launched = launched, .page = page};
}

bool followed_options_update(struct followed_options *followed)
{
    const struct shared_overrides *shared = page_overrides(followed->page);
    if (shared->serial == followed->serial)
        return false;
    if (!overrides_read(shared, &followed->overrides, &followed->serial))
        followed->serial--;
    followed->now = *followed->launched;
    overrides_apply(&followed->overrides, &followed->now);
    return true;
}
