#include "shim/wine/sound_timer.h"

#include "shim/audio/deck.h"
#include "shim/host/callers.h"
#include "shim/host/delay.h"
#include "shim/wine/nt.h"
#include "time/timeline.h"

#define PAUSE_LOOK_NS (5 * NS_PER_MS)

static nt_status delay_loop(nt_flag alertable, const int64_t *timeout)
{
    /* The ALSA driver also reads the clock, which has to go at the pace of the sound. */
    this_thread.keeps_real_time = deck_audio() == AUDIO_REAL;
    if (this_thread.keeps_real_time || nt_is_set(alertable) || !timeout || *timeout >= 0)
        return nt.NtDelayExecution(alertable, timeout);
    double speed;
    while ((speed = deck_motion().speed) == 0)
        delay_for(PAUSE_LOOK_NS);
    delay_for(timeline_real_span(-*timeout * 100, speed));
    return NT_SUCCESS;
}

void sound_timer_hook(const struct object *driver)
{
    nt_hook_library_delays(driver, delay_loop);
}
