#include "time/hold_place.h"

/* A look for input that comes this soon after the beat is covered by a wait at the beat, which
 * keeps the game's dt fresh too. */
#define SAME_PLACE_NS (200 * NS_PER_US)
#define DISSENT_FRAMES 16

bool hold_place_beat(struct hold_place *place)
{
    if (!place->has_looked) {
        place->is_at_input = false;
        place->dissent = 0;
    }
    place->has_looked = false;
    return !place->is_at_input;
}

bool hold_place_look(struct hold_place *place, int64_t since_beat_ns)
{
    bool waits = place->is_at_input;
    bool is_apart = since_beat_ns > SAME_PLACE_NS;
    place->dissent = is_apart == waits ? 0 : place->dissent + 1;
    if (!place->is_chosen || place->dissent == DISSENT_FRAMES)
        *place = (struct hold_place){.is_at_input = is_apart, .is_chosen = true};
    place->has_looked = true;
    return waits;
}
